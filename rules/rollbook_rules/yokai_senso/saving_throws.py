"""Saves: a die at or below an attribute, on its own or against a Catastrophe."""

from collections.abc import Iterator
from fractions import Fraction

from rollbook_events import Event, against_rules
from rollbook_events.table.events import DieRolled
from rollbook_events.yokai_senso.burdens import TroubleGained
from rollbook_events.yokai_senso.checks import Save, Saved, SaveDemanded, SaveWaived
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.lookup import find_attribute, subject_of
from rollbook_rules.yokai_senso.numbers import APART, trouble_numbers
from rollbook_rules.yokai_senso.state import Figure, Game, SaveOwed
from rollbook_rules.yokai_senso.trial import Trial

chapter = Chapter[Game]()


def dice_in_save(figure: Figure, attribute: str) -> int:
    return 2 if figure.is_hindered(attribute) else 1


def chance_to_save(game: Game, figure: Figure, attribute: str) -> Fraction:
    target, sides = figure.sheet.attributes[attribute], game.house_rules.save_die
    return chance_at_most(target, sides, dice_in_save(figure, attribute))


def chance_at_most(target: int, sides: int, dice: int) -> Fraction:
    return Fraction(min(target, sides), sides) ** dice


@chapter.rule
def save(game: Game, command: Save, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    attribute = find_attribute(figure.sheet, command.attribute)
    owed = None if command.unrelated else _find_owed(game, figure, command.owed, turn, attribute)
    is_blind = (command.blind and not figure.hidden) or bool(owed and owed.covert_trouble)
    if is_blind or command.blind:
        turn.keep_blind()
    number = _catastrophe_number(figure, owed, turn, covert=is_blind)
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
        blind=is_blind and not (owed and owed.covert_trouble),
        debt=command.owed if owed else None,
    )
    if owed and worst > target:
        yield TroubleGained(figure.id, number, "catastrophe", owed.source, is_blind)


def demand_save(trial: Trial, source: str | None) -> SaveDemanded:
    sheet = trial.figure.sheet
    attributes = tuple(dict.fromkeys(sheet.actions[trial.attempt.action]))
    if trial.rules.catastrophe_save != "either":
        grades = [sheet.attributes[each] for each in attributes]
        grade = max(grades) if trial.rules.catastrophe_save == "higher" else min(grades)
        attributes = tuple(each for each in attributes if sheet.attributes[each] == grade)
    labels = tuple(map(sheet.label, attributes))
    return SaveDemanded(trial.figure.id, attributes, labels, source, trial.blind)


def waive_save(game: Game, figure: Figure, number: int | None, turn: Turn) -> Iterator[Event]:
    owed = _find_owed(game, figure, number, turn)
    if owed is None:
        raise against_rules("{name} owes no save against a Catastrophe", name=figure.name)
    if owed.covert_trouble:
        turn.keep_blind()
    yield SaveWaived(figure.id, number)
    trouble = _catastrophe_number(figure, owed, turn, covert=bool(owed.covert_trouble))
    yield TroubleGained(figure.id, trouble, "catastrophe", owed.source, bool(owed.covert_trouble))


def _catastrophe_number(figure: Figure, owed: SaveOwed | None, turn: Turn, *, covert: bool) -> int:
    if owed and owed.covert_trouble and not turn.corrected(APART):
        return owed.covert_trouble
    return next(trouble_numbers(figure, turn, covert=covert))


def _find_owed(
    game: Game, figure: Figure, number: int | None, turn: Turn, attribute: str | None = None
) -> SaveOwed | None:
    """What a blind check left is, to a player, as if it were not there."""
    owed = _owed(game, figure.id, number, attribute)
    if number is not None and (owed is None or (owed.covert_trouble and not turn.by_game_master)):
        raise against_rules("{name} owes no such save", name=figure.name)
    return owed


def _owed(
    game: Game, character: str, number: int | None, attribute: str | None = None
) -> SaveOwed | None:
    """The save with that number, or else the oldest that the player knows of."""
    for owed in game.owed(SaveOwed, character):
        is_meant = owed.number == number if number else not owed.covert_trouble
        if is_meant and attribute in (None, *owed.attributes):
            return owed
    return None


@chapter.effect
def save_demanded(game: Game, event: SaveDemanded) -> None:
    figure = game.characters[event.character]
    game.pending.append(
        SaveOwed(
            character=figure.id,
            number=figure.last_check,
            attributes=event.attributes,
            source=event.source,
            covert_trouble=figure.last_trouble if event.blind else None,
        )
    )


@chapter.effect
def saved(game: Game, event: Saved) -> None:
    if event.owed and (owed := _owed(game, event.character, event.debt, event.attribute)):
        game.pending.remove(owed)


@chapter.effect
def save_waived(game: Game, event: SaveWaived) -> None:
    if owed := _owed(game, event.character, event.debt):
        game.pending.remove(owed)
