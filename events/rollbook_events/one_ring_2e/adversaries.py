"""An adversary's sheet."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event, Id, Name
from rollbook_events.one_ring_2e.combat_terms import FOE_SPECIALS, ORDERS, Order
from rollbook_events.one_ring_2e.sheet import Abilities, Ability, Effect, Effects
from rollbook_events.ring import combat_events as shared
from rollbook_events.ring.fields import MAX_WEAPONS, Part, Positive, Rank, ShownName, Small
from rollbook_events.ring.sheet import Notes


class FoeWeapon(Part, frozen=True):
    """One of an adversary's attacks."""

    id: Annotated[Id, Meta(description="What attacks call it.")]
    rank: Annotated[Rank, Meta(description="Its success dice.")]
    damage: Annotated[Small, Meta(description="The Endurance that a hit costs.")]
    injury: Annotated[
        Small, Meta(description="The Protection roll's number. With 0 it never pierces.")
    ]
    name: ShownName = None
    ranged: Annotated[bool, Meta(description="It can be shot or thrown.")] = False
    special: Annotated[
        tuple[Annotated[str, FOE_SPECIALS.meta("A kind of special damage.")], ...],
        Meta(max_length=4, description="What its icons may buy besides a heavy blow."),
    ] = ()


class DefineAdversary(Command, tag="one_ring_2e.define_adversary", frozen=True):
    """Write or rewrite an adversary's sheet, for any number of combats. It is always secret."""

    adversary: Annotated[Id, Meta(description="The sheet's id.")]
    name: Annotated[Name, Meta(description="What the players hear it called.")]
    attribute_level: Annotated[Small, Meta(description="Its one attribute.")]
    endurance: Annotated[Positive, Meta(description="Endurance when whole.")]
    might: Annotated[
        int, Meta(ge=1, le=10, description="Its attacks a round, and the wounds that kill it.")
    ] = 1
    hate: Annotated[Small | None, Meta(description="The points of one that never yields.")] = None
    resolve: Annotated[
        Small | None, Meta(description="In place of Hate, for one that may surrender.")
    ] = None
    parry: Annotated[Small, Meta(description="Added to the number needed to hit it.")] = 0
    armour: Annotated[Rank, Meta(description="Success dice on its protection roll.")] = 0
    large: Annotated[bool, Meta(description="It is bigger than a man, as a troll is.")] = False
    weapons: Annotated[
        tuple[FoeWeapon, ...],
        Meta(max_length=MAX_WEAPONS, description="Its attacks, the usual one first."),
    ] = ()
    abilities: Abilities = ()
    effects: Effects = ()
    protection: Annotated[
        str, ORDERS.meta("Whether it spends a point on its Protection rolls.")
    ] = "never"
    notes: Notes | None = None


class Adversary(shared.Adversary, frozen=True, kw_only=True, omit_defaults=True):
    """The sheet of a kind of foe. With `resolve`, its `hate` is 0."""

    might: int
    armour: int
    resolve: int = 0
    large: bool = False
    weapons: tuple[FoeWeapon, ...] = ()
    abilities: tuple[Ability, ...] = ()
    effects: tuple[Effect, ...] = ()
    protection: Order = "never"
    notes: str | None = None

    @property
    def drive(self) -> int:
        return self.resolve or self.hate


class AdversaryDefined(Event, tag="one_ring_2e.adversary_defined", frozen=True):
    """An adversary has this sheet. Foes already in a combat keep the one that they came with."""

    adversary: str
    sheet: Adversary
