"""The state of the game, the rules that decide commands, and the effects of their events."""

from collections.abc import Iterator

from rollbook_events import Command, Event, against_rules
from rollbook_lantern.vocabulary import (
    Delve,
    Delved,
    Enter,
    Entered,
    GoHome,
    LanternRules,
    Sheet,
    WentHome,
)
from rollbook_rules import Chapter, Character, Debt, GameState, Proposal, Turn, admit_character

SIDES = 6


class Delver(Character, kw_only=True):
    sheet: Sheet
    carried: int = 0
    banked: int = 0


class PressOn(Debt, tag="press_on"):
    """A delver below ground must choose between going deeper and going home."""


class Game(GameState[LanternRules, Delver, PressOn | Proposal]):
    pass


chapter = Chapter[Game]()


@chapter.rule
def enter(game: Game, command: Enter, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.character, command.player, turn)
    sheet = Sheet(command.pick, command.motto)
    yield Entered(command.character, command.name, player, sheet, command.banked)


@chapter.rule
def delve(game: Game, command: Delve, turn: Turn) -> Iterator[Event]:
    delver = game.characters[command.character]
    face = turn.dice.roll(SIDES)
    lit = face > game.house_rules.draught
    carried = delver.carried + face + delver.sheet.pick if lit else 0
    yield Delved(delver.id, face, lit, carried)


@chapter.rule
def go_home(game: Game, command: GoHome, turn: Turn) -> Iterator[Event]:
    delver = game.characters[command.character]
    if not game.owed(PressOn, delver.id):
        raise against_rules("{name} is already at home", name=delver.name)
    yield WentHome(delver.id, delver.carried)


def defaults(game: Game, debt: PressOn) -> Iterator[Command]:
    """A delver whose player says nothing goes home with what they have."""
    if debt.character:
        yield GoHome(debt.character)


@chapter.effect
def entered(game: Game, event: Entered) -> None:
    delver = Delver(id=event.character, name=event.name, player=event.player, sheet=event.sheet)
    delver.banked = event.banked
    game.characters[delver.id] = delver


@chapter.effect
def choice_made(game: Game, event: Delved | WentHome) -> None:
    game.forget(game.owed(PressOn, event.character))


@chapter.effect
def delved(game: Game, event: Delved) -> None:
    game.characters[event.character].carried = event.carried
    if event.lit:
        game.pending.append(PressOn(character=event.character))


@chapter.effect
def went_home(game: Game, event: WentHome) -> None:
    delver = game.characters[event.character]
    delver.banked += event.coins
    delver.carried = 0
