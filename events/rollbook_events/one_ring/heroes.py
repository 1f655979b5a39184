"""Heroes: their sheets, and the scores that change in play."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from rollbook_events import Command, Event, Id, MemberId, Name, Who
from rollbook_events.one_ring.fields import (
    Ability,
    Change,
    HeroCommand,
    HeroId,
    Points,
    Positive,
    Rank,
    Reason,
    Small,
    Word,
)
from rollbook_events.one_ring.sheet import (
    Armour,
    Effects,
    Helm,
    Sheet,
    Shield,
    Weapons,
    keyed_by,
    respelt,
)
from rollbook_events.one_ring.terms import ATTRIBUTES, LIVINGS, ORDERS, SKILLS, Order, Score

HeroName = Annotated[Name, Meta(description="The hero's name.")]
Player = Annotated[MemberId | None, Meta(description="The member who plays the hero.")]
Culture = Annotated[Name | None, Meta(description="The hero's people.")]
Attributes = Annotated[dict[str, Small], keyed_by(ATTRIBUTES, "Body, Heart and Wits.")]
Favoured = Annotated[dict[str, Small], keyed_by(ATTRIBUTES, "The attributes' favoured values.")]
Skills = Annotated[dict[str, Rank], keyed_by(SKILLS, "Ranks in the common skills.")]
FavouredSkills = Annotated[
    tuple[Ability, ...], Meta(max_length=40, description="Skills that use the favoured values.")
]
Endurance = Annotated[Positive, Meta(description="Endurance when whole.")]
Hope = Annotated[Positive, Meta(description="Hope when whole.")]
Valour = Annotated[Rank, Meta(description="The rank in Valour.")]
Wisdom = Annotated[Rank, Meta(description="The rank in Wisdom.")]
Traits = Annotated[
    tuple[Name, ...], Meta(max_length=40, description="Specialities and distinctive features.")
]
Rewards = Annotated[tuple[Name, ...], Meta(max_length=40, description="Rewards and virtues.")]
WornArmour = Annotated[Armour | None, Meta(description="The armour worn.")]
WornHelm = Annotated[Helm | None, Meta(description="The helm worn.")]
BorneShield = Annotated[Shield | None, Meta(description="The shield borne.")]
Parry = Annotated[Small | None, Meta(description="Parry, if it is not Wits.")]
DamageBonus = Annotated[Small | None, Meta(description="The damage bonus, if it is not Body.")]
Gear = Annotated[Small | None, Meta(description="The weight of travelling gear in any season.")]
LivingWord = Annotated[str, LIVINGS.meta("What the hero can afford.")]
Invoke = Annotated[str, ORDERS.meta("Whether to spend Hope when it would turn a failure.")]
Knockback = Annotated[str, ORDERS.meta("Whether to be knocked back to halve a blow.")]


class CreateHero(Command, tag="one_ring.create_hero", frozen=True):
    """Bring a hero into the company. A player may make their own."""

    who: ClassVar[Who] = Who.PLAYER

    hero: Annotated[Id, Meta(description="The new hero's id.")]
    name: HeroName
    attributes: Attributes
    endurance: Endurance
    hope: Hope
    player: Player = None
    culture: Culture = None
    favoured: Favoured = {}
    skills: Skills = {}
    favoured_skills: FavouredSkills = ()
    valour: Valour = 1
    wisdom: Wisdom = 1
    traits: Traits = ()
    rewards: Rewards = ()
    effects: Effects = ()
    weapons: Weapons = ()
    armour: WornArmour = None
    helm: WornHelm = None
    shield: BorneShield = None
    parry: Parry = None
    damage_bonus: DamageBonus = None
    travelling_gear: Gear = None
    standard_of_living: LivingWord = "frugal"
    invoke: Invoke = "ask"
    knockback: Knockback = "ask"
    shadow: Annotated[Points, Meta(description="Shadow to start with.")] = 0
    permanent_shadow: Annotated[Points, Meta(description="The Shadow that never heals.")] = 0
    standing: Annotated[Points, Meta(description="Standing among the hero's people.")] = 0
    treasure: Annotated[Points, Meta(description="Treasure carried.")] = 0
    treasure_at_home: Annotated[Points, Meta(description="Treasure left at home.")] = 0
    advancement: Annotated[Points, Meta(description="Advancement points unspent.")] = 0
    experience: Annotated[Points, Meta(description="Experience unspent.")] = 0

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self))


class ChangeHero(Command, tag="one_ring.change_hero", frozen=True):
    """Change a sheet. Attributes and skills that are not named stay; a list replaces the old."""

    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    name: HeroName | None = None
    player: Player = None
    culture: Culture = None
    attributes: Attributes = {}
    favoured: Favoured = {}
    endurance: Endurance | None = None
    hope: Hope | None = None
    skills: Skills = {}
    favoured_skills: FavouredSkills | None = None
    valour: Valour | None = None
    wisdom: Wisdom | None = None
    traits: Traits | None = None
    rewards: Rewards | None = None
    effects: Effects | None = None
    weapons: Weapons | None = None
    armour: WornArmour = None
    helm: WornHelm = None
    shield: BorneShield = None
    parry: Parry = None
    damage_bonus: DamageBonus = None
    travelling_gear: Gear = None
    standard_of_living: LivingWord | None = None
    invoke: Invoke | None = None
    knockback: Knockback | None = None
    remove: Annotated[
        tuple[Word, ...],
        Meta(max_length=23, description="Gear to take off: armour, helm, shield or weapon ids."),
    ] = ()

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self))


def _respelt_keys(command: CreateHero | ChangeHero) -> dict[str, dict[str, int]]:
    return {
        "attributes": respelt(command.attributes, ATTRIBUTES),
        "favoured": respelt(command.favoured, ATTRIBUTES),
        "skills": respelt(command.skills, SKILLS),
    }


class SetOrders(HeroCommand, tag="one_ring.set_orders", frozen=True):
    """Say in advance what a hero does when offered Hope or knockback."""

    invoke: Invoke | None = None
    knockback: Knockback | None = None


class RetireHero(HeroCommand, tag="one_ring.retire_hero", frozen=True):
    """Take a hero out of the company, or bring a retired one back."""

    back: Annotated[bool, Meta(description="The hero rejoins the company.")] = False


class Adjust(Command, tag="one_ring.adjust", frozen=True):
    """Apply what the rules do not. Each change is signed, and stops at the score's limits."""

    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    reason: Reason
    endurance: Annotated[Change, Meta(description="The change to Endurance.")] = 0
    hope: Annotated[Change, Meta(description="The change to Hope.")] = 0
    shadow: Annotated[Change, Meta(description="The change to Shadow.")] = 0
    permanent_shadow: Annotated[Change, Meta(description="The change to permanent Shadow.")] = 0
    fatigue: Annotated[Change, Meta(description="The change to fatigue from travel.")] = 0
    treasure: Annotated[Change, Meta(description="The change to treasure carried.")] = 0
    treasure_at_home: Annotated[Change, Meta(description="The change to treasure at home.")] = 0
    standing: Annotated[Change, Meta(description="The change to Standing.")] = 0
    advancement: Annotated[Change, Meta(description="The change to advancement points.")] = 0
    experience: Annotated[Change, Meta(description="The change to experience.")] = 0


class HeroCreated(Event, tag="one_ring.hero_created", frozen=True):
    """A hero joined the company, with all their Endurance and Hope, and these other scores."""

    hero: str
    player: str | None
    sheet: Sheet
    scores: dict[Score, int]


class HeroChanged(Event, tag="one_ring.hero_changed", frozen=True):
    """A hero's sheet is now this. `changed` names the fields that differ."""

    hero: str
    player: str | None
    sheet: Sheet
    changed: tuple[str, ...]


class OrdersSet(Event, tag="one_ring.orders_set", frozen=True):
    """A hero's standing orders are now these."""

    hero: str
    invoke: Order
    knockback: Order


class HeroRetired(Event, tag="one_ring.hero_retired", frozen=True):
    """A hero left the company."""

    hero: str


class HeroReturned(Event, tag="one_ring.hero_returned", frozen=True):
    """A retired hero rejoined the company."""

    hero: str


class Adjusted(Event, tag="one_ring.adjusted", frozen=True):
    """The game master ruled on a hero. The changes follow."""

    hero: str
    reason: str


Cause = Literal[
    "ruling",
    "invocation",
    "madness",
    "corruption",
    "rest",
    "travel",
    "hazard",
    "blow",
    "rally",
    "protecting",
    "fellowship",
    "defiance",
    "focus",
    "hoard",
    "transfer",
    "spending",
    "mark",
    "chapter",
    "undertaking",
]


class ScoreChanged(Event, tag="one_ring.score_changed", frozen=True):
    """One of a hero's scores rose or fell by exactly `points`."""

    hero: str
    score: Score
    points: int
    cause: Cause


class ThresholdCrossed(Event, tag="one_ring.threshold_crossed", frozen=True):
    """The scores, as they now stand, brought on or ended these conditions."""

    hero: str
    gained: tuple[str, ...]
    ended: tuple[str, ...]
