"""What a hero's sheet is made of."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from rollbook_events import Id, Name, Terms, invalid
from rollbook_events.one_ring.fields import Ability, ExtraDice, FeatDice, Rank, Small
from rollbook_events.one_ring.terms import Living, Order

MAX_WEAPONS = 20

Encumbrance = Annotated[Small, Meta(description="What it adds to Fatigue.")]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a command, checked as strictly as the command."""


class Weapon(Part, frozen=True):
    """A weapon, and its bearer's skill with it."""

    id: Annotated[Id, Meta(description="What rolls and attacks call it.")]
    damage: Annotated[Small, Meta(description="The Endurance that a hit costs.")]
    edge: Annotated[
        int, Meta(ge=1, le=12, description="The feat die that pierces. 12 is the best face only.")
    ]
    injury: Annotated[Small, Meta(description="The target number of the protection roll.")]
    rank: Annotated[Rank, Meta(description="The weapon skill.")] = 0
    encumbrance: Encumbrance = 0
    ranged: Annotated[bool, Meta(description="It can be shot or thrown.")] = False
    name: Annotated[Name | None, Meta(description="The name to show.")] = None
    called_shot: Annotated[
        Name | None, Meta(description="What a called shot does, if not a piercing blow.")
    ] = None


class Armour(Part, frozen=True):
    protection: Annotated[Rank, Meta(description="Success dice on a protection roll.")]
    encumbrance: Encumbrance = 0


class Helm(Part, frozen=True):
    bonus: Annotated[Small, Meta(description="Added to a protection roll.")]
    encumbrance: Encumbrance = 0


class Shield(Part, frozen=True):
    parry: Annotated[Small, Meta(description="Added to Parry.")]
    encumbrance: Encumbrance = 0


class Effect(Part, frozen=True):
    """A blessing, virtue or power that changes every roll of one skill."""

    skill: Ability
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None
    name: Annotated[Name | None, Meta(description="What grants it.")] = None


class Sheet(Struct, frozen=True, kw_only=True):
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


def keyed_by(terms: Terms[Any], description: str) -> Meta:
    """Describes an object whose keys are `terms`, so that a form can list them."""
    keys = {"x-choices": list(terms.ids)}
    return Meta(description=description, extra_json_schema={"propertyNames": keys})


def respelt(ranks: Mapping[str, int], terms: Terms[Any]) -> dict[str, int]:
    """`ranks` with its keys as ids."""
    by_id: dict[str, int] = {}
    for word, rank in ranks.items():
        term = terms.read(word)
        if term in by_id:
            raise invalid("'{word}' is listed twice", word=term)
        by_id[term] = rank
    return by_id


Weapons = Annotated[
    tuple[Weapon, ...],
    Meta(max_length=MAX_WEAPONS, description="The weapons, the usual one first."),
]
Effects = Annotated[
    tuple[Effect, ...], Meta(max_length=40, description="Dice that certain skills always add.")
]
