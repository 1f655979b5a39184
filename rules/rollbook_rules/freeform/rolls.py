"""A character's rolls, whether they were called for or not."""

from collections.abc import Iterator
from contextlib import suppress

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.freeform.rolls import CallRoll, Roll, Rolled
from rollbook_events.freeform.sheet import SavedRoll
from rollbook_events.table.chapters.rolls import SECRET_ROLL
from rollbook_rules import Calls, Chapter, Turn, find_character
from rollbook_rules.freeform import lookup, turns
from rollbook_rules.freeform.state import Figure, Game, RollOwed
from rollbook_rules.freeform.throws import Throw, throw_of
from rollbook_rules.table.notation import mentions_dice


class _Calls(Calls[Game, RollOwed]):
    def is_ready(self, game: Game, call: RollOwed) -> bool:
        """The sheet may have lost that roll since it was called for."""
        try:
            _called(game.characters[call.character], call, Roll(call.character))
        except Rejection:
            return False
        return True


CALLS = _Calls(RollOwed, answer=lambda call, roll: Roll(call.character, roll))

chapter = Chapter[Game]()
chapter.records(Rolled)


def _meant_by(figure: Figure, word: str) -> str:
    """The id of a saved roll; or else the word itself, if it is a formula."""
    labels = lookup.labels_of(figure.sheet, figure.sheet.rolls)
    if lookup.find(word, labels) is None and (mentions_dice(word) or "@" in word):
        return word
    return lookup.read("roll", word, labels)


def _throw(figure: Figure, word: str, command: Roll, *, is_formula: bool = False) -> Throw:
    saved = None if is_formula else figure.sheet.rolls.get(word)
    return throw_of(
        saved or SavedRoll(word),
        figure.numbers,
        word if saved else None,
        edge=command.edge,
        modifier=command.modifier,
        target=command.target,
    )


def plan(game: Game, command: Roll) -> tuple[Throw, RollOwed | None]:
    """What would be rolled, and the call that it would answer."""
    figure = find_character(game, command.character)
    if command.roll and command.formula:
        raise invalid("give a saved 'roll' or a 'formula', and not both").at("formula")
    if command.roll == SECRET_ROLL:
        word = command.roll
    elif not (word := command.formula or (command.roll and _meant_by(figure, command.roll)) or ""):
        raise invalid("give a saved 'roll' or a 'formula'").at("roll")
    if (call := CALLS.owed(game, figure.id, word)) is None:
        return _throw(figure, word, command, is_formula=bool(command.formula)), None
    return _called(figure, call, command), call


def _called(figure: Figure, call: RollOwed, command: Roll) -> Throw:
    """A call's target stands. Its advantage and the roller's disadvantage cancel out."""
    edges = {command.edge, call.edge} - {None}
    terms = Roll(
        figure.id,
        edge=edges.pop() if len(edges) == 1 else None,
        modifier=command.modifier,
        target=command.target if call.target is None else call.target,
    )
    return _throw(figure, _meant_by(figure, call.roll), terms)


@chapter.rule
def roll(game: Game, command: Roll, turn: Turn) -> Iterator[Event]:
    figure = lookup.subject_of(game, command.character, turn, openly=command.openly)
    throw, call = plan(game, command)
    if command.ends_turn:
        turns.check_is_up(game, figure)
    if command.blind:
        turn.keep_blind()
    if call:
        yield CALLS.answer(call, turn)
    yield (rolled := throw.rolled(figure, turn.dice))
    is_kept = command.blind or command.secret or (call and (call.blind or call.secret))
    if not is_kept:  # A place would show everyone its total.
        yield from turns.place_by_roll(game, figure, rolled, turn, openly=command.openly)
    if command.ends_turn:
        yield turns.next_up(turns.order_of(game))


@chapter.rule
def call_roll(game: Game, command: CallRoll, turn: Turn) -> Iterator[Event]:
    def owed_by(figure: Figure) -> RollOwed:
        call = RollOwed(
            character=figure.id,
            roll=_meant_by(figure, command.roll),
            blind=command.blind,
            edge=command.edge,
            target=command.target,
        )
        try:
            _called(figure, call, Roll(figure.id))
        except Rejection as rejection:
            raise rejection.at("roll") from None
        return call

    named = dict.fromkeys(command.characters)
    calls = [owed_by(lookup.subject_of(game, id, turn)) for id in named]
    if not named:
        if not game.party:
            raise against_rules("no player has a character yet")
        for figure in game.party:
            with suppress(Rejection):
                calls.append(owed_by(figure))
    yield from CALLS.call(game, calls or [owed_by(game.party[0])], turn)
