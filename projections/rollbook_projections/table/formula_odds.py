"""The odds of every total of a formula, counted in whole numbers.

They are exact, with two exceptions that no percentage shows. Runs of exploding dice are followed
until all longer ones together are rarer than one in a billion, and those count as the pool's
highest total. And rerolls are not cut short at the most dice that a formula may roll.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import accumulate, count, product
from math import comb, prod
from typing import NamedTuple

from rollbook_events import Rejection
from rollbook_rules.table.formula import Formula
from rollbook_rules.table.pools import Pool
from rollbook_rules.table.steps import OPERATORS, fold

MAX_COST = 150_000
"""In steps of arithmetic on small numbers. Odds are worked out on a gateway's event loop."""

_BITS_A_STEP = 1000
_RARE = 10**9

_Die = tuple[tuple[int, int], ...]
"""Each value that a die can count as, lowest first, with its number of ways."""
_Hand = tuple[tuple[_Die, int], ...]
"""Kinds of dice, and how many there are of each."""


class Odds(NamedTuple):
    """In how many equally likely `ways` each total comes about."""

    ways: dict[int, int]

    def between(self, least: int | None, most: int | None) -> Fraction:
        """The chance of a total from `least` to `most`. Either end may be left open."""
        wanted = (
            ways
            for total, ways in self.ways.items()
            if (least is None or total >= least) and (most is None or total <= most)
        )
        return Fraction(sum(wanted), sum(self.ways.values()))

    def chances(self) -> dict[int, Fraction]:
        """By total, lowest first."""
        whole = sum(self.ways.values())
        return {total: Fraction(self.ways[total], whole) for total in sorted(self.ways)}

    @property
    def mean(self) -> Fraction:
        weighed = sum(total * ways for total, ways in self.ways.items())
        return Fraction(weighed, sum(self.ways.values()))


def odds_of(formula: Formula) -> Odds:
    """Or a `Rejection`, as soon as the work would pass `MAX_COST`."""
    budget = _Budget()
    return Odds(fold(formula.steps, partial(_term, budget), partial(_join, budget)))


class _Budget:
    def __init__(self) -> None:
        self._left = MAX_COST

    def spend(self, steps: int, bits: int = 0) -> None:
        """Before taking `steps` on numbers of so many `bits`."""
        self._left -= steps * (1 + bits // _BITS_A_STEP)
        if self._left < 0:
            raise Rejection(
                "too_large", "this formula has too many outcomes to work out its odds"
            ).at("formula")


def _join(
    budget: _Budget, sign: str, left: dict[int, int], right: dict[int, int]
) -> dict[int, int]:
    budget.spend(len(left) * len(right), (max(left.values()) * max(right.values())).bit_length())
    operate, joined = OPERATORS[sign], defaultdict[int, int](int)
    for (a, ways), (b, other_ways) in product(left.items(), right.items()):
        joined[operate(a, b)] += ways * other_ways
    return joined


def _term(budget: _Budget, term: Pool | int) -> dict[int, int]:
    if isinstance(term, int):
        return {term: 1}
    hands, unfollowed = _hands(budget, term)
    totals = defaultdict[int, int](int)
    for hand, orders in hands.items():
        for total, ways in _totals(budget, term, hand):
            totals[total] += ways * orders
    totals[max(totals)] += unfollowed
    return totals


def _hands(budget: _Budget, pool: Pool) -> tuple[Counter[_Hand], int]:
    """The dice that a pool may hold once it has exploded, and the ways that were not followed.

    A die is either one that exploded or one that did not, so that those of a kind are independent.
    """
    budget.spend(4 * pool.sides)
    first_stays, first_explodes = _dice(pool, _first_faces(pool))
    added_stays, added_explodes = _dice(pool, dict.fromkeys(range(1, pool.sides + 1), 1))
    hands = Counter[_Hand]()
    left = (_ways(first_stays) + _ways(first_explodes)) ** pool.size
    for added in count():
        for runs in range(bool(added), min(added, pool.size) + 1):
            budget.spend(20 + pool.sides)
            kinds = Counter({first_stays: pool.size - runs})
            kinds[first_explodes] += runs
            kinds[added_explodes] += added - runs
            kinds[added_stays] += runs
            orders = comb(pool.size, runs) * (comb(added - 1, runs - 1) if added else 1)
            if ways := orders * _ways_of_all(hand := tuple(sorted((+kinds).items()))):
                hands[hand] += orders
                left -= ways
        whole = (_ways(first_stays) + _ways(first_explodes)) ** pool.size * pool.sides**added
        if left * _RARE < whole:
            break
        left *= pool.sides
    for hand in hands:  # The shorter hands stand for every way that the later dice would fall.
        hands[hand] *= pool.sides ** (pool.size + added - sum(size for _, size in hand))
    return hands, left


def _first_faces(pool: Pool) -> dict[int, int]:
    """The ways of each face of one of the pool's own dice, after its rerolls."""
    if pool.digits > 1:
        return {int("".join(digits)): 1 for digits in product("123456", repeat=pool.digits)}
    faces = range(1, pool.sides + 1)
    again = {face for face in faces if pool.rerolls and pool.rerolls.has(face + pool.offset)}
    if pool.rerolls_once:
        return {face: len(again) + pool.sides * (face not in again) for face in faces}
    return {face: 1 for face in faces if face not in again}


def _dice(pool: Pool, faces: dict[int, int]) -> tuple[_Die, _Die]:
    """The faces that do not explode, and those that do."""
    stays, explodes = Counter[int](), Counter[int]()
    for face, ways in faces.items():
        goes_on = pool.explodes and pool.explodes.has(face + pool.offset)
        (explodes if goes_on else stays)[pool.value_of(face)] += ways
    return tuple((+stays).items()), tuple((+explodes).items())


def _ways(die: _Die) -> int:
    return sum(ways for _, ways in die)


def _ways_of_all(hand: _Hand) -> int:
    return prod(_ways(die) ** size for die, size in hand)


def _totals(budget: _Budget, pool: Pool, hand: _Hand) -> Iterator[tuple[int, int]]:
    """Each total of a hand, with its ways.

    The ways of all totals are the digits of one long integer, `width` bytes each. So adding to a
    total is a shift, and adding dice together is a product.
    """
    scores = {
        value: int(pool.counts.has(value)) if pool.counts else value
        for die, _ in hand
        for value, _ in die
    }
    size, floor = sum(size for _, size in hand), min(scores.values(), default=0)
    kept, width = set(pool.kept_ranks(size)), _ways_of_all(hand).bit_length() // 8 + 1
    length = width * (len(kept) * (max(scores.values(), default=0) - floor) + 1)
    budget.spend(length // width + len(scores) + length)
    shifts = {value: 8 * width * (score - floor) for value, score in scores.items()}
    if len(kept) == size:
        packed = prod(sum(ways << shifts[value] for value, ways in die) ** n for die, n in hand)
    else:
        ranks = [0, *accumulate(rank in kept for rank in range(size))]
        packed = _selected(budget, hand, shifts, ranks, 8 * length)
    digits = packed.to_bytes(length, "little")
    for total, at in enumerate(range(0, length, width), floor * len(kept)):
        if ways := int.from_bytes(digits[at : at + width], "little"):
            yield total, ways


def _selected(
    budget: _Budget, hand: _Hand, shifts: dict[int, int], kept_below: list[int], bits: int
) -> int:
    """Deals the values out from the lowest up, so that each die's rank is known as it is dealt."""
    values = sorted(
        (value, kind, ways) for kind, (die, _) in enumerate(hand) for value, ways in die
    )
    by_dice_left = {tuple(size for _, size in hand): 1}
    for value, kind, ways in values:
        is_last, dealt = value == hand[kind][0][-1][0], defaultdict[tuple[int, ...], int](int)
        for left, packed in by_dice_left.items():
            rank, choices = len(kept_below) - 1 - sum(left), left[kind]
            budget.spend(3 * (1 if is_last else choices + 1), bits // 8)
            for taken in range(choices if is_last else 0, choices + 1):
                shift = shifts[value] * (kept_below[rank + taken] - kept_below[rank])
                after = (*left[:kind], choices - taken, *left[kind + 1 :])
                dealt[after] += packed * (comb(choices, taken) * ways**taken) << shift
        by_dice_left = dealt
    return sum(by_dice_left.values())
