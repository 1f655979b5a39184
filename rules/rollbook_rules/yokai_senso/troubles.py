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
from rollbook_events.yokai_senso.checks import RollCancelled
from rollbook_events.yokai_senso.vocabulary import TroubleKind
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import subject_of
from rollbook_rules.yokai_senso.state import Figure, Game, Trouble

chapter = Chapter[Game]()


def new_trouble(
    figure: Figure, kind: TroubleKind, source: str | None, *, covert: bool = False
) -> TroubleGained:
    return TroubleGained(figure.id, figure.last_trouble + 1, kind, source, covert)


@chapter.rule
def describe_trouble(game: Game, command: DescribeTrouble, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    unworded = [each for each in figure.troubles if each.text is None]
    if command.number is None and not unworded:
        raise against_rules("'{id}' has no trouble waiting for words", id=figure.id)
    trouble = unworded[-1] if command.number is None else _find(figure, command.number)
    covert = command.secret and not figure.hidden
    yield TroubleDescribed(figure.id, trouble.number, trouble.kind, command.text, covert)


@chapter.rule
def clear_trouble(game: Game, command: ClearTrouble, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    if command.number is not None and command.all:
        raise invalid("give '{one}' or '{other}', not both", one="number", other="all")
    cleared = figure.troubles if command.number is None else [_find(figure, command.number)]
    if len(cleared) > 1 and not command.all:
        raise invalid("'{id}' has several troubles: give 'number', or 'all'", id=figure.id)
    if any(each.covert for each in cleared):
        turn.keep_secret()
    yield TroublesCleared(figure.id, [each.number for each in cleared])


def _find(figure: Figure, number: int) -> Trouble:
    for trouble in figure.troubles:
        if trouble.number == number:
            return trouble
    raise not_found("'{id}' has no trouble number {number}", id=figure.id, number=number)


@chapter.effect
def trouble_gained(game: Game, event: TroubleGained) -> None:
    figure = game.characters[event.character]
    figure.troubles.append(Trouble(event.number, event.kind, event.source, event.covert))
    figure.last_trouble = event.number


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
