"""Journeys: roles, stages, and the events on the way."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import Command, Event, OnMap
from rollbook_events.one_ring_2e.fields import RollCommand
from rollbook_events.one_ring_2e.venture_terms import (
    REGIONS,
    ROLES,
    TERRAINS,
    TRANSPORTS,
    JourneyEvent,
    Region,
    Role,
    Target,
    Terrain,
    Transport,
)
from rollbook_events.ring import journey as shared
from rollbook_events.ring.fields import HeroCommand, Heroes, Part, StatedNumber
from rollbook_events.ring.journey import MAX_LEGS, ROLLINGS, SEASONS, Hexes, Rolling, Season

MAX_PERIL = 6


class Leg(Part, frozen=True):
    """A stretch of a route over one kind of ground."""

    hexes: Hexes
    terrain: Annotated[str, TERRAINS.meta("How hard the going is.")] = "open"
    region: Annotated[str, REGIONS.meta("The land, if it is not that of the stage.")] | None = None
    peril: Annotated[
        int, Meta(ge=0, le=MAX_PERIL, description="In a perilous area, the events that it holds.")
    ] = 0


class Stretch(Part, frozen=True):
    """A leg as the rules read it. Neighbours of the same `peril` are one perilous area."""

    hexes: int
    terrain: Terrain
    region: Region
    peril: int = 0


class BeginJourney(shared.BeginJourney, tag="one_ring_2e.begin_journey", frozen=True):
    """Begin a journey of several stages, with time for a song before the first."""


class TakeRole(HeroCommand, tag="one_ring_2e.take_role", frozen=True):
    """Give a hero a role on journeys, beside any that they have."""

    role: Annotated[str, ROLES.meta("The role. Leave it out to have none.")] | None = None
    give_up: Annotated[bool, Meta(description="Give that role up instead.")] = False


class TravelStage(shared.Bound, tag="one_ring_2e.travel_stage", frozen=True):
    """Travel a stage: its marching tests, its events, its Fatigue and its days."""

    verb: ClassVar[str | None] = "travel"

    route: Annotated[
        tuple[Leg, ...],
        Meta(min_length=1, max_length=MAX_LEGS, description="The legs of the stage."),
    ]
    season: Annotated[str, SEASONS.meta("The season in which it begins.")]
    by: Annotated[str, TRANSPORTS.meta("How the company travels.")] = "foot"
    region: Annotated[str, REGIONS.meta("The land of the legs that name none.")] = "border"
    tn: StatedNumber = None
    rolls: Annotated[str, ROLLINGS.meta("Roll the tests now, or leave them to players.")] = "auto"
    absent: Annotated[Heroes, Meta(description="Heroes who sit the stage out.")] = ()
    forced: Annotated[bool, Meta(description="A forced march: faster, and more tiring.")] = False
    path: OnMap = None


class FaceEvent(RollCommand, tag="one_ring_2e.face_event", frozen=True):
    """Roll for the event on the road. Any hero of the role that it fell on may step forward."""


class MarchOn(Command, tag="one_ring_2e.march_on", frozen=True):
    """Go on along a stage that a secret held up. The server sends it, except after an undo."""


class AbandonStage(shared.AbandonStage, tag="one_ring_2e.abandon_stage", frozen=True):
    """Give up a stage where the company stands. The heroes keep their Fatigue."""


class EndJourney(Command, tag="one_ring_2e.end_journey", frozen=True):
    """End a journey of several stages."""


class JourneyBegan(shared.JourneyBegan, tag="one_ring_2e.journey_began", frozen=True): ...


class RoleTaken(Event, tag="one_ring_2e.role_taken", frozen=True):
    """A hero now has these roles."""

    hero: str
    roles: tuple[Role, ...]


class StagePlanned(Event, tag="one_ring_2e.stage_planned", frozen=True, kw_only=True):
    """A stage began. It takes `days`, unless events change that."""

    route: tuple[Stretch, ...]
    hexes: int
    days: int
    season: Season
    by: Transport
    rolls: Rolling
    heroes: tuple[str, ...]
    forced: bool = False
    to: str | None = None
    tn: int | None = None


class Marched(Event, tag="one_ring_2e.marched", frozen=True):
    """The company went so many hexes on, to where `events` await it, `perilous` or not."""

    hexes: int
    left: int
    events: int
    region: Region
    perilous: bool = False


class EventTargeted(Event, tag="one_ring_2e.event_targeted", frozen=True):
    """A success die chose the role, and so the skill, that the next event tests."""

    face: int
    sides: int
    role: Target
    skill: str


class EventMet(Event, tag="one_ring_2e.event_met", frozen=True, kw_only=True):
    """The feat die chose an event. It was read one higher if the company has `pondered` maps."""

    event: JourneyEvent
    role: Target
    feat: int
    discarded: int | None = None
    pondered: bool = False


class EventFaced(Event, tag="one_ring_2e.event_faced", frozen=True):
    """An event is over, and the stage is so many days longer or shorter. The rest follows."""

    event: JourneyEvent
    passed: bool
    days: int = 0


class Arrived(Event, tag="one_ring_2e.arrived", frozen=True):
    """The company is at the end of its route. Mounts and Travel rolls now ease its Fatigue."""


class StageEnded(shared.StageEnded, tag="one_ring_2e.stage_ended", frozen=True): ...


class JourneyEnded(shared.JourneyEnded, tag="one_ring_2e.journey_ended", frozen=True): ...
