"""A roll as it stands before the dice fall: its formula, and what each total would mean."""

from collections.abc import Mapping
from typing import NamedTuple

from rollbook_events import Rejection
from rollbook_events.freeform.rolls import Leaning, Rolled
from rollbook_events.freeform.sheet import Outcome, SavedRoll
from rollbook_rules import Dice
from rollbook_rules.freeform.state import Figure
from rollbook_rules.table.formula import Formula, read_formula
from rollbook_rules.table.notation import read_number
from rollbook_rules.table.steps import OPERATORS, Step, fold

_OPPOSITE: dict[Leaning, Leaning] = {"advantage": "disadvantage", "disadvantage": "advantage"}


class Band(NamedTuple):
    """An outcome, from the `least` total up to the next band's."""

    name: str
    least: int | None
    success: bool | None


class Throw(NamedTuple):
    """`roll` is the id of a saved roll. The `bands` begin with the lowest."""

    roll: str | None
    formula: Formula
    bands: list[Band]
    edge: Leaning | None
    target: int | None

    @property
    def passing(self) -> list[tuple[int | None, int | None]] | None:
        """The ranges of totals that succeed, if any total is known to succeed or to fail."""
        if self.target is not None:
            return [(None, self.target) if _rolls_under(self.bands) else (self.target, None)]
        if all(band.success is None for band in self.bands):
            return None
        ends = [None if after.least is None else after.least - 1 for after in self.bands[1:]]
        spans = zip(self.bands, [*ends, None], strict=True)
        return [(band.least, end) for band, end in spans if band.success]

    def rolled(self, figure: Figure, dice: Dice) -> Rolled:
        drawn, total = self.formula.roll(dice)
        reached = [band.name for band in self.bands if band.least is None or band.least <= total]
        passing = self.passing
        return Rolled(
            character=figure.id,
            formula=self.formula.labelled,
            dice=drawn,
            total=total,
            roll=self.roll,
            label=self.roll and figure.sheet.label(self.roll),
            readings=self.formula.readings,
            edge=self.edge,
            outcome=reached[-1] if reached else None,
            target=self.target,
            passed=None if passing is None else any(_holds(*span, total) for span in passing),
        )


def throw_of(
    saved: SavedRoll,
    numbers: Mapping[str, int],
    roll: str | None = None,
    *,
    edge: Leaning | None = None,
    modifier: int = 0,
    target: int | None = None,
) -> Throw:
    """Where low totals succeed, advantage and a bonus both bring the total down."""
    if roll and roll in numbers:
        numbers = {"this": numbers[roll], **numbers}
    bands = [_band(outcome, numbers, at) for at, outcome in enumerate(saved.outcomes)]
    bands.sort(key=lambda band: (band.least is not None, band.least))
    leaning = edge
    if _rolls_under(bands):
        leaning, modifier = edge and _OPPOSITE[edge], -modifier
    formula = read_formula(saved.formula, numbers, edge=leaning, modifier=modifier)
    if not formula.labels.of_terms:  # Terms with labels stay apart.
        formula = formula._replace(steps=fold(formula.steps, _alone, _simplified))
    return Throw(roll, formula, bands, edge, target)


def _band(outcome: Outcome, numbers: Mapping[str, int], at: int) -> Band:
    least = outcome.least
    try:
        least = read_number(least, numbers) if isinstance(least, str) else least
    except Rejection as rejection:
        raise rejection.at(f"outcomes[{at}].from") from None
    return Band(outcome.name, least, outcome.success)


def _rolls_under(bands: list[Band]) -> bool:
    return bool(bands and bands[0].success and not bands[-1].success)


def _holds(least: int | None, most: int | None, total: int) -> bool:
    return (least is None or least <= total) and (most is None or total <= most)


def _alone(term: Step) -> list[Step]:
    return [term]


def _simplified(sign: str, left: list[Step], right: list[Step]) -> list[Step]:
    """Arithmetic with no dice in it is done beforehand: `1d20+(16-10)/2+2` is `1d20+5`."""
    match left, right:
        case [int(one)], [int(other)]:
            return [OPERATORS[sign](one, other)]
        case [*dice, int(one), "+"], [int(other)] if sign in "+-":
            return _plus(dice, OPERATORS[sign](one, other))
        case _, [int(other)] if sign in "+-":
            return _plus(left, OPERATORS[sign](0, other))
    return [*left, *right, sign]


def _plus(dice: list[Step], bonus: int) -> list[Step]:
    return [*dice, bonus, "+"] if bonus else dice
