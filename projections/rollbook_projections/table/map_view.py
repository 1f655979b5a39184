"""A map as one reader sees it, drawn from its rows."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase, digits
from typing import Any, Literal

from msgspec import Struct, structs, to_builtins

from rollbook_events import Rejection
from rollbook_events.table.maps import (
    CompanyAdvanced,
    CompanyMoved,
    Frame,
    Hex,
    HexMarked,
    Map,
    MapPainted,
    MoveCompany,
    Path,
    RouteTaken,
    RouteTraced,
)
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.map_rows import MapRow, RoadEvent
from rollbook_projections.table.preview import Preview
from rollbook_projections.table.words import Words
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.hexes import check_path
from rollbook_rules.table.travel import Route, Travel

_DIGITS = digits + ascii_lowercase
_BARE = "."


class Paint(Struct, frozen=True):
    id: str
    label: str
    colour: str


class Layer(Struct, frozen=True):
    """`hexes` has a letter for each, row after row: its place in `paints` in base 36, or `.`."""

    id: str
    label: str
    paints: list[Paint]
    hexes: str


class RoadStep(Struct, frozen=True, omit_defaults=True):
    """The company took a `route` that lies ahead, `went` along hexes, met a `mark`, or `halted`."""

    seq: int
    kind: Literal["route", "went", "mark", "halted"]
    hexes: tuple[Hex, ...]
    label: str = ""


class Pin(Struct, frozen=True, kw_only=True):
    """A page of the journal on a hex. It is `public` if everyone sees it."""

    page: str
    title: str
    hex: Hex
    public: bool
    may_move: bool


class RouteChoice(Struct, frozen=True):
    """Something that a route's days depend on. `options` has a label for each id.

    `chosen` is that of the latest route, since a season outlasts one.
    """

    id: str
    label: str
    options: dict[str, str]
    chosen: str


class Trace(Struct, frozen=True, kw_only=True):
    """The latest route that was proposed, and `preview` of travelling it.

    It is `limited` if only some members see it. `envelope` has the fields that keep a command as
    secret as it is. `command` sets out on it, and there is none if it cannot be travelled.
    """

    seq: int
    member: str
    hexes: tuple[Hex, ...]
    limited: bool
    envelope: dict[str, str | bool]
    preview: Preview
    command: dict[str, Any] | None


class MapView(Struct, frozen=True, kw_only=True):
    """`company` is where it last stood on this map, and `road` how it came there, oldest first."""

    id: str
    title: str
    shown: bool
    columns: int
    rows: int
    flat: bool
    picture: str | None
    frame: Frame | None
    layers: list[Layer]
    road: list[RoadStep]
    company: Hex | None
    choices: list[RouteChoice] = []
    pins: list[Pin] = []
    trace: Trace | None = None


def layers_of(travel: Travel, layout: Map, rows: Iterable[MapRow], words: Words) -> list[Layer]:
    """Paint that lies beyond a grid that has shrunk is left out, and so is one that is no more."""
    columns = layout.columns
    grids = {id: bytearray(_BARE.encode() * columns * layout.rows) for id in travel.layers}
    letters = {id: dict(zip(paints, _DIGITS, strict=False)) for id, paints in travel.layers.items()}
    for event in (row.event for row in rows):
        if isinstance(event, MapPainted) and event.layer in grids:
            grid, letter = grids[event.layer], letters[event.layer].get(event.paint or "", _BARE)
            for column, row, count in event.runs:
                if row < layout.rows and (fit := min(count, columns - column)) > 0:
                    start = row * columns + column
                    grid[start : start + fit] = letter.encode() * fit
    return [
        Layer(
            id,
            words.field_label(id),
            [Paint(each, words.choice_label(id, each), colour) for each, colour in paints.items()],
            grids[id].decode(),
        )
        for id, paints in travel.layers.items()
    ]


def choices_of(travel: Travel, latest: Mapping[str, str], words: Words) -> list[RouteChoice]:
    return [
        RouteChoice(
            id,
            words.field_label(id),
            {each: words.choice_label(id, each) for each in options},
            latest.get(id, options[0]),
        )
        for id, options in travel.choices.items()
    ]


def road_step(seq: int, event: RoadEvent, words: Words) -> RoadStep:
    match event:
        case RouteTaken():
            return RoadStep(seq, "route", event.hexes)
        case CompanyAdvanced() | CompanyMoved():
            return RoadStep(seq, "went", event.hexes)
        case HexMarked():
            return RoadStep(seq, "mark", (event.hex,), words.term(event.kind))
    return RoadStep(seq, "halted", ())


def company_on(road: Sequence[RoadStep]) -> Hex | None:
    for step in reversed(road):
        if step.kind in ("route", "went"):
            return step.hexes[0 if step.kind == "route" else -1]
    return None


def destination_on(road: Sequence[RoadStep]) -> Hex | None:
    """The end of the route that the company is on, or else where it stands."""
    turns = [step for step in road if step.kind in ("route", "halted")]
    return turns[-1].hexes[-1] if turns and turns[-1].kind == "route" else company_on(road)


def measure(
    system: GameSystem[Any],
    game: AnyGame,
    view: MapView,
    traced: RouteTraced,
    words: Words,
    sees_hidden: bool,
) -> tuple[Preview, dict[str, Any] | None]:
    """What a route would bring, and the command that travels it, in the game as it is known."""
    travel, hexes = system.rulebook.travel, traced.hexes
    length = Preview(text=words.say("route_length", hexes=len(hexes) - 1))
    if not sees_hidden:
        known = {id: each for id, each in game.characters.items() if not each.hidden}
        game = structs.replace(game, characters=known)
    try:
        # The grid may have changed since the route was traced.
        check_path(Map(view.title, view.columns, view.rows, view.flat), hexes)
        if len(hexes) < 2:
            return length, None
        if travel.stage is None:
            return length, to_builtins(MoveCompany(view.id, hexes))
        choices = {each.id: each.chosen for each in view.choices}
        ground = [_ground_at(view, hex) for hex in hexes[1:]]
        command = travel.stage(game, Route(Path(view.id, hexes), ground, choices))
        preview = system.preview(game, command, words, sees_hidden) or Preview(text="")
    except Rejection as rejection:
        return Preview(text=f"{length.text} {words.plain_refusal(rejection)}"), None
    text = f"{length.text} {preview.text}".strip()
    return structs.replace(preview, text=text), to_builtins(command)


def _ground_at(view: MapView, hex: Hex) -> Mapping[str, str]:
    letters = ((layer, layer.hexes[hex[1] * view.columns + hex[0]]) for layer in view.layers)
    return {each.id: each.paints[int(letter, 36)].id for each, letter in letters if letter != _BARE}
