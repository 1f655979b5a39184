"""What entries paint, pin, trace and travel on maps, as rows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.table.maps import (
    CompanyAdvanced,
    CompanyMoved,
    HexMarked,
    MapPainted,
    PagePinned,
    RouteLeft,
    RouteTaken,
    RouteTraced,
)
from rollbook_projections.table.projection import Entry, Row, projection

RoadEvent = RouteTaken | CompanyAdvanced | HexMarked | RouteLeft | CompanyMoved
MapEvent = MapPainted | PagePinned | RouteTraced | RoadEvent

Part = Literal["paint", "pin", "trace", "road"]


class MapRow(Row, omit_defaults=True):
    """A trace is `limited` if not all saw it. `in_scene` and `secret` are as it was sent."""

    map: str
    part: Part
    event: MapEvent
    in_scene: str | None = None
    secret: bool = False
    limited: bool = False


def map_rows_of(record: Record) -> Iterator[MapRow]:
    for event in record.body.events:
        if isinstance(event, MapPainted):
            yield MapRow(event.map, "paint", event)
        elif isinstance(event, PagePinned):
            yield MapRow(event.map, "pin", event)
        elif isinstance(event, RouteTraced):
            sent, limited = marks_of(record.body.command), record.body.audience is not None
            yield MapRow(event.map, "trace", event, sent.scene, bool(sent.secret), limited)
        elif isinstance(event, RoadEvent):
            yield MapRow(event.map, "road", event)


@projection("map_rows", version=1, index=("part",))
def _map_rows(entry: Entry, game: object) -> Iterator[MapRow]:
    return map_rows_of(entry.record)


MAP_ROWS = replace(_map_rows, listed=False, only=MapEvent)
