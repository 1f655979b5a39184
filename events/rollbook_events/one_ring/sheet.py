"""What a hero's sheet is made of."""

from typing import Annotated

from msgspec import Meta, Struct

from rollbook_events import Id, Name, Phrase
from rollbook_events.one_ring.fields import NEW_IN_2, ExtraDice, Rollable
from rollbook_events.one_ring.terms import ASPECTS, CALLED_EFFECTS, Living, Order
from rollbook_events.ring.dice import FeatDice
from rollbook_events.ring.fields import MAX_LINES, MAX_WEAPONS, Part, Rank, ShownName, Small
from rollbook_events.ring.sheet import ABILITY_KINDS, TIMINGS

Damage = Annotated[Small, Meta(description="The Endurance that a hit costs.")]
Edge = Annotated[
    int, Meta(ge=1, le=12, description="The feat die that pierces. 12 is the best face only.")
]
Injury = Annotated[Small, Meta(description="The target number of the protection roll.")]
Carried = Annotated[
    bool, NEW_IN_2, Meta(description="Gear that is not carried weighs nothing and does nothing.")
]
Encumbrance = Annotated[Small, Meta(description="What it adds to Fatigue.")]


class Grip(Part, frozen=True):
    """A weapon's numbers when it is held in two hands, and so without a shield."""

    damage: Damage
    injury: Injury
    edge: Edge | None = None


class Weapon(Part, frozen=True):
    """A weapon, and its bearer's skill with it."""

    id: Annotated[Id, Meta(description="What rolls and attacks call it.")]
    damage: Damage
    edge: Edge
    injury: Injury
    rank: Annotated[Rank, Meta(description="The weapon skill.")] = 0
    encumbrance: Encumbrance = 0
    ranged: Annotated[bool, Meta(description="It can be shot or thrown.")] = False
    name: ShownName = None
    called_shot: Annotated[
        Name | None, Meta(description="What a called shot does, if not a piercing blow.")
    ] = None
    called_effect: Annotated[
        Annotated[str, CALLED_EFFECTS.meta("What the rules do on a called shot.")] | None, NEW_IN_2
    ] = None
    group: Annotated[
        Id | None, NEW_IN_2, Meta(description="The weapon skill that serves it, such as bows.")
    ] = None
    two_handed: Annotated[Grip | None, NEW_IN_2] = None
    needs_two_hands: Annotated[
        bool, NEW_IN_2, Meta(description="It is never held in one hand, so never with a shield.")
    ] = False
    only_shoots: Annotated[
        bool, NEW_IN_2, Meta(description="It serves only in volleys and from rearward.")
    ] = False
    carried: Carried = True


class WeaponSkill(Part, frozen=True):
    """Skill with the weapon of this id, and with every weapon of this group."""

    id: Annotated[Id, Meta(description="What rolls and weapons call it.")]
    rank: Annotated[Rank, Meta(description="The weapon skill.")]
    name: ShownName = None


class Armour(Part, frozen=True):
    protection: Annotated[Rank, Meta(description="Success dice on a protection roll.")]
    encumbrance: Encumbrance = 0
    name: Annotated[ShownName, NEW_IN_2] = None
    carried: Carried = True


class Helm(Part, frozen=True):
    bonus: Annotated[Small, Meta(description="Added to a protection roll.")]
    encumbrance: Encumbrance = 0
    name: Annotated[ShownName, NEW_IN_2] = None
    carried: Carried = True


class Shield(Part, frozen=True):
    parry: Annotated[Small, Meta(description="Added to Parry.")]
    encumbrance: Encumbrance = 0
    name: Annotated[ShownName, NEW_IN_2] = None
    carried: Carried = True
    broken: Annotated[bool, NEW_IN_2, Meta(description="It adds nothing until mended.")] = False


class Effect(Part, frozen=True):
    """A change to the rolls of one skill, or to something else that it applies to."""

    skill: Rollable | None = None
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None
    name: Annotated[Name | None, Meta(description="What grants it.")] = None
    applies_to: Annotated[
        Annotated[str, ASPECTS.meta("What it changes. With a skill too, only for that skill.")]
        | None,
        NEW_IN_2,
    ] = None
    modifier: Annotated[
        int, NEW_IN_2, Meta(ge=-100, le=100, description="A flat number to add.")
    ] = 0
    when: Annotated[
        Annotated[str, TIMINGS.meta("By default, on use if its ability has a cost, else always.")]
        | None,
        NEW_IN_2,
    ] = None


class Ability(Part, frozen=True):
    """A virtue, a reward, a blessing, a curse, or an adversary's power."""

    id: Annotated[Id, Meta(description="What commands call it.")]
    name: Annotated[Name, Meta(description="The name to show.")]
    kind: Annotated[str, ABILITY_KINDS.meta("What sort of ability it is.")] | None = None
    text: Annotated[Phrase | None, Meta(description="What it does, in your own words.")] = None
    cost: Annotated[Small, Meta(description="The Hope, or an adversary's Hate, to use it.")] = 0
    effects: Annotated[
        tuple[Effect, ...], Meta(max_length=5, description="What the rules apply for it.")
    ] = ()


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of a hero that play does not wear down. It is replaced, never changed in place."""

    name: str
    culture: str | None
    attributes: dict[str, int]
    favoured: dict[str, int]
    endurance: int
    hope: int
    skills: dict[str, int]
    favoured_skills: tuple[str, ...]
    valour: int
    wisdom: int
    traits: tuple[str, ...]
    rewards: tuple[str, ...]
    effects: tuple[Effect, ...]
    weapons: tuple[Weapon, ...]
    armour: Armour | None
    helm: Helm | None
    shield: Shield | None
    parry: int | None
    damage_bonus: int | None
    travelling_gear: int | None
    standard_of_living: Living
    invoke: Order
    knockback: Order
    calling: str | None = None
    shadow_weakness: str | None = None
    flaws: tuple[str, ...] = ()
    notes: str | None = None
    inventory: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    weapon_skills: tuple[WeaponSkill, ...] = ()
    ranged_damage_bonus: int | None = None

    @property
    def arms(self) -> tuple[Weapon | WeaponSkill, ...]:
        """All that the hero can roll besides what every hero can."""
        return (*self.weapons, *self.weapon_skills)


Weapons = Annotated[
    tuple[Weapon, ...],
    Meta(max_length=MAX_WEAPONS, description="The weapons, the usual one first."),
]
WeaponSkills = Annotated[
    tuple[WeaponSkill, ...],
    Meta(max_length=MAX_LINES, description="Skills with a group of weapons, or with none at hand."),
]
Effects = Annotated[
    tuple[Effect, ...], Meta(max_length=MAX_LINES, description="Effects that always apply.")
]
Abilities = Annotated[
    tuple[Ability, ...],
    Meta(max_length=MAX_LINES, description="Virtues, rewards, blessings, curses and powers."),
]
RangedBonus = Annotated[
    Small | None, NEW_IN_2, Meta(description="The damage bonus at range, if it differs.")
]
Notes = Annotated[
    Annotated[str, Meta(max_length=30_000, description="Anything else worth keeping.")] | None,
    NEW_IN_2,
]
