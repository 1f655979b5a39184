"""Effects: which of a hero's or a foe's apply to an occasion, and using up those readied."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring.abilities import EffectsSpent
from rollbook_rules.one_ring.state import Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.ring.effects import PARRY, Occasion, in_force, modifier, used_up

__all__ = ["FATIGUE", "PARRY", "Occasion", "in_force", "modifier", "spend"]

FATIGUE = Occasion(("fatigue",))


def spend(bearer: Hero | Foe, occasion: Occasion | None = None) -> Iterator[Event]:
    """Use up the readied effects that served on an occasion. With none, they all lapse."""
    places = used_up(bearer, occasion)
    if places and isinstance(bearer, Hero):
        yield EffectsSpent(places, hero=bearer.id)
    elif places:
        yield EffectsSpent(places, foe=bearer.id)
