"""Where the company went, and whom it met and fought, for a session's recap."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring.encounter import EncounterBegan
from rollbook_events.one_ring.growth import FellowshipPhaseOpened
from rollbook_projections import Sighting
from rollbook_projections.ring.recap import shared_sightings


def sightings(event: Event, game: object) -> Iterator[Sighting]:
    yield from shared_sightings(event)
    if isinstance(event, EncounterBegan):
        yield Sighting("met", event.hosts)
    elif isinstance(event, FellowshipPhaseOpened):
        yield Sighting("went", event.place)
