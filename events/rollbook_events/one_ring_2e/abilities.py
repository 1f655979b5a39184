"""Using a hero's abilities, which are paid in Hope."""

from rollbook_events import Event
from rollbook_events.ring import twins


class UseAbility(twins.UseAbility, tag="one_ring_2e.use_ability", frozen=True): ...


class AbilityUsed(twins.AbilityUsed, tag="one_ring_2e.ability_used", frozen=True): ...


class EffectsSpent(Event, tag="one_ring_2e.effects_spent", frozen=True):
    """A hero's readied effects served or lapsed: those at these places, from 0."""

    hero: str
    places: tuple[int, ...]
