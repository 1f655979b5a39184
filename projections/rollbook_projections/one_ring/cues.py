"""The moments that a stream may mark with a sound, a banner or a change of scene."""

from collections.abc import Callable
from functools import partial

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import FoeRolled
from rollbook_events.one_ring.encounter import EncounterBegan
from rollbook_events.one_ring.growth import FellowshipPhaseOpened
from rollbook_events.one_ring.health import ConditionGained
from rollbook_events.one_ring.journey import JourneyBegan
from rollbook_events.one_ring.rolls import Rolled
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_projections.ring.combat import COMBAT_CUES


def _shows(face: int, event: Event) -> bool:
    """On the feat die that was kept, and not again when Hope is added to the roll."""
    return isinstance(event, Rolled | FoeRolled) and event.feat == face


def _gains(condition: str, event: Event) -> bool:
    return isinstance(event, ConditionGained) and event.condition == condition


CUES: dict[str, Callable[[Event], bool]] = {
    "eye": partial(_shows, EYE),
    "rune": partial(_shows, RUNE),
    "wound": partial(_gains, "wounded"),
    "death": partial(_gains, "dead"),
    **COMBAT_CUES,
    "journey_start": lambda event: isinstance(event, JourneyBegan),
    "encounter_start": lambda event: isinstance(event, EncounterBegan),
    "fellowship_start": lambda event: isinstance(event, FellowshipPhaseOpened),
}
