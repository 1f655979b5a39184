"""What both editions tell a session's recap."""

import re
from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.ring.combat_events import FoesJoined
from rollbook_events.ring.journey import StageEnded
from rollbook_projections import Sighting


def shared_sightings(event: Event) -> Iterator[Sighting]:
    """Foes go by the names that the table heard, less their numbers: their sheet is hidden."""
    if isinstance(event, StageEnded) and event.to and not event.abandoned:
        yield Sighting("went", event.to)
    elif isinstance(event, FoesJoined):
        yield from (Sighting("fought", re.sub(r" \d+$", "", name)) for name in event.names)
