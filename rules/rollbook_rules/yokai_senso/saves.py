"""Saves: a die at or below an attribute, on its own or against a Catastrophe."""

from collections.abc import Iterator
from fractions import Fraction

from rollbook_events import Event, against_rules
from rollbook_events.table.events import DieRolled
from rollbook_events.yokai_senso.checks import Save, Saved, SaveDemanded, SaveWaived
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import find_attribute, subject_of
from rollbook_rules.yokai_senso.state import Figure, Game, SaveOwed
from rollbook_rules.yokai_senso.trial import Trial
from rollbook_rules.yokai_senso.troubles import new_trouble

chapter = Chapter[Game]()


def dice_in_save(figure: Figure, attribute: str) -> int:
    return 2 if figure.is_hindered(attribute) else 1


def chance_to_save(game: Game, figure: Figure, attribute: str) -> Fraction:
    sides = game.house_rules.save_die
    one_die = Fraction(min(figure.sheet.attributes[attribute], sides), sides)
    return one_die ** dice_in_save(figure, attribute)


@chapter.rule
def save(game: Game, command: Save, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    attribute = find_attribute(figure.sheet, command.attribute)
    owed = None if command.unrelated else _oldest_owed(game, figure.id, attribute)
    sides, target = game.house_rules.save_die, figure.sheet.attributes[attribute]
    faces = turn.dice.roll_many(dice_in_save(figure, attribute), sides)
    worst = max(faces)
    yield Saved(
        character=figure.id,
        attribute=attribute,
        label=figure.sheet.label(attribute),
        dice=[DieRolled(sides, face, at != faces.index(worst)) for at, face in enumerate(faces)],
        total=worst,
        target=target,
        passed=worst <= target,
        hindered=figure.is_hindered(attribute),
        catastrophe=owed is not None and worst > target,
        owed=owed is not None,
        narrative=game.narrative,
    )
    if owed and worst > target:
        yield new_trouble(figure, "catastrophe", owed.source)


def demand_save(trial: Trial, source: str | None) -> SaveDemanded:
    sheet = trial.figure.sheet
    attributes = tuple(dict.fromkeys(sheet.actions[trial.attempt.action]))
    if trial.rules.catastrophe_save != "either":
        grades = [sheet.attributes[each] for each in attributes]
        grade = max(grades) if trial.rules.catastrophe_save == "higher" else min(grades)
        attributes = tuple(each for each in attributes if sheet.attributes[each] == grade)
    return SaveDemanded(trial.figure.id, attributes, tuple(map(sheet.label, attributes)), source)


def waive_save(game: Game, figure: Figure) -> Iterator[Event]:
    owed = game.owed(SaveOwed, figure.id)
    if not owed:
        raise against_rules("'{id}' owes no save against a Catastrophe", id=figure.id)
    yield SaveWaived(figure.id)
    yield new_trouble(figure, "catastrophe", owed[0].source)


def _oldest_owed(game: Game, character: str, attribute: str) -> SaveOwed | None:
    return next(
        (owed for owed in game.owed(SaveOwed, character) if attribute in owed.attributes), None
    )


@chapter.effect
def save_demanded(game: Game, event: SaveDemanded) -> None:
    game.pending.append(
        SaveOwed(character=event.character, attributes=event.attributes, source=event.source)
    )


@chapter.effect
def saved(game: Game, event: Saved) -> None:
    if event.owed and (owed := _oldest_owed(game, event.character, event.attribute)):
        game.pending.remove(owed)


@chapter.effect
def save_waived(game: Game, event: SaveWaived) -> None:
    game.pending.remove(game.owed(SaveOwed, event.character)[0])
