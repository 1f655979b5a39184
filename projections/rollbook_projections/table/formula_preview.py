"""The odds of a formula, put into words."""

from collections.abc import Sequence
from fractions import Fraction

from rollbook_events import Rejection
from rollbook_projections.table.formula_odds import Odds, odds_of
from rollbook_projections.table.preview import Chance, Preview
from rollbook_projections.table.words import Words
from rollbook_rules.table.formula import Formula

_MOST_BANDS = 11
_TAIL = Fraction(1, 200)


def preview_formula(
    formula: Formula, words: Words, outcomes: Sequence[tuple[str, int | None]] = ()
) -> Preview:
    """The chance of each outcome, given by its name and its least total; or else of the totals."""
    try:
        odds = odds_of(formula)
    except Rejection:
        return Preview(text=words.say("odds_too_costly", formula=formula.notation))
    least, most, mean = min(odds.ways), max(odds.ways), round(float(odds.mean), 1)
    explodes = any(pool.explodes and not pool.selections for pool in formula.pools)
    is_open = explodes and least < most and odds.between(most, None) < _TAIL
    starts = sorted(outcomes, key=lambda each: (each[1] is not None, each[1])) or [
        ("", start) for start in _bands(odds)
    ]
    ends = [None if start is None else start - 1 for _, start in starts[1:]]
    chances = []
    for at, ((name, start), end) in enumerate(zip(starts, [*ends, None], strict=True)):
        shown = {"least": start, "most": most if end is None and not is_open else end}
        label = name or words.say("total_range", **shown)
        chances.append(Chance.of(f"band_{at}", label, odds.between(start, end)))
    span = {"least": least, "most": None if is_open else most}
    return Preview(
        text=words.say("formula_odds", formula=formula.notation, mean=f"{mean:.15g}", **span),
        chances=chances,
        facts={**span, "mean": mean},
    )


def _bands(odds: Odds) -> list[int]:
    """The least total of each of a few equal ranges. The outer ones take in the rare totals."""
    totals = sorted(odds.ways)
    if len(totals) <= _MOST_BANDS:
        return totals
    first, last = _past_the_tail(odds, totals), _past_the_tail(odds, totals[::-1])
    step = (last - first) // _MOST_BANDS + 1
    return [totals[0], *range(first + step, last + 1, step)]


def _past_the_tail(odds: Odds, totals: list[int]) -> int:
    left = int(_TAIL * sum(odds.ways.values()))
    return next(total for total in totals if (left := left - odds.ways[total]) < 0)
