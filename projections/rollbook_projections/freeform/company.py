"""What the company shares: its order of turns, counters and clocks, tables and templates."""

from msgspec import Struct

from rollbook_events.freeform.company import RollTable
from rollbook_projections import Action, Display, Panel, Row, Score, View, Words
from rollbook_projections.freeform.template_file import shipped
from rollbook_rules.freeform.state import Game, Order


class PlaceShown(Struct, frozen=True, kw_only=True):
    """A place in the order of turns. Only game masters are shown one that is `hidden`."""

    number: int
    name: str
    initiative: int
    character: str | None
    hidden: bool
    up: bool


class CounterShown(Struct, frozen=True, kw_only=True):
    """`secret_seq` is the entry that brought it, if that was a secret one."""

    id: str
    name: str
    current: int
    max: int | None
    min: int
    is_clock: bool
    secret_seq: int | None


class Named(Struct, frozen=True):
    id: str
    name: str


class PartyView(View, frozen=True, kw_only=True):
    """`round` is 0 while initiative is rolled, and null while nobody takes turns.

    Only game masters are shown the `tables`. `shipped` are the templates that come with Rollbook.
    """

    round: int | None
    order: list[PlaceShown]
    counters: list[CounterShown]
    tables: list[Named]
    templates: list[Named]
    shipped: list[Named]


def company_view(game: Game, words: Words, sees_hidden: bool) -> PartyView:
    order = _places(game, game.order, sees_hidden) if game.order else []
    counters, tables = _counters(game), game.tables if sees_hidden else {}
    round = game.order.round if game.order else None
    panels = {
        "order": [Row(each.name, str(each.initiative), each.up) for each in order],
        "tables": [
            Row(each.name, each.formula, action=Action.of(words.say("roll"), RollTable(id)))
            for id, each in tables.items()
        ],
    }
    return PartyView(
        round=round,
        order=order,
        counters=counters,
        tables=[Named(id, each.name) for id, each in tables.items()],
        templates=[Named(id, each.name) for id, each in game.templates.items()],
        shipped=[Named(id, each.name) for id, each in shipped(words.language).items()],
        display=Display(
            subtitle="" if round is None else words.say("round", round=round),
            scores=[Score(each.id, each.name, each.current, each.max) for each in counters],
            panels=[Panel(id, words.label(f"panel.{id}"), r) for id, r in panels.items() if r],
        ),
    )


def _places(game: Game, order: Order, sees_hidden: bool) -> list[PlaceShown]:
    return [
        PlaceShown(
            number=place.number,
            name=game.characters[place.character].name
            if place.character and not game.characters[place.character].hidden
            else place.name,
            initiative=place.initiative,
            character=place.character,
            hidden=place.hidden,
            up=place.number == order.up,
        )
        for place in order.places
        if sees_hidden or not place.hidden
    ]


def _counters(game: Game) -> list[CounterShown]:
    secrets = {path: each.seq for path, each in game.secret_parts.items()}
    return [
        CounterShown(
            id=each.id,
            name=each.name,
            current=each.value,
            max=each.limits.max,
            min=each.limits.min,
            is_clock=each.is_clock,
            secret_seq=secrets.get(f"counters.{at}"),
        )
        for at, each in enumerate(game.counters)
    ]
