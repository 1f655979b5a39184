"""Using abilities: a hero's, paid in Hope, and a foe's, paid in Hate."""

from typing import ClassVar

from rollbook_events import Event
from rollbook_events.ring import combat, combat_events, twins


class UseAbility(twins.UseAbility, tag="one_ring.use_ability", frozen=True):
    added_in: ClassVar[int] = 2


class FoeAbility(combat.FoeAbility, tag="one_ring.foe_ability", frozen=True):
    added_in: ClassVar[int] = 2


class AbilityUsed(twins.AbilityUsed, tag="one_ring.ability_used", frozen=True): ...


class FoeAbilityUsed(
    combat_events.FoeAbilityUsed, tag="one_ring.foe_ability_used", frozen=True
): ...


class EffectsSpent(Event, tag="one_ring.effects_spent", frozen=True):
    """Readied effects of a hero or a foe served or lapsed: those at these places, from 0."""

    places: tuple[int, ...]
    hero: str | None = None
    foe: str | None = None
