"""Using a hero's abilities, which are paid in Hope."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Event, Name
from rollbook_events.ring.fields import HeroCommand


class UseAbility(HeroCommand, tag="one_ring_2e.use_ability", frozen=True):
    """Use an ability, and pay its cost in Hope. Each effect then waits for its next occasion."""

    ability: Annotated[Name, Meta(description="The ability's id or name.")]


class AbilityUsed(Event, tag="one_ring_2e.ability_used", frozen=True):
    """A hero used an ability, and readied the effects that it has on use. The payment follows."""

    hero: str
    ability: str
    ability_name: str


class EffectsSpent(Event, tag="one_ring_2e.effects_spent", frozen=True):
    """A hero's readied effects served or lapsed: those at these places, from 0."""

    hero: str
    places: tuple[int, ...]
