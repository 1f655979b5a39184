"""Heroes: their sheets, and the scores that change in play."""

from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, structs

from rollbook_events import Command, Event, Id, Terms, Who
from rollbook_events.one_ring_2e import sheet as own
from rollbook_events.one_ring_2e.gear import Weapons
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import (
    AFFLICTIONS,
    ATTRIBUTES,
    PROFICIENCIES,
    SEVERITIES,
    SKILLS,
    Score,
)
from rollbook_events.ring import sheet as shared
from rollbook_events.ring import twins
from rollbook_events.ring.fields import (
    Change,
    HeroCommand,
    HeroId,
    Part,
    Points,
    Reason,
    Word,
    respelt,
)
from rollbook_events.ring.tables import meaning


class CreateHero(Command, tag="one_ring_2e.create_hero", frozen=True):
    """Bring a hero into the company. A player may make their own."""

    who: ClassVar[Who] = Who.PLAYER

    hero: Annotated[Id, Meta(description="The new hero's id.")]
    name: shared.HeroName
    attributes: own.Attributes
    endurance: shared.Endurance
    hope: shared.Hope
    parry: own.Parry
    player: shared.Player = None
    culture: shared.Culture = None
    calling: shared.Calling = None
    age: own.Age = None
    skills: own.Skills = {}
    favoured_skills: own.FavouredSkills = ()
    proficiencies: own.Proficiencies = {}
    valour: shared.Valour = 1
    wisdom: shared.Wisdom = 1
    weapons: Weapons = ()
    armour: own.BodyArmour = None
    helm: own.Helm = None
    shield: own.HeldShield = None
    traits: own.Traits = ()
    virtues: own.Virtues = ()
    prowess: own.Prowess = ()
    abilities: own.Abilities = ()
    effects: own.Effects = ()
    useful_items: own.UsefulItems = ()
    shadow_path: own.ShadowPath = ()
    flaws: shared.Flaws = ()
    standard_of_living: own.LivingWord = "frugal"
    inventory: shared.Inventory = ()
    notes: shared.Notes | None = None
    current_endurance: Annotated[
        Points | None, meaning("Endurance now, if the hero is not whole.")
    ] = None
    current_hope: Annotated[Points | None, meaning("Hope now, if some is spent.")] = None
    shadow: Annotated[Points, meaning("Shadow to start with, scars included.")] = 0
    scars: Annotated[Points, meaning("The Shadow that never heals.")] = 0
    fatigue: Annotated[Points, meaning("Fatigue from travel.")] = 0
    treasure: Annotated[Points, meaning("Treasure carried.")] = 0
    treasure_at_home: Annotated[Points, meaning("Treasure left at home.")] = 0
    pack_animals: Annotated[Points, meaning("Animals that bear some of that Treasure.")] = 0
    skill_points: Annotated[Points, meaning("Skill points unspent.")] = 0
    adventure_points: Annotated[Points, meaning("Adventure points unspent.")] = 0
    heir_points: Annotated[Points, meaning("The creation points of the hero's heir.")] = 0
    conditions: Annotated[
        tuple[Annotated[str, AFFLICTIONS.meta("The condition.")], ...],
        Meta(max_length=len(AFFLICTIONS.ids), description="Wounds and other lasting conditions."),
    ] = ()
    poison: Annotated[str, SEVERITIES.meta("How bad a poison is.")] = "moderate"
    wound_days: Annotated[int, Meta(ge=0, le=365, description="Days until a wound mends.")] = 0
    treated: Annotated[bool, meaning("The wound has been treated.")] = False

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self))


class SeenParts(Part, frozen=True):
    """Lists and gear as the sender saw them, so that what changed in them meanwhile is kept."""

    favoured_skills: own.FavouredSkills | None = None
    weapons: Weapons | None = None
    armour: own.BodyArmour = None
    helm: own.Helm = None
    shield: own.HeldShield = None
    traits: own.Traits | None = None
    virtues: own.Virtues | None = None
    prowess: own.Prowess | None = None
    abilities: own.Abilities | None = None
    effects: own.Effects | None = None
    useful_items: own.UsefulItems | None = None
    shadow_path: own.ShadowPath | None = None
    flaws: shared.Flaws | None = None
    inventory: shared.Inventory | None = None


class ChangeHero(HeroCommand, tag="one_ring_2e.change_hero", frozen=True):
    """Change a sheet. Attributes and skills that are not named stay; a list replaces the old.

    Once the hero has rolled, a player's change of numbers waits for a game master's consent.
    """

    is_adjustment: ClassVar[bool] = True

    name: shared.HeroName | None = None
    player: shared.Player = None
    culture: shared.Culture = None
    calling: shared.Calling = None
    age: own.Age = None
    attributes: own.Attributes = {}
    endurance: shared.Endurance | None = None
    hope: shared.Hope | None = None
    parry: own.Parry | None = None
    skills: own.Skills = {}
    favoured_skills: own.FavouredSkills | None = None
    proficiencies: own.Proficiencies = {}
    valour: shared.Valour | None = None
    wisdom: shared.Wisdom | None = None
    weapons: Weapons | None = None
    armour: own.BodyArmour = None
    helm: own.Helm = None
    shield: own.HeldShield = None
    traits: own.Traits | None = None
    virtues: own.Virtues | None = None
    prowess: own.Prowess | None = None
    abilities: own.Abilities | None = None
    effects: own.Effects | None = None
    useful_items: own.UsefulItems | None = None
    shadow_path: own.ShadowPath | None = None
    flaws: shared.Flaws | None = None
    standard_of_living: own.LivingWord | None = None
    inventory: shared.Inventory | None = None
    notes: shared.Notes | None = None
    remove: Annotated[
        tuple[Word, ...],
        Meta(max_length=23, description="Gear to take off: armour, helm, shield or weapon ids."),
    ] = ()
    clear: Annotated[
        tuple[Literal["player", "culture", "calling", "age", "notes"], ...],
        Meta(max_length=20, description="Fields to empty."),
    ] = ()
    was: SeenParts | None = None

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self))


def _respelt_keys(command: CreateHero | ChangeHero) -> dict[str, dict[str, int]]:
    keys: dict[str, Terms[Any]]
    keys = {"attributes": ATTRIBUTES, "skills": SKILLS, "proficiencies": PROFICIENCIES}
    return {field: respelt(getattr(command, field), terms) for field, terms in keys.items()}


class RetireHero(twins.RetireHero, tag="one_ring_2e.retire_hero", frozen=True): ...


class Adjust(Command, tag="one_ring_2e.adjust", frozen=True):
    """Apply what the rules do not. Each change is signed, and stops at the score's limits."""

    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    reason: Reason
    endurance: Annotated[Change, meaning("The change to Endurance.")] = 0
    hope: Annotated[Change, meaning("The change to Hope.")] = 0
    shadow: Annotated[Change, meaning("The change to Shadow.")] = 0
    scars: Annotated[Change, meaning("The change to scars, which count as Shadow too.")] = 0
    fatigue: Annotated[Change, meaning("The change to fatigue from travel.")] = 0
    treasure: Annotated[Change, meaning("The change to treasure carried.")] = 0
    treasure_at_home: Annotated[Change, meaning("The change to treasure at home.")] = 0
    skill_points: Annotated[Change, meaning("The change to skill points.")] = 0
    adventure_points: Annotated[Change, meaning("The change to adventure points.")] = 0
    heir_points: Annotated[Change, meaning("The change to the heir's creation points.")] = 0
    pack_animals: Annotated[Change, meaning("Pack animals gained or lost.")] = 0


class HeroCreated(Event, tag="one_ring_2e.hero_created", frozen=True):
    """A hero joined the company, with these scores. Endurance and Hope not listed are whole."""

    hero: str
    player: str | None
    sheet: Sheet
    scores: dict[Score, int]


class HeroRetired(Event, tag="one_ring_2e.hero_retired", frozen=True):
    """A hero left the company: by choice, or because they were `lost` to the Shadow."""

    hero: str
    lost: bool = False


class HeroReturned(Event, tag="one_ring_2e.hero_returned", frozen=True):
    """A retired hero rejoined the company."""

    hero: str


class Adjusted(Event, tag="one_ring_2e.adjusted", frozen=True):
    """The game master ruled on a hero. The changes follow."""

    hero: str
    reason: str


Cause = Literal[
    "ruling",
    "roll",
    "support",
    "ability",
    "blow",
    "harm",
    "rest",
    "travel",
    "dread",
    "greed",
    "sorcery",
    "misdeed",
    "focus",
    "hardening",
    "madness",
    "fellowship",
    "award",
    "virtue",
    "undertaking",
    "hoard",
    "transfer",
    "spending",
]


class ScoreChanged(Event, tag="one_ring_2e.score_changed", frozen=True):
    """One of a hero's scores rose or fell by exactly `points`. Shadow includes scars."""

    hero: str
    score: Score
    points: int
    cause: Cause


class ThresholdCrossed(Event, tag="one_ring_2e.threshold_crossed", frozen=True):
    """The scores, as they now stand, brought on or ended these conditions."""

    hero: str
    gained: tuple[str, ...]
    ended: tuple[str, ...]
