"""What a player may choose after a check. A choice lapses at the character's next check."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.yokai_senso.checks import (
    Checked,
    ChoiceOffered,
    Choose,
    PassBought,
    ResultKept,
    RollCancelled,
)
from rollbook_events.yokai_senso.vocabulary import ANSWERS
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import subject_of
from rollbook_rules.yokai_senso.saves import waive_save
from rollbook_rules.yokai_senso.state import Game, OpenChoice
from rollbook_rules.yokai_senso.troubles import new_trouble

chapter = Chapter[Game]()


@chapter.rule
def choose(game: Game, command: Choose, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    choice = next(iter(game.owed(OpenChoice, figure.id)), None)
    match ANSWERS.read(command.choice):
        case "catastrophe":
            yield from waive_save(game, figure)
        case "complication":
            if choice is None or choice.offer != "complication":
                raise against_rules(
                    "a Complication buys a pass only after a partial failure, "
                    "and before the character's next check"
                )
            yield PassBought(figure.id, game.narrative)
            yield new_trouble(figure, "complication", choice.source)
        case "cancel":
            if choice is None or choice.offer != "cancel":
                raise against_rules(
                    "only a partial success rolled safely can be cancelled, "
                    "and only before the character's next check"
                )
            yield RollCancelled(figure.id, choice.consequence)
        case "stand":
            if choice is None:
                raise against_rules("'{id}' has no choice open", id=figure.id)
            yield ResultKept(figure.id)


@chapter.effect
def choice_offered(game: Game, event: ChoiceOffered) -> None:
    game.pending.append(
        OpenChoice(
            character=event.character,
            offer=event.offer,
            source=event.source,
            consequence=event.consequence,
        )
    )


@chapter.effect
def choice_closed(game: Game, event: Checked | PassBought | RollCancelled | ResultKept) -> None:
    if isinstance(event, Checked) and event.covert:
        return  # The choice vanishing would give the check away.
    for choice in game.owed(OpenChoice, event.character):
        game.pending.remove(choice)
