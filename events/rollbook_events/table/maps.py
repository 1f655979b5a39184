"""Maps: a grid of hexes, what is painted on it, and the company's way across it."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rollbook_events.command import Command, Who
from rollbook_events.event import Event
from rollbook_events.fields import Id, Name, PictureId
from rollbook_events.table.commands import OpenCommand
from rollbook_events.table.events import BackstageEvent, TableEvent

MAX_SIDE = 250
MAX_PATH = 500

_Place = Annotated[int, Meta(ge=0, le=MAX_SIDE - 1)]
_Count = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Offset = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_Extent = Annotated[int, Meta(ge=1, le=1_000_000)]

Hex = Annotated[tuple[_Place, ...], Meta(min_length=2, max_length=2)]
"""A column and a row, counted from 0 at the top left."""

Run = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_SIDE)], ...], Meta(min_length=2, max_length=3)
]
"""A hex; or a hex and a count, for that many along its row."""

MapId = Annotated[Id, Meta(description="The map's id.")]
Hexes = Annotated[
    tuple[Hex, ...],
    Meta(
        min_length=1,
        max_length=MAX_PATH,
        description="Each hex in turn as a column and a row, beginning where the company starts.",
    ),
]


class Frame(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a picture lies, in thousandths of the distance between two neighbouring hexes."""

    left: Annotated[_Offset, Meta(description="Its left edge, from the first hex's centre.")]
    top: Annotated[_Offset, Meta(description="Its top edge, from the first hex's centre.")]
    width: Annotated[_Extent, Meta(description="Its width.")]
    height: Annotated[_Extent, Meta(description="Its height.")]


class Path(Struct, frozen=True, forbid_unknown_fields=True):
    """A way across a map."""

    map: MapId
    hexes: Hexes


OnMap = Annotated[Path | None, Meta(description="Its way across a map, which the company follows.")]
"""The type of the `path` field of a game's command to travel."""


class SetMap(OpenCommand, tag="map.set", frozen=True):
    """Make a map, or replace its title, grid and picture. It is secret until it is shown."""

    added_in: ClassVar[int] = 3

    map: MapId
    title: Annotated[Name, Meta(description="The map's title.")]
    columns: Annotated[_Count, Meta(description="How many hexes across.")] = 30
    rows: Annotated[_Count, Meta(description="How many hexes down.")] = 20
    flat: Annotated[bool, Meta(description="The hexes have a flat top, not a pointed one.")] = False
    picture: Annotated[
        PictureId | None, Meta(description="The id of a picture that was uploaded, or none.")
    ] = None
    frame: Annotated[
        Frame | None, Meta(description="Where the picture lies. By default it fills the grid.")
    ] = None


class ShowMap(OpenCommand, tag="map.show", frozen=True):
    """Show a map to everyone, as it now stands."""

    added_in: ClassVar[int] = 3

    map: MapId


class RemoveMap(OpenCommand, tag="map.remove", frozen=True):
    """Put a map away for good, and delete its picture."""

    added_in: ClassVar[int] = 3

    map: MapId


class PaintMap(OpenCommand, tag="map.paint", frozen=True):
    """Give some hexes a terrain or a region."""

    added_in: ClassVar[int] = 3

    map: MapId
    hexes: Annotated[
        tuple[Run, ...],
        Meta(
            min_length=1,
            max_length=4000,
            description="Each is a column and a row. A third number paints that many in the row.",
        ),
    ]
    layer: Annotated[Id, Meta(description="What is painted, among the game's layers.")] = "terrain"
    paint: Annotated[Id | None, Meta(description="One of that layer's kinds. None wipes.")] = None


class PinPage(OpenCommand, tag="map.pin", frozen=True):
    """Pin a page of the journal to a hex, or move its pin. The pin is as secret as the page."""

    who: ClassVar[Who] = Who.PLAYER
    added_in: ClassVar[int] = 3

    map: MapId
    page: Annotated[Id, Meta(description="A page that you may edit.")]
    hex: Annotated[Hex | None, Meta(description="A column and a row. None takes the pin away.")] = (
        None
    )


class TraceRoute(Command, tag="map.trace", frozen=True):
    """Propose a route, in place of the last. It moves nobody."""

    who: ClassVar[Who] = Who.PLAYER
    added_in: ClassVar[int] = 3

    map: MapId
    hexes: Annotated[
        tuple[Hex, ...],
        Meta(max_length=MAX_PATH, description="Each hex in turn. With none, the route is wiped."),
    ] = ()
    choices: Annotated[
        dict[Id, Id],
        Meta(max_length=20, description="What else its length depends on, such as the season."),
    ] = {}


class MoveCompany(Command, tag="map.move", frozen=True):
    """Put the company on a hex, or take it along several. No time passes and nobody rolls."""

    added_in: ClassVar[int] = 3

    map: MapId
    hexes: Hexes


class Map(Struct, frozen=True, omit_defaults=True):
    """All of a map but what is painted, pinned and travelled on it."""

    title: str
    columns: int
    rows: int
    flat: bool = False
    picture: str | None = None
    frame: Frame | None = None


class MapSet(BackstageEvent, tag="map.set", frozen=True):
    """A map is now laid out so. `since` is the entry that made it.

    It says all that there is to know, since whoever is shown a map sees none of its drafts.
    """

    map: str
    layout: Map
    since: int
    shown: bool = False


class MapShown(TableEvent, tag="map.shown", frozen=True):
    """Everyone may now see a map."""

    map: str
    title: str


class MapRemoved(BackstageEvent, tag="map.removed", frozen=True):
    """A map was put away."""

    map: str


class MapPainted(BackstageEvent, tag="map.painted", frozen=True):
    """These runs of hexes, each a column, a row and a count, are now of this kind or of none."""

    map: str
    layer: str
    paint: str | None
    runs: tuple[tuple[int, int, int], ...]


class PagePinned(BackstageEvent, tag="map.pinned", frozen=True):
    """The page with this number is now pinned to this hex, or to none."""

    map: str
    page: int
    hex: Hex | None


class RouteTraced(BackstageEvent, tag="map.traced", frozen=True):
    """A member proposed a route."""

    map: str
    member: str
    hexes: tuple[Hex, ...]
    choices: dict[str, str] = {}


class RouteTaken(Event, tag="map.route_taken", frozen=True):
    """The company stands on the first of these hexes, and is bound for the last."""

    map: str
    hexes: tuple[Hex, ...]


class CompanyAdvanced(Event, tag="map.advanced", frozen=True):
    """The company went on along its route, from the first of these hexes to the last."""

    map: str
    hexes: tuple[Hex, ...]


class HexMarked(Event, tag="map.marked", frozen=True):
    """Something befell the company here. `kind` is a term of the game, such as `hazard`."""

    map: str
    hex: Hex
    kind: str


class RouteLeft(Event, tag="map.route_left", frozen=True):
    """The company has arrived, or goes no further."""

    map: str


class CompanyMoved(Event, tag="map.moved", frozen=True):
    """A game master took the company along these hexes, or put it on the only one."""

    map: str
    title: str
    hexes: tuple[Hex, ...]
