"""A game that never asks about secrets keeps them all the same."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import pytest
from msgspec import Struct

from harness.table import Table
from harness.tally import TALLY, Counter, Join, Rules
from harness.tally import chapter as tally
from rollbook_events import Command, Event, Id, Who, against_rules
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_projections import Display, Pending, View
from rollbook_projections.table.projection import Entry, Row, projection
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.row_maker import RowMaker
from rollbook_rules import Chapter, Debt, GameState, Rulebook, Turn


class Runner(Struct):
    id: str
    gear: list[str] = []


class Chase(Struct):
    quarry: str
    runners: list[Runner] = []
    names: tuple[str, ...] = ()
    leads: dict[str, int] = {}


class Game(GameState[Rules, Counter, Debt]):
    no_parts_in = ("library",)

    chase: Chase | None = None
    clocks: dict[str, Runner] = {}
    rumours: set[str] = set()
    library: list[str] = []


class Seen(Row):
    names: str


class Add(Command, tag="tally.join_in", frozen=True):
    name: str


class Added(Event, tag="tally.joined_in", frozen=True):
    name: str


class Begin(Command, tag="tally.begin", frozen=True):
    quarry: str
    character: Id


class Run(Command, tag="tally.run", frozen=True):
    who: ClassVar[Who] = Who.OWNER
    character: Id

    def subject(self):
        return self.character


class Begun(Event, tag="tally.begun", frozen=True):
    quarry: str
    character: str


class Ran(Event, tag="tally.ran", frozen=True):
    quarry: str
    face: int


chapter = Chapter[Game]()


@chapter.rule
def begin(game: Game, command: Begin, turn: Turn) -> Iterator[Event]:
    yield Begun(command.quarry, command.character)


@chapter.rule
def run(game: Game, command: Run, turn: Turn) -> Iterator[Event]:
    if game.chase is None:
        raise against_rules("there is no chase")
    if not game.owed(Debt, command.character):
        raise against_rules("someone else is after {quarry}", quarry=game.chase.quarry)
    yield Ran(game.chase.quarry, turn.dice.roll(6))


@chapter.effect
def begun(game: Game, event: Begun) -> None:
    game.chase = Chase(event.quarry)
    game.pending.append(Debt(character=event.character))


@chapter.rule
def add(game: Game, command: Add, turn: Turn) -> Iterator[Event]:
    if command.name == "ghost":
        turn.keep_secret()
    yield Added(command.name)


@chapter.effect
def added(game: Game, event: Added) -> None:
    chase, name = game.chase, event.name
    chase.runners = [Runner(name), *(Runner(r.id, [*r.gear, name]) for r in chase.runners)]
    chase.names += (name,)
    chase.leads = {each: lead + 1 for each, lead in chase.leads.items()} | {name: 0}
    game.clocks[name] = Runner(name)
    game.rumours.add(name)
    game.library.append(name)


@chapter.effect
def ran(game: Game, event: Ran) -> None:
    game.pending.pop()


CHASES = replace(
    TALLY,
    rulebook=Rulebook(
        game="tally", revision=1, state=Game, house_rules=Rules, chapters=[tally, chapter]
    ),
    company=lambda game, words, sees_hidden: View(display=Display(subtitle=str(game.chase))),
    pending=lambda game, words: [Pending(kind="run", text="Run!") for _ in game.pending],
)


@pytest.mark.parametrize("how", [{"scene": "alley"}, {"secret": True, "to": ["ana"]}])
def test_what_begins_in_secret_is_shown_answered_and_refused_as_a_secret(how):
    table = Table(CHASES)
    table.given(Join("pip", "ana"), Join("tom", "ben"), OpenScene("alley", "Alley", ("ana",)))
    table.when(Begin("the spy", "pip"), **how)
    seen = {each: str(table.company(by=each)) for each in ("ana", "ben")}
    assert [("spy" in text, "Run!" in text) for text in seen.values()] == [(1, 1), (0, 0)]
    assert table.refuses(Run("tom"), by="ben") == "there is no chase"
    table.when(Run("pip"), by="ana")
    assert table.audience == ["ana"]
    assert table.state(table.replayed()) == table.state()


def test_what_is_added_in_secret_to_something_public_is_secret_at_any_depth():
    def known_to(member):
        return Roster.of(table.campaign).known_to(Reader(member), table.campaign).game

    table = Table(CHASES)
    table.given(Join("pip", "ana"), Begin("the thief", "pip"), Add("fox"), Add("ghost"))
    table.when(Add("dr. spy"), secret=True, to=["ana"])
    table.given(Add("owl"), Add("hare"), Undo("no hare"))
    for member, names in {"ben": ["fox", "owl"], "ana": ["fox", "dr. spy", "owl"]}.items():
        game = known_to(member)
        runners = [Runner(name, names[at + 1 :]) for at, name in enumerate(names)]
        assert game.chase.runners == runners[::-1]
        assert list(game.chase.names) == list(game.chase.leads) == list(game.clocks) == names
        assert game.rumours == set(names)
        assert len(game.library) == 4
    assert "chase.runners.1" in known_to("ana").secret_parts
    assert "chase.runners.2" not in known_to("ana").secret_parts
    assert table.replayed().game == table.game


def test_a_row_holds_no_secret_but_its_own_entrys_since_that_may_be_revealed():
    @projection("runners", version=1)
    def runners(entry: Entry, game: Game) -> Iterator[Seen]:
        yield Seen(" ".join(game.clocks))

    table = Table(CHASES)
    table.given(Join("pip", "ana"), Begin("the thief", "pip"), Add("fox"), Add("ghost"))
    table.when(Add("spy"), secret=True)
    record = table.rulebooks.read("tally", table.log[-1])
    rows = RowMaker(table.games, table.campaign).rows(runners, record, None, erased=False)
    assert rows == [Seen("fox spy")]
