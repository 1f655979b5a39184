"""Heroes: their sheets, and the scores that change in play."""

from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, structs

from rollbook_events import Command, Event, Id, Name, Who
from rollbook_events.one_ring.fields import MARKS_A_GROUP, NEW_IN_2, Rollable
from rollbook_events.one_ring.sheet import (
    Abilities,
    Armour,
    Effects,
    Helm,
    Notes,
    RangedBonus,
    Sheet,
    Shield,
    Weapons,
    WeaponSkills,
)
from rollbook_events.one_ring.terms import (
    AFFLICTIONS,
    ATTRIBUTES,
    GROUPS,
    LIVINGS,
    ORDERS,
    SKILLS,
    Affliction,
    Order,
    Score,
)
from rollbook_events.ring import twins
from rollbook_events.ring.fields import (
    MAX_LINES,
    Change,
    HeroCommand,
    HeroId,
    Part,
    Points,
    Rank,
    Reason,
    Small,
    Word,
    keyed_by,
    respelt,
)
from rollbook_events.ring.sheet import (
    Culture,
    Endurance,
    Flaws,
    HeroName,
    Hope,
    Inventory,
    Player,
    Valour,
    Wisdom,
)

Attributes = Annotated[dict[str, Small], keyed_by(ATTRIBUTES, "Body, Heart and Wits.")]
Favoured = Annotated[dict[str, Small], keyed_by(ATTRIBUTES, "The attributes' favoured values.")]
Skills = Annotated[dict[str, Rank], keyed_by(SKILLS, "Ranks in the common skills.")]
FavouredSkills = Annotated[
    tuple[Rollable, ...],
    Meta(max_length=MAX_LINES, description="Skills that use the favoured values."),
]
Traits = Annotated[
    tuple[Name, ...],
    Meta(max_length=MAX_LINES, description="Specialities and distinctive features."),
]
Rewards = Annotated[
    tuple[Name, ...], Meta(max_length=MAX_LINES, description="Rewards and virtues.")
]
WornArmour = Annotated[Armour | None, Meta(description="The armour worn.")]
WornHelm = Annotated[Helm | None, Meta(description="The helm worn.")]
BorneShield = Annotated[Shield | None, Meta(description="The shield borne.")]
Parry = Annotated[Small | None, Meta(description="Parry, if it is not Wits.")]
DamageBonus = Annotated[Small | None, Meta(description="The damage bonus, if it is not Body.")]
Gear = Annotated[Small | None, Meta(description="The weight of travelling gear in any season.")]
LivingWord = Annotated[str, LIVINGS.meta("What the hero can afford.")]
Invoke = Annotated[str, ORDERS.meta("Whether to spend Hope when it would turn a failure.")]
Knockback = Annotated[str, ORDERS.meta("Whether to be knocked back to halve a blow.")]
Calling = Annotated[Name | None, NEW_IN_2, Meta(description="What drove the hero to adventure.")]
Weakness = Annotated[Name | None, NEW_IN_2, Meta(description="How the Shadow tempts the hero.")]
Emptiable = Literal[
    "player",
    "culture",
    "calling",
    "shadow_weakness",
    "notes",
    "parry",
    "damage_bonus",
    "ranged_damage_bonus",
    "travelling_gear",
]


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
    calling: Calling = None
    shadow_weakness: Weakness = None
    flaws: Annotated[Flaws, NEW_IN_2] = ()
    notes: Notes = None
    inventory: Annotated[Inventory, NEW_IN_2] = ()
    abilities: Annotated[Abilities, NEW_IN_2] = ()
    weapon_skills: Annotated[WeaponSkills, NEW_IN_2] = ()
    ranged_damage_bonus: RangedBonus = None
    current_endurance: Annotated[
        Points | None, NEW_IN_2, Meta(description="Endurance now, if the hero is not whole.")
    ] = None
    current_hope: Annotated[
        Points | None, NEW_IN_2, Meta(description="Hope now, if some is spent.")
    ] = None
    travel_fatigue: Annotated[Points, NEW_IN_2, Meta(description="Fatigue from travel.")] = 0
    marks: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=MARKS_A_GROUP)]],
        NEW_IN_2,
        keyed_by(GROUPS, "Advancement marks, by skill group."),
    ] = {}
    conditions: Annotated[
        tuple[Annotated[str, AFFLICTIONS.meta("The condition.")], ...],
        NEW_IN_2,
        Meta(max_length=len(AFFLICTIONS.ids), description="Wounds and other lasting conditions."),
    ] = ()
    treated: Annotated[bool, NEW_IN_2, Meta(description="The wound has been treated.")] = False

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self), marks=respelt(self.marks, GROUPS))


class SeenParts(Part, frozen=True):
    """Lists and gear as the sender saw them, so that what changed in them meanwhile is kept."""

    favoured_skills: FavouredSkills | None = None
    traits: Traits | None = None
    rewards: Rewards | None = None
    flaws: Flaws | None = None
    inventory: Inventory | None = None
    effects: Effects | None = None
    abilities: Abilities | None = None
    weapons: Weapons | None = None
    weapon_skills: WeaponSkills | None = None
    armour: WornArmour = None
    helm: WornHelm = None
    shield: BorneShield = None


class ChangeHero(HeroCommand, tag="one_ring.change_hero", frozen=True):
    """Change a sheet. Attributes and skills that are not named stay; a list replaces the old.

    Once the hero has rolled, a player's change of numbers waits for a game master's consent.
    """

    is_adjustment: ClassVar[bool] = True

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
    calling: Calling = None
    shadow_weakness: Weakness = None
    flaws: Annotated[Flaws | None, NEW_IN_2] = None
    notes: Notes = None
    inventory: Annotated[Inventory | None, NEW_IN_2] = None
    abilities: Annotated[Abilities | None, NEW_IN_2] = None
    weapon_skills: Annotated[WeaponSkills | None, NEW_IN_2] = None
    ranged_damage_bonus: RangedBonus = None
    clear: Annotated[
        tuple[Emptiable, ...], NEW_IN_2, Meta(max_length=20, description="Fields to empty.")
    ] = ()
    was: Annotated[SeenParts | None, NEW_IN_2] = None

    def tidied(self) -> Self:
        return structs.replace(self, **_respelt_keys(self))


def _respelt_keys(command: CreateHero | ChangeHero) -> dict[str, dict[str, int]]:
    return {
        "attributes": respelt(command.attributes, ATTRIBUTES),
        "favoured": respelt(command.favoured, ATTRIBUTES),
        "skills": respelt(command.skills, SKILLS),
    }


class RuleOnEdit(Command, tag="one_ring.rule_on_edit", frozen=True):
    """Allow or refuse the change of numbers that a player has proposed for their sheet."""

    added_in: ClassVar[int] = 2
    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    accept: Annotated[bool, Meta(description="Whether to allow it.")]


class Carry(twins.Carry, tag="one_ring.carry", frozen=True):
    added_in: ClassVar[int] = 2


class SetOrders(HeroCommand, tag="one_ring.set_orders", frozen=True):
    """Say in advance what a hero does when offered Hope or knockback."""

    invoke: Invoke | None = None
    knockback: Knockback | None = None


class RetireHero(twins.RetireHero, tag="one_ring.retire_hero", frozen=True): ...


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
    """A hero joined the company, with these scores. Endurance and Hope not listed are whole."""

    hero: str
    player: str | None
    sheet: Sheet
    scores: dict[Score, int]
    marks: dict[str, int] = {}
    conditions: tuple[Affliction, ...] = ()
    treated: bool = False


class HeroChanged(Event, tag="one_ring.hero_changed", frozen=True):
    """A hero's sheet is now this. `changed` names the fields that differ."""

    hero: str
    player: str | None
    sheet: Sheet
    changed: tuple[str, ...]


class SheetKept(Event, tag="one_ring.sheet_kept", frozen=True):
    """An edit changed nothing."""

    hero: str


class EditProposed(Event, tag="one_ring.edit_proposed", frozen=True):
    """A player asked to change numbers. `was` and `wanted` hold the sheet's fields that differ."""

    hero: str
    was: dict[str, Any]
    wanted: dict[str, Any]


class EditRuled(Event, tag="one_ring.edit_ruled", frozen=True):
    """The game master allowed or refused a proposed change. What was allowed follows."""

    hero: str
    allowed: bool


class GearCarried(twins.GearCarried, tag="one_ring.gear_carried", frozen=True): ...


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
    "ability",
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
