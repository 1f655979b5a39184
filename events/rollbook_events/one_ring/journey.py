"""Journeys: stages, roles and hazards."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rollbook_events import Command, Event, OnMap, Who, added_in
from rollbook_events.one_ring.fields import NEW_IN_2
from rollbook_events.one_ring.terms import (
    CONSEQUENCES,
    REGIONS,
    ROLES,
    TARGETS,
    TERRAINS,
    TRANSPORTS,
    Consequence,
    Role,
    Target,
    Transport,
)
from rollbook_events.ring import journey as shared
from rollbook_events.ring.fields import HeroCommand, Heroes, Part, StatedNumber
from rollbook_events.ring.journey import MAX_LEGS, ROLLINGS, SEASONS, Hexes, Rolling, Season

Chooser = Literal["players", "game_master"]


class Leg(Part, frozen=True):
    """A stretch of a route over one kind of terrain."""

    hexes: Hexes
    terrain: Annotated[str, TERRAINS.meta("How hard the going is.")]


class BeginJourney(shared.BeginJourney, tag="one_ring.begin_journey", frozen=True):
    """Begin a journey of several stages, with time for preliminary rolls before the first."""


class TakeRole(HeroCommand, tag="one_ring.take_role", frozen=True):
    """Give a hero a role on journeys, until it is changed."""

    role: Annotated[str, ROLES.meta("The role. Leave it out to have none.")] | None = None


class _Bound(shared.Bound, frozen=True, kw_only=True):
    shared_with: Annotated[shared.SharedWith, NEW_IN_2] = ()


class TravelStage(_Bound, tag="one_ring.travel_stage", frozen=True):
    """Travel a stage: work out its length, and make or call for its fatigue tests."""

    verb: ClassVar[str | None] = "travel"

    route: Annotated[
        tuple[Leg, ...],
        Meta(min_length=1, max_length=MAX_LEGS, description="The legs of the stage."),
    ]
    season: Annotated[str, SEASONS.meta("The season, which sets how often the company tests.")]
    by: Annotated[str, TRANSPORTS.meta("How the company travels.")] = "foot"
    region: Annotated[str, REGIONS.meta("The land, which sets the target number.")] = "border"
    tn: StatedNumber = None
    rolls: Annotated[str, ROLLINGS.meta("Roll the tests now, or leave them to players.")] = "auto"
    absent: Annotated[Heroes, Meta(description="Heroes who sit the stage out.")] = ()
    path: Annotated[OnMap, added_in(3)] = None


class ResolveHazard(Command, tag="one_ring.resolve_hazard", frozen=True):
    """Face the oldest hazard. A player may only name the role, when the die lets them choose."""

    who: ClassVar[Who] = Who.PLAYER

    role: (
        Annotated[str, TARGETS.meta("Who faces it. By default, the role that showed the Eye.")]
        | None
    ) = None
    consequence: (
        Annotated[str, CONSEQUENCES.meta("What failing brings. By default, the feat die says.")]
        | None
    ) = None
    tn: StatedNumber = None


class DismissHazard(Command, tag="one_ring.dismiss_hazard", frozen=True):
    """Let the oldest hazard pass with no effect."""


class AbandonStage(shared.AbandonStage, tag="one_ring.abandon_stage", frozen=True):
    """Give up a stage half way. Its remaining tests and hazards are dropped."""


class EndJourney(Command, tag="one_ring.end_journey", frozen=True):
    """End a journey. Its bonus dice lapse, and so does what its hazards left."""


class JourneyBegan(shared.JourneyBegan, tag="one_ring.journey_began", frozen=True): ...


class RoleTaken(Event, tag="one_ring.role_taken", frozen=True):
    """A hero has this role, or none."""

    hero: str
    role: Role | None


class StagePlanned(Event, tag="one_ring.stage_planned", frozen=True):
    """A stage began. Outside a journey, it is a journey of its own."""

    km: int
    days: int
    tests: int
    tn: int
    to: str | None
    season: Season
    by: Transport
    rolls: Rolling
    heroes: tuple[str, ...]


class FatigueTestBegan(Event, tag="one_ring.fatigue_test_began", frozen=True):
    """The travellers came to this test of the stage."""

    test: int


class HazardTriggered(Event, tag="one_ring.hazard_triggered", frozen=True):
    """This hero was the first to show the Eye on this test."""

    hero: str
    test: int


class HazardDieRolled(Event, tag="one_ring.hazard_die_rolled", frozen=True):
    """A die was rolled for a hazard's role, its consequence, or the Endurance that it costs."""

    table: Literal["role", "consequence", "endurance"]
    sides: int
    face: int


class HazardLeftToChoice(Event, tag="one_ring.hazard_left_to_choice", frozen=True):
    """The die left the oldest hazard's role to be chosen."""

    chooser: Chooser
    consequence: Consequence | None


class HazardFaced(Event, tag="one_ring.hazard_faced", frozen=True):
    """The oldest hazard fell on these heroes. With none, the role was empty."""

    test: int
    role: Target
    consequence: Consequence
    heroes: tuple[str, ...]


class HazardDismissed(Event, tag="one_ring.hazard_dismissed", frozen=True):
    """The oldest hazard came to nothing."""

    test: int


class RoadHardened(Event, tag="one_ring.road_hardened", frozen=True):
    """A hazard made the journey's later tests harder by `points`."""

    test: int
    points: int


class FightLoomed(Event, tag="one_ring.fight_loomed", frozen=True):
    """A hazard led to a combat, which the stage waits for."""

    test: int


class StageEnded(shared.StageEnded, tag="one_ring.stage_ended", frozen=True): ...


class JourneyEnded(shared.JourneyEnded, tag="one_ring.journey_ended", frozen=True): ...
