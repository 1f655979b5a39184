"""The exact odds of a pool of dice."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from rollbook_events.one_ring.terms import Outcome
from rollbook_rules.one_ring.dice import DEGREES, Pool, feat_value, succeeds, success_value


class Fall(NamedTuple):
    """One way for the dice to fall, as far as the rules can tell. `feat` is a value, not a face."""

    feat: int
    outcome: Outcome


class Odds:
    """`bonus` is added to every total, as Hope would be."""

    def __init__(self, pool: Pool, bonus: int = 0) -> None:
        self._ways: Counter[Fall] = Counter()
        for feat, feat_ways in _feat_values(pool).items():
            for (pips, sixes), ways in _success_dice(pool.dice, pool.weary).items():
                passed = succeeds(feat, feat + pips + pool.modifier + bonus, pool.tn)
                self._ways[Fall(feat, DEGREES[sixes] if passed else "failure")] += feat_ways * ways

    def of(self, happens: Callable[[Fall], bool]) -> Fraction:
        ways = sum(ways for fall, ways in self._ways.items() if happens(fall))
        return Fraction(ways, self._ways.total())

    def of_outcome(self, outcome: Outcome) -> Fraction:
        return self.of(lambda fall: fall.outcome == outcome)


def _feat_values(pool: Pool) -> Counter[int]:
    values = [feat_value(face, adversary=pool.adversary) for face in range(1, 13)]
    if pool.keep is None:
        return Counter(values)
    return Counter(map(max if pool.keep == "better" else min, product(values, repeat=2)))


@cache
def _success_dice(count: int, weary: bool) -> Counter[tuple[int, int]]:
    """The ways to each sum, with no six, one, or more."""
    if count == 0:
        return Counter({(0, 0): 1})
    falls: Counter[tuple[int, int]] = Counter()
    for (pips, sixes), ways in _success_dice(count - 1, weary).items():
        for face in range(1, 7):
            falls[pips + success_value(face, weary=weary), min(sixes + (face == 6), 2)] += ways
    return falls
