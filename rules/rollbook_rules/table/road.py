"""The company on a map. A game's rules call these, and without a path they yield nothing."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.table.maps import (
    CompanyAdvanced,
    CompanyMoved,
    Hex,
    HexMarked,
    Map,
    MoveCompany,
    Path,
    RouteLeft,
    RouteTaken,
)
from rollbook_events.vocabulary import unknown
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.game import AnyGame, Road
from rollbook_rules.table.hexes import check_path
from rollbook_rules.table.turn import Turn

chapter = Chapter[AnyGame]()
chapter.records(CompanyMoved, HexMarked)


def find_map(id: str, turn: Turn) -> Map:
    """To a player, a map that has not been shown is not there."""
    known = [each.map for each in turn.maps.values() if each.shown or turn.by_game_master]
    if id not in known:
        raise unknown("map", id, known, "not_found").at("map")
    return turn.maps[id].layout


def _check_can_travel(id: str, hexes: tuple[Hex, ...], turn: Turn) -> None:
    check_path(find_map(id, turn), hexes)
    if not turn.maps[id].shown:
        raise against_rules("show the map before the company travels on it")


@chapter.rule
def move_company(game: AnyGame, command: MoveCompany, turn: Turn) -> Iterator[Event]:
    _check_can_travel(command.map, command.hexes, turn)
    if game.map_road:
        raise against_rules("the company is on its way; finish the stage or give it up first")
    yield CompanyMoved(command.map, turn.maps[command.map].layout.title, command.hexes)


def set_out(path: Path | None, turn: Turn) -> Iterator[Event]:
    """It may refuse, so it comes before any die."""
    if path:
        _check_can_travel(path.map, path.hexes, turn)
        yield RouteTaken(path.map, path.hexes)


def length(game: AnyGame) -> int:
    """How many hexes the whole route enters."""
    return len(game.map_road.hexes) - 1 if game.map_road else 0


def advance(game: AnyGame, step: int) -> Iterator[Event]:
    """Go on until the company is `step` hexes along its route. It never goes back."""
    if (road := game.map_road) and min(step, length(game)) > road.step:
        yield CompanyAdvanced(road.map, road.hexes[road.step : step + 1])


def mark(game: AnyGame, kind: str, at: int | None = None) -> Iterator[Event]:
    """Mark the hex that is `at` steps along the route: by default, where the company stands."""
    if road := game.map_road:
        step = road.step if at is None else min(at, length(game))
        yield HexMarked(road.map, road.hexes[step], kind)


def halt(game: AnyGame) -> Iterator[Event]:
    """Leave the route where the company stands."""
    if game.map_road:
        yield RouteLeft(game.map_road.map)


@chapter.effect
def route_taken(game: AnyGame, event: RouteTaken) -> None:
    game.map_road = Road(event.map, event.hexes)


@chapter.effect
def company_advanced(game: AnyGame, event: CompanyAdvanced) -> None:
    if game.map_road:  # An export may withhold the entry in which it set out.
        game.map_road.step += len(event.hexes) - 1


@chapter.effect
def route_left(game: AnyGame, event: RouteLeft) -> None:
    game.map_road = None
