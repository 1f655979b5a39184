"""Reading maps as one reader may see them.

Whoever sees a map sees its paint as it stands, though not the entries that painted it in secret.
A pin is seen with its page. Routes and the road are seen with their entries.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct, structs

from rollbook.base.errors import NotFound
from rollbook.campaigns import Campaigns
from rollbook.campaigns.journal.index import Index
from rollbook.campaigns.rows.reader import RowAt, select, standing
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.projections.file import value_of
from rollbook_events import Language
from rollbook_events.table.maps import MapSet, PagePinned, RouteTraced
from rollbook_events.vocabulary import unknown
from rollbook_projections.table.games import Games
from rollbook_projections.table.map_rows import MAP_ROWS, MapRow, Part, RoadEvent
from rollbook_projections.table.map_view import (
    MapView,
    Pin,
    Trace,
    choices_of,
    company_on,
    destination_on,
    layers_of,
    measure,
    road_step,
)
from rollbook_projections.table.roster import OPERATOR, Reader, Roster
from rollbook_projections.table.words import Words

ROAD_STEPS = 2000
"""How many of the latest steps of the road are given."""

Rows = list[RowAt[MapRow]]
RowSource = Callable[[Reader, list[MapSet], Part, int], Awaitable[Rows]]
"""The latest rows of one part of those maps that stand for a reader, oldest first. -1 is all."""


class MapSummary(Struct, frozen=True):
    id: str
    title: str
    shown: bool


class MapList(Struct, frozen=True):
    """Oldest first. `current` is where the company last travelled, or else the newest."""

    maps: list[MapSummary]
    current: str | None


async def stored_rows(
    campaigns: Campaigns, roster: Roster, reader: Reader, maps: list[MapSet], part: Part, limit: int
) -> Rows:
    sql = f"""SELECT * FROM ({standing(MAP_ROWS)}) WHERE {value_of("part")} = :part
        AND seq > (SELECT value FROM json_each(:since) WHERE key = {value_of("map")})
        ORDER BY id DESC LIMIT :limit"""
    ask = partial(select, campaigns, roster, reader, RowAt[MapRow], sql, [MAP_ROWS])
    since = {each.map: each.since for each in maps}
    return (await ask(part=part, since=since, limit=limit))[::-1] if maps else []


async def map_list(campaigns: Campaigns, roster: Roster, reader: Reader, at: int | None) -> MapList:
    known = [*roster.maps_of(reader).values()]
    then = structs.replace(roster, seq=min(at or roster.seq, roster.seq))
    latest = await stored_rows(campaigns, then, reader, known, "road", 1)
    newest = known[-1].map if known else None
    return MapList(
        [MapSummary(each.map, each.layout.title, each.shown) for each in known],
        latest[0].data.map if latest else newest,
    )


async def drawn(
    games: Games, roster: Roster, reader: Reader, map: MapSet, rows: RowSource, words: Words
) -> MapView:
    """A map with its paint and its road."""
    travel = games.rulebooks.by_game[roster.game].travel
    paint = await rows(OPERATOR, [map], "paint", -1)
    road = [
        road_step(row.seq, row.data.event, words)
        for row in await rows(reader, [map], "road", ROAD_STEPS)
        if isinstance(row.data.event, RoadEvent)
    ]
    return MapView(
        id=map.map,
        shown=map.shown,
        **structs.asdict(map.layout),
        layers=layers_of(travel, map.layout, (row.data for row in paint), words),
        road=road,
        company=company_on(road),
    )


async def map_view(
    campaigns: Campaigns,
    views: ViewReader,
    roster: Roster,
    reader: Reader,
    id: str,
    language: Language | None,
) -> MapView:
    if id not in (known := roster.maps_of(reader)):
        raise NotFound(unknown("map", id, known))
    games, rows = campaigns.games, partial(stored_rows, campaigns, roster)
    words = games.words(roster, language)
    view = await drawn(games, roster, reader, known[id], rows, words)
    pinned = await rows(OPERATOR, [known[id]], "pin", -1)
    latest = await rows(reader, [known[id]], "trace", 1)
    traced = next((e.data.event for e in latest if isinstance(e.data.event, RouteTraced)), None)
    system = games.systems[roster.game]
    view = structs.replace(
        view,
        pins=await _pins(Index(campaigns, roster, reader), pinned),
        choices=choices_of(system.rulebook.travel, traced.choices if traced else {}, words),
    )
    if not (traced and _is_proposed(traced, latest[0], view, roster)):
        return view
    row = latest[0].data
    game = roster.known_to(reader, await views.state(roster.campaign, roster.seq)).game
    preview, command = measure(system, game, view, traced, words, roster.sees_hidden(reader))
    trace = Trace(
        seq=latest[0].seq,
        member=traced.member,
        hexes=traced.hexes,
        limited=row.limited,
        envelope=(envelope := _envelope_of(row, roster)),
        preview=preview,
        command=command and command | envelope,
    )
    return structs.replace(view, trace=trace)


async def _pins(index: Index, rows: Rows) -> list[Pin]:
    events = (row.data.event for row in rows)
    places = {each.page: each.hex for each in events if isinstance(each, PagePinned)}
    pages = await index.numbered(places) if places else {}
    return [
        Pin(page=page.id, title=page.title, hex=hex, public=page.public, may_move=page.may_edit)
        for number, page in sorted(pages.items())
        if (hex := places[number])
    ]


def _is_proposed(traced: RouteTraced, row: RowAt[MapRow], view: MapView, roster: Roster) -> bool:
    """A route lapses when it is wiped, travelled or left behind, or when its scene closes."""
    scene, later = row.data.in_scene, [each.hexes for each in view.road if each.seq > row.seq]
    if not traced.hexes or traced.hexes in later:
        return False
    is_left_behind = later and destination_on(view.road) != traced.hexes[0]
    return not is_left_behind and (scene is None or roster.scenes[scene].open)


def _envelope_of(row: MapRow, roster: Roster) -> dict[str, str | bool]:
    envelope: dict[str, str | bool] = {"scene": row.in_scene} if row.in_scene else {}
    is_scene_limited = row.in_scene and roster.scenes[row.in_scene].members is not None
    is_secret = row.secret or (row.limited and not is_scene_limited)
    return envelope | {"secret": True} if is_secret else envelope
