"""Consequences, Complications and Catastrophes, kept for the game master to word and to clear."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules, invalid, not_found
from rollbook_events.yokai_senso.burdens import (
    ClearTrouble,
    DescribeTrouble,
    TroubleDescribed,
    TroubleGained,
    TroublesCleared,
)
from rollbook_events.yokai_senso.checks import Checked, RollCancelled, Saved
from rollbook_events.yokai_senso.vocabulary import TroubleKind
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import subject_of
from rollbook_rules.yokai_senso.numbers import SECRET_NUMBERS_FROM, trouble_numbers
from rollbook_rules.yokai_senso.state import Figure, Game, Trouble

MOST_TROUBLES_OF_A_ROLL = 2

chapter = Chapter[Game]()


def new_trouble(figure: Figure, kind: TroubleKind, source: str | None, turn: Turn) -> TroubleGained:
    return TroubleGained(figure.id, next(trouble_numbers(figure, turn)), kind, source)


@chapter.rule
def describe_trouble(game: Game, command: DescribeTrouble, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    unworded = [each for each in figure.troubles if each.text is None]
    if command.number is None and not unworded:
        raise against_rules("{name} has no trouble waiting for words", name=figure.name)
    trouble = unworded[-1] if command.number is None else _find(figure, command.number)
    covert = (command.secret or bool(turn.scene_audience)) and not figure.hidden
    yield TroubleDescribed(figure.id, trouble.number, trouble.kind, command.text, covert)


@chapter.rule
def clear_trouble(game: Game, command: ClearTrouble, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    if command.number is not None and command.all:
        raise invalid(
            "give '{field}' or '{other_field}', not both", field="number", other_field="all"
        )
    cleared = figure.troubles if command.number is None else [_find(figure, command.number)]
    if len(cleared) > 1 and not command.all:
        raise invalid("{name} has several troubles: give 'number', or 'all'", name=figure.name)
    if any(each.covert for each in cleared):
        turn.keep_secret()
    if len(cleared) == 1 and turn.corrected("cleared_troubles_are_named"):
        [only] = cleared
        text = None if only.covert_text and not only.covert else only.text
        yield TroublesCleared(figure.id, [only.number], only.kind, text)
    else:
        yield TroublesCleared(figure.id, [each.number for each in cleared])


def _find(figure: Figure, number: int) -> Trouble:
    for trouble in reversed(figure.troubles):
        if trouble.number == number:
            return trouble
    raise not_found("{name} has no trouble number {number}", name=figure.name, number=number)


@chapter.effect
def trouble_gained(game: Game, event: TroubleGained) -> None:
    figure = game.characters[event.character]
    figure.troubles.append(Trouble(event.number, event.kind, event.source, event.covert))
    figure.last_trouble = max(figure.last_trouble, event.number)
    if not event.covert or event.number < SECRET_NUMBERS_FROM:
        figure.last_counted_trouble = max(figure.last_counted_trouble, event.number)


@chapter.effect
def numbers_set_aside(game: Game, event: Checked | Saved) -> None:
    """In revision 2, a blind roll takes the same count of numbers whatever it brings."""
    if event.blind:
        game.characters[event.character].last_trouble += MOST_TROUBLES_OF_A_ROLL


@chapter.effect
def trouble_described(game: Game, event: TroubleDescribed) -> None:
    trouble = _find(game.characters[event.character], event.number)
    trouble.text, trouble.covert_text = event.text, event.covert
    trouble.covert = trouble.covert and event.covert


@chapter.effect
def troubles_gone(game: Game, event: TroublesCleared | RollCancelled) -> None:
    gone = set(event.numbers) if isinstance(event, TroublesCleared) else {event.consequence}
    figure = game.characters[event.character]
    figure.troubles = [each for each in figure.troubles if each.number not in gone]
