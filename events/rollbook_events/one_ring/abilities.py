"""Using abilities: a hero's, paid in Hope, and a foe's, paid in Hate."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import Command, Event
from rollbook_events.ring import twins
from rollbook_events.ring.combat import TheFoe
from rollbook_events.ring.combat_events import FoeEvent

AbilityWord = Annotated[
    str, Meta(min_length=1, max_length=200, description="The ability's id or name.")
]


class UseAbility(twins.UseAbility, tag="one_ring.use_ability", frozen=True):
    added_in: ClassVar[int] = 2


class FoeAbility(Command, tag="one_ring.foe_ability", frozen=True):
    """Have a foe use an ability, and pay its cost in Hate. It takes no turn."""

    added_in: ClassVar[int] = 2

    foe: TheFoe
    ability: AbilityWord


class AbilityUsed(twins.AbilityUsed, tag="one_ring.ability_used", frozen=True): ...


class FoeAbilityUsed(FoeEvent, tag="one_ring.foe_ability_used", frozen=True):
    """A foe used an ability, and readied the effects that it has on use. The payment follows."""

    ability: str
    ability_name: str


class EffectsSpent(Event, tag="one_ring.effects_spent", frozen=True):
    """Readied effects of a hero or a foe served or lapsed: those at these places, from 0."""

    places: tuple[int, ...]
    hero: str | None = None
    foe: str | None = None
