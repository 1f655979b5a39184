"""Telling each player when it is their turn, and what they may declare before it."""

from rollbook_events.freeform.rolls import Roll
from rollbook_events.freeform.turns import EndTurn, NextTurn, RollInitiative
from rollbook_projections import Action, Pending, Words, buttons
from rollbook_projections.freeform.character import in_order
from rollbook_rules.freeform.declarations import moves
from rollbook_rules.freeform.state import Figure, Game
from rollbook_rules.freeform.turns import initiative_id, order_of
from rollbook_rules.table.turn_order import Move


def pending(game: Game, words: Words) -> list[Pending]:
    return [_card(game, move, words).about(move) for move in moves(game)]


def _card(game: Game, move: Move, words: Words) -> Pending:
    id, place = move.character, order_of(game).current
    if id and move.kind == "initiative":
        text = words.say("owes_initiative", character=id)
        answers = buttons(words, roll_initiative=RollInitiative(id))
    elif id:
        text = words.say("turn_of", label=words.name(id))
        answers = buttons(words, end_turn=EndTurn(id))
    elif place:
        text = words.say("turn_of", label=None if place.hidden else place.name)
        answers = buttons(words, next_turn=NextTurn())
    else:
        text = words.say("order_is_ready")
        answers = buttons(words, first_turn=NextTurn()) if order_of(game).places else []
    return Pending(kind=move.kind, text=text, character=id, answers=answers)


def declarable(game: Game, figure: Figure, words: Words) -> list[Action]:
    initiative = initiative_id(figure)
    rolls = [
        Action.of(figure.sheet.label(id), Roll(figure.id, id, ends_turn=True))
        for id in in_order(figure.sheet, "rolls", words)
        if id != initiative
    ]
    return [*rolls, *buttons(words, pass_turn=EndTurn(figure.id))]
