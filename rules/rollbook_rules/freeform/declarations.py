"""Whose move it is, what is played for a silent player, and what may be declared ahead."""

from collections.abc import Iterator

from rollbook_events import Command, against_rules
from rollbook_events.freeform.rolls import Roll
from rollbook_events.freeform.turns import EndTurn, RollInitiative
from rollbook_rules.freeform.rolls import plan
from rollbook_rules.freeform.state import Game
from rollbook_rules.table.turn_order import Move, Owed, TurnOrder


def moves(game: Game) -> Iterator[Move]:
    """A move with no character is the game master's."""
    if not (order := game.order):
        return
    yield from (Move("initiative", id) for id in order.awaited)
    if place := order.current:
        figure = game.characters.get(place.character or "")
        is_played = figure and not (figure.hidden or place.hidden)
        yield Move("turn", place.character if is_played else None, f"{order.round} {place.number}")
    elif not order.awaited:
        yield Move("first_turn")


def defaults(game: Game, owed: Owed) -> Iterator[Command]:
    """After a whole round that nobody attended, the turn waits: an idle table would never stop."""
    if not (isinstance(owed, Move) and owed.character and game.order):
        return
    if owed.kind == "initiative":
        yield RollInitiative(owed.character)
    elif game.order.unattended < len(game.order.places):
        yield EndTurn(owed.character)


def next_turn(game: Game, character: str) -> int | None:
    order = game.order
    place = order and order.place_of(character)
    if not (order and place) or place.hidden or game.characters[character].hidden:
        return None
    if order.current is None:
        return order.round + 1
    return order.round + (order.places.index(place) < order.places.index(order.current))


def target_of(game: Game, command: Command) -> None:
    if isinstance(command, Roll):
        plan(game, command)
    elif not isinstance(command, EndTurn):
        raise against_rules("only a roll or the end of a turn can be declared").at("command.type")


TURN_ORDER = TurnOrder[Game](
    moves=moves,
    round=lambda game: game.order.round if game.order else None,
    next_turn=next_turn,
    is_up=lambda game, character: bool(game.order and game.order.is_up(character)),
    target_of=target_of,
    is_minor=lambda debt: False,
)
