"""A small game that takes every shared chapter, and has no wording of its own."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from rollbook_events import Blind, CharacterId, Command, Event, HouseRules, Id, Who, against_rules
from rollbook_projections import Display, GameSystem, Saves, View, laid_badges
from rollbook_rules import (
    BlindRolls,
    Call,
    Calls,
    Chapter,
    Character,
    Conditions,
    Edits,
    GameState,
    HeldRoll,
    Proposal,
    Rulebook,
    Settlement,
    Turn,
    admit_character,
)


class Tool(Struct, frozen=True):
    id: Id
    name: str | None = None
    bonus: int = 0


Tools = Annotated[tuple[Tool, ...], Meta(max_length=3)]


class Sheet(Struct, frozen=True):
    skills: dict[Id, int]
    tools: Tools = ()
    motto: str = ""


class Runner(Character, kw_only=True):
    sheet: Sheet
    coins: int = 0
    laid_conditions: list[str] = []


class Errand(Call, tag="roll", kw_only=True):
    prize: int = 0


class Prize(HeldRoll, tag="prize", kw_only=True):
    coins: int


class Game(GameState[HouseRules, Runner, Errand | Prize | Proposal]):
    pass


class Hire(Command, tag="errands.hire", frozen=True):
    who: ClassVar[Who] = Who.PLAYER
    runner: Id
    name: str
    skills: dict[Id, int]
    player: Id | None = None
    tools: Tools = ()
    motto: str = ""


class Send(Command, tag="errands.send", frozen=True):
    runners: tuple[CharacterId, ...]
    skill: str
    prize: int = 1
    blind: Blind = False


class Run(Command, tag="errands.run", frozen=True):
    who: ClassVar[Who] = Who.OWNER
    runner: CharacterId
    skill: str
    blind: Blind = False

    def subject(self):
        return self.runner


class Hired(Event, tag="errands.hired", frozen=True):
    runner: str
    name: str
    player: str | None
    sheet: Sheet


class Ran(Event, tag="errands.ran", frozen=True):
    runner: str
    skill: str
    face: int


class Paid(Event, tag="errands.paid", frozen=True):
    runner: str
    coins: int


class Errands(Calls):
    def is_ready(self, game, call):
        return call.roll in game.characters[call.character].sheet.skills


CALLS = Errands(Errand, lambda call, roll: Run(call.character, roll))
BLIND = BlindRolls("errands", Prize, lambda game, held, turn: [Paid(held.character, held.coins)])
EDITS = Edits("errands", Sheet, words=["motto"], noun="runner")
chapter = Chapter[Game]()
chapter.records(Ran)


@chapter.rule
def hire(game: Game, command: Hire, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.runner, command.player, turn)
    if player is None:
        turn.keep_secret()
    sheet = Sheet(command.skills, command.tools, command.motto)
    yield Hired(command.runner, command.name, player, sheet)


@chapter.rule
def send(game: Game, command: Send, turn: Turn) -> Iterator[Event]:
    errand = Errand(character="", roll=command.skill, prize=command.prize, blind=command.blind)
    calls = [structs.replace(errand, character=each) for each in command.runners]
    yield from CALLS.call(game, calls, turn)


@chapter.rule
def run(game: Game, command: Run, turn: Turn) -> Iterator[Event]:
    call = CALLS.owed(game, command.runner, command.skill)
    skill = call.roll if call else command.skill
    if skill not in game.characters[command.runner].sheet.skills:
        raise against_rules("no such skill")
    if "Asleep" in game.characters[command.runner].laid_conditions:
        raise against_rules("asleep")
    if call:
        yield CALLS.answer(call, turn)
    yield (ran := Ran(command.runner, skill, turn.dice.roll(6)))
    if call:
        coins = call.prize if ran.face > 3 else 0
        held = Prize(character=command.runner, coins=coins)
        yield BLIND.hold(held) if call.blind else Paid(command.runner, coins)


@chapter.effect
def hired(game: Game, event: Hired) -> None:
    game.characters[event.runner] = Runner(
        id=event.runner,
        name=event.name,
        player=event.player,
        hidden=event.player is None,
        sheet=event.sheet,
    )


@chapter.effect
def paid(game: Game, event: Paid) -> None:
    game.characters[event.runner].coins += event.coins


SHARED = Chapter(CALLS, BLIND, EDITS, Settlement("errands"), Conditions("errands"))
CHAPTERS = [SHARED, chapter]

ERRANDS = GameSystem(
    title="Errands",
    rulebook=Rulebook(
        game="errands", revision=1, state=Game, house_rules=HouseRules, chapters=CHAPTERS
    ),
    wording=files("harness") / "no-wording",
    character=lambda game, runner, words: View(
        display=Display(badges=laid_badges(runner.laid_conditions))
    ),
    company=lambda game, words, sees_hidden: View(display=Display()),
    saves=Saves.of(Hire),
)
