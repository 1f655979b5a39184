"""What can hang on a roll in a council, in an endeavour or on a journey."""

from rollbook_events.one_ring_2e.venture_terms import JourneyEvent
from rollbook_events.ring.stakes import Stakes


class Introduction(Stakes, tag="introduction", frozen=True):
    """It fixes the council's time limit."""


class Interaction(Stakes, tag="interaction", frozen=True):
    """It is one of the council's attempts."""


class Labour(Stakes, tag="endeavour", frozen=True):
    """It is one of the endeavour's attempts."""


class Marching(Stakes, tag="marching", frozen=True):
    """It decides how far the company goes before the next event."""


class Facing(Stakes, tag="journey_event", frozen=True):
    """It decides what comes of an event on the road."""

    event: JourneyEvent


class Arrival(Stakes, tag="arrival", frozen=True):
    """A success sheds 1 Fatigue, and 1 more for each icon."""


CouncilPurpose = Introduction | Interaction
JourneyPurpose = Marching | Facing | Arrival
VenturePurpose = CouncilPurpose | Labour | JourneyPurpose
