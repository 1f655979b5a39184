"""Making maps, painting them and tracing routes. The state holds a map's layout, and no hex."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.table.maps import (
    Map,
    MapPainted,
    MapRemoved,
    MapSet,
    MapShown,
    PagePinned,
    PaintMap,
    PinPage,
    RemoveMap,
    RouteTraced,
    SetMap,
    ShowMap,
    TraceRoute,
)
from rollbook_events.vocabulary import unknown
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.hexes import check_inside, check_path
from rollbook_rules.table.journal import find_page
from rollbook_rules.table.road import find_map
from rollbook_rules.table.turn import Turn

MAX_MAPS = 50

chapter = Chapter[Campaign]()
chapter.records(MapShown, MapPainted, PagePinned, RouteTraced)


def _at_work_on(id: str, turn: Turn) -> Map:
    """Find a map, and keep the entry to the game masters if it has not been shown."""
    layout = find_map(id, turn)
    if not turn.maps[id].shown:
        turn.audience = {turn.actor}
    return layout


@chapter.rule
def set_map(campaign: Campaign, command: SetMap, turn: Turn) -> Iterator[Event]:
    layout = Map(**{name: getattr(command, name) for name in Map.__struct_fields__})
    if command.map in turn.maps:
        _at_work_on(command.map, turn)
        yield structs.replace(turn.maps[command.map], layout=layout)
    elif len(turn.maps) < MAX_MAPS:
        turn.keep_secret()
        yield MapSet(command.map, layout, since=turn.seq)
    else:
        raise Rejection("too_large", "a campaign may have {limit} maps", limit=MAX_MAPS)


@chapter.rule
def show_map(campaign: Campaign, command: ShowMap, turn: Turn) -> Iterator[Event]:
    layout = find_map(command.map, turn)
    if turn.maps[command.map].shown:
        raise against_rules("that map has been shown already")
    yield MapShown(command.map, layout.title)
    yield structs.replace(turn.maps[command.map], shown=True)


@chapter.rule
def remove_map(campaign: Campaign, command: RemoveMap, turn: Turn) -> Iterator[Event]:
    _at_work_on(command.map, turn)
    yield MapRemoved(command.map)


@chapter.rule
def paint_map(campaign: Campaign, command: PaintMap, turn: Turn) -> Iterator[Event]:
    layout, layers = _at_work_on(command.map, turn), campaign.rulebook.travel.layers
    if not layers:
        raise against_rules("this game has no terrains to paint")
    if command.layer not in layers:
        raise unknown("layer", command.layer, layers).at("layer")
    if command.paint is not None and command.paint not in layers[command.layer]:
        raise unknown(command.layer, command.paint, layers[command.layer]).at("paint")
    runs = tuple((run[0], run[1], run[2] if run[2:] else 1) for run in command.hexes)
    for column, row, count in runs:
        check_inside(layout, (column + max(count - 1, 0), row))
    yield MapPainted(command.map, command.layer, command.paint, runs)


@chapter.rule
def pin_page(campaign: Campaign, command: PinPage, turn: Turn) -> Iterator[Event]:
    layout, page = find_map(command.map, turn), find_page(campaign, command.page, turn)
    if not page.is_edited_by(turn.actor, is_master=turn.by_game_master):
        raise Rejection("forbidden", "you may read that page, but not edit it")
    if command.hex:
        check_inside(layout, command.hex)
    turn.keep_secret()
    yield PagePinned(command.map, page.number, command.hex)


@chapter.rule
def trace_route(campaign: Campaign, command: TraceRoute, turn: Turn) -> Iterator[Event]:
    check_path(_at_work_on(command.map, turn), command.hexes)
    offered = campaign.rulebook.travel.choices
    for name, choice in command.choices.items():
        if name not in offered:
            raise unknown("field", name, offered).at("choices")
        if choice not in offered[name]:
            raise unknown(name, choice, offered[name]).at("choices")
    yield RouteTraced(command.map, turn.actor, command.hexes, dict(sorted(command.choices.items())))


@chapter.effect
def map_set(campaign: Campaign, event: MapSet) -> None:
    campaign.table.maps[event.map] = event


@chapter.effect
def map_removed(campaign: Campaign, event: MapRemoved) -> None:
    campaign.table.maps.pop(event.map, None)
