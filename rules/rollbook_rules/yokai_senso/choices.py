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
from rollbook_rules.yokai_senso.saving_throws import waive_save
from rollbook_rules.yokai_senso.state import Game, OpenChoice
from rollbook_rules.yokai_senso.troubles import new_trouble

chapter = Chapter[Game]()


@chapter.rule
def choose(game: Game, command: Choose, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    answer, choices = ANSWERS.read(command.choice), game.owed(OpenChoice, figure.id)
    named = (each for each in choices if command.owed in (None, each.number))
    choice = next((each for each in named if answer in ("stand", each.offer)), None)
    debt = choice.number if choice and choice.number != figure.last_check else None
    match answer:
        case "catastrophe":
            yield from waive_save(game, figure, command.owed, turn)
        case "complication":
            if choice is None:
                raise against_rules(
                    "a Complication buys a pass only after a partial failure, "
                    "and before the character's next check"
                )
            yield PassBought(figure.id, game.narrative, debt)
            yield new_trouble(figure, "complication", choice.source, turn)
        case "cancel":
            if choice is None:
                raise against_rules(
                    "only a partial success rolled safely can be cancelled, "
                    "and only before the character's next check"
                )
            yield RollCancelled(figure.id, choice.consequence, debt)
        case "stand":
            if choice is None:
                raise against_rules("{name} has no choice open", name=figure.name)
            yield ResultKept(figure.id, debt)


@chapter.effect
def choice_offered(game: Game, event: ChoiceOffered) -> None:
    game.pending.append(
        OpenChoice(
            character=event.character,
            number=game.characters[event.character].last_check,
            offer=event.offer,
            source=event.source,
            consequence=event.consequence,
        )
    )


@chapter.effect
def choice_made(game: Game, event: PassBought | RollCancelled | ResultKept) -> None:
    number = event.debt or game.characters[event.character].last_check
    choices = game.owed(OpenChoice, event.character)
    game.pending.remove(next(each for each in choices if each.number == number))


@chapter.effect
def choices_lapsed(game: Game, event: Checked) -> None:
    # A choice that vanished would give a covert check away.
    if not (event.covert or event.by_itself):
        for choice in game.owed(OpenChoice, event.character):
            game.pending.remove(choice)
