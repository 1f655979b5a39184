"""The least of games, for testing the table without a real one: each character keeps a tally."""

from collections.abc import Iterator
from importlib.resources import files
from typing import ClassVar

from msgspec import field

from rollbook_events import Command, Event, HouseRules, Id, Who, against_rules
from rollbook_projections import Display, GameSystem, Score, View
from rollbook_rules import Chapter, Character, Debt, GameState, Rulebook, Turn, admit_character


class Rules(HouseRules, frozen=True):
    sides: dict[str, int] = field(default_factory=lambda: {"small": 6, "large": 12})


class Counter(Character):
    tally: int = 0


class Game(GameState[Rules, Counter, Debt]):
    pass


class Join(Command, tag="tally.join", frozen=True):
    who: ClassVar[Who] = Who.PLAYER
    character: Id
    player: Id | None = None
    hidden: bool = False


class Throw(Command, tag="tally.throw", frozen=True):
    """Add a large die, and a small one after a 12. `then_refuse` plays a badly written rule."""

    who: ClassVar[Who] = Who.OWNER
    character: Id
    then_refuse: bool = False

    def subject(self):
        return self.character


class Joined(Event, tag="tally.joined", frozen=True):
    character: str
    player: str | None
    hidden: bool


class Added(Event, tag="tally.added", frozen=True):
    character: str
    points: int


chapter = Chapter[Game]()


@chapter.rule
def join(game: Game, command: Join, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.character, command.player, turn)
    if command.hidden:
        turn.keep_secret()
    yield Joined(command.character, player, command.hidden)


@chapter.rule
def throw(game: Game, command: Throw, turn: Turn) -> Iterator[Event]:
    face = turn.dice.roll(game.house_rules.sides["large"])
    yield Added(command.character, face)
    if face == 12:
        yield Added(command.character, turn.dice.roll(game.house_rules.sides["small"]))
    if command.then_refuse:
        raise against_rules("too late")


@chapter.effect
def joined(game: Game, event: Joined) -> None:
    game.characters[event.character] = Counter(
        id=event.character, name=event.character.title(), player=event.player, hidden=event.hidden
    )


@chapter.effect
def added(game: Game, event: Added) -> None:
    game.characters[event.character].tally += event.points


def rulebook(revision=1, upgrades=None):
    return Rulebook(
        game="tally",
        revision=revision,
        state=Game,
        house_rules=Rules,
        chapters=[chapter],
        upgrades=upgrades,
    )


TALLY = GameSystem(
    title="Tally",
    rulebook=rulebook(),
    wording=files("harness") / "no-wording",
    character=lambda game, counter, words: View(
        display=Display(scores=[Score("tally", "Tally", counter.tally)])
    ),
    company=lambda game, words, sees_hidden: View(display=Display()),
)
