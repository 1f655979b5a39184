"""What the journeys of both editions have in common. Each gives these a tag of its own."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook_events import Command, Event, MemberId, Name, Terms
from rollbook_events.ring.fields import Days
from rollbook_events.ring.twins import Twin

MAX_LEGS = 100

Season = Literal["winter", "spring", "summer", "autumn"]
SEASONS = Terms[Season](
    "season",
    {"winter": ["invierno"], "spring": ["primavera"], "summer": ["verano"], "autumn": ["otoño"]},
)

Rolling = Literal["auto", "players"]
ROLLINGS = Terms[Rolling]("rolls", {"auto": ["automáticas"], "players": ["jugadores"]})

Hexes = Annotated[int, Meta(ge=1, le=1000, description="Its length on the map.")]
SharedWith = Annotated[
    tuple[MemberId, ...], Meta(description="Other members who see a secret stage.")
]


class Bound(Command, frozen=True, kw_only=True):
    """A command whose `to` is a place, so that `shared_with` lists who shares a secret."""

    to: Annotated[Name | None, Meta(description="Where the stage ends.")] = None  # type: ignore[assignment]
    shared_with: SharedWith = ()

    def recipients(self) -> tuple[str, ...]:
        return self.shared_with


class BeginJourney(Command, Twin, frozen=True):
    destination: Annotated[Name | None, Meta(description="Where it leads.")] = None


class AbandonStage(Command, Twin, frozen=True):
    days: Annotated[Days, Meta(description="The days already spent on the road.")] = 0


class JourneyBegan(Event, Twin, frozen=True):
    """The company set out on a journey that lasts until it is ended."""

    destination: str | None


class StageEnded(Event, Twin, frozen=True):
    """A stage is over, after so many days."""

    to: str | None
    days: int
    abandoned: bool = False


class JourneyEnded(Event, Twin, frozen=True):
    """A journey is over. One that was not `declared` was a single stage."""

    declared: bool
