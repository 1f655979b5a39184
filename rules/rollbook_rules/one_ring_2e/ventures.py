"""The state of a council, an endeavour or a journey while it lasts, and of the Eye."""

from msgspec import Struct

from rollbook_events.one_ring_2e.journey import EventMet, StagePlanned, Stretch
from rollbook_events.one_ring_2e.terms import Severity
from rollbook_events.one_ring_2e.venture_terms import Attitude, Hunt, Region, Risk


class Effort(Struct, kw_only=True):
    """What a council and an endeavour share. `limit` counts the whole company's attempts."""

    heroes: tuple[str, ...]
    resistance: int
    limit: int | None = None
    successes: int = 0
    attempts: int = 0

    @property
    def is_won(self) -> bool:
        return self.successes >= self.resistance

    @property
    def is_out_of_time(self) -> bool:
        return self.limit is not None and self.attempts >= self.limit


class Council(Effort, kw_only=True):
    """It has no `limit` until the introduction. It is `precarious` if that failed."""

    hosts: str
    attitude: Attitude
    precarious: bool = False


class Endeavour(Effort, kw_only=True):
    goal: str
    risk: Risk
    severity: Severity
    skills: tuple[str, ...]


class Stage(Struct, kw_only=True):
    plan: StagePlanned
    step: int = 0
    """How many hexes the company has entered."""
    events: int = 0
    """Those that it has yet to face where it stands, `event` among them."""
    event: EventMet | None = None
    delay: int = 0
    """The days that events have added, or saved."""
    slept: int = 0
    """The seconds of the game's clock that the road has taken so far."""
    arrived: bool = False

    @property
    def ground(self) -> list[Stretch]:
        """One for each hex of the route."""
        return [leg for leg in self.plan.route for _ in range(leg.hexes)]

    @property
    def here(self) -> Stretch:
        return self.ground[max(0, self.step - 1)]

    @property
    def left(self) -> int:
        return self.plan.hexes - self.step


class Journey(Struct, kw_only=True):
    """One that is not `declared` is a single stage. The counts are of stages that have ended."""

    declared: bool
    destination: str | None = None
    stage: Stage | None = None
    stages: int = 0
    hexes: int = 0
    days: int = 0


class Eye(Struct, kw_only=True):
    """Only game masters read it. With no `awareness`, that still stands where it starts."""

    no_parts_in = ("hunt",)

    awareness: int | None = None
    region: Region = "wild"
    hunt: tuple[Hunt, ...] = ()
    found: bool = False
