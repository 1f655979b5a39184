"""The exact odds of a pool of dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rollbook_events.ring.dice import Outcome
from rollbook_projections import Chance, Preview, Words
from rollbook_rules.ring.dice import DEGREES, Pool, feat_value, passes, success_value


class Fall(NamedTuple):
    """One way for the dice to fall, as far as the rules can tell. `feat` is a value, not a face."""

    feat: int
    outcome: Outcome


class Odds:
    """`bonus` is added to every total, as the first edition's Hope would be."""

    def __init__(self, pool: Pool, bonus: int = 0) -> None:
        self._ways: Counter[Fall] = Counter()
        feats = _feat_values(pool)
        for degree, by_pips in zip(DEGREES, _success_dice(pool.dice, pool.weary), strict=True):
            for feat, feat_ways in feats.items():
                added = feat + pool.modifier + bonus
                passing = sum(
                    n for pips, n in by_pips.items() if pool.is_passed_by(feat, pips + added)
                )
                self._ways[Fall(feat, degree)] += feat_ways * passing
                self._ways[Fall(feat, "failure")] += feat_ways * (by_pips.total() - passing)

    def of(self, happens: Callable[[Fall], bool]) -> Fraction:
        ways = sum(ways for fall, ways in self._ways.items() if happens(fall))
        return Fraction(ways, self._ways.total())

    def of_outcome(self, outcome: Outcome) -> Fraction:
        return self.of(lambda fall: fall.outcome == outcome)


@lru_cache(1024)
def chance_to_pass(pool: Pool, needs_six: bool = False, bonus: int = 0) -> Fraction:
    return Odds(pool, bonus).of(lambda fall: passes(fall.outcome, needs_six=needs_six))


def chances(words: Words, by_term: Mapping[str, Fraction]) -> list[Chance]:
    return [Chance.of(id, words.label(id), each) for id, each in by_term.items()]


def odds_preview(
    pool: Pool, what: str, words: Words, more: Iterable[Chance] = (), *, needs_six: bool = False
) -> Preview:
    """The chance to pass, then that of each outcome, then `more`."""
    odds = Odds(pool)
    success = Chance.of("passes", words.label("passes"), chance_to_pass(pool, needs_six))
    by_outcome = {"failure": odds.of_outcome("failure")}
    by_outcome |= {degree: odds.of_outcome(degree) for degree in DEGREES}
    return Preview(
        text=words.say("odds", what=what, pool=pool, percent=success.percent),
        success=success,
        chances=[*chances(words, by_outcome), *more],
        facts={"tn": pool.tn, "success_dice": pool.dice, "weary": pool.weary},
    )


def _feat_values(pool: Pool) -> Counter[int]:
    values = [feat_value(face, adversary=pool.adversary) for face in range(1, 13)]
    if pool.keep is None:
        return Counter(values)
    return Counter(map(max if pool.keep == "better" else min, product(values, repeat=2)))


@cache
def _success_dice(count: int, weary: bool) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """The ways to each sum: with no six, with one, and with more."""
    lower = tuple(success_value(face, weary=weary) for face in range(1, 6))
    none = _sums(lower, count)
    one = Counter({pips + 6: count * n for pips, n in _sums(lower, max(0, count - 1)).items()})
    return none, one, _sums((*lower, 6), count) - none - one


@cache
def _sums(faces: tuple[int, ...], count: int) -> Counter[int]:
    if count == 0:
        return Counter({0: 1})
    fewer = _sums(faces, count - 1)
    pips = range(max(faces) * count + 1)
    return Counter({each: sum([fewer.get(each - face, 0) for face in faces]) for each in pips})
