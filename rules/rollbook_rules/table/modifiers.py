"""Giving a formula advantage, disadvantage or a modifier, as the games that use its kind do."""

from typing import Literal

from rollbook_events import invalid
from rollbook_events.table.pool_readings import FaceRange
from rollbook_rules.table.pools import Pool, Selection
from rollbook_rules.table.steps import Step, evaluate

Edge = Literal["advantage", "disadvantage"]

_BEST_DIE = (Selection(keeps=True, highest=True, size=1),)
_WORST_DIE = (Selection(keeps=True, highest=False, size=1),)


def with_modifier(steps: list[Step], modifier: int) -> list[Step]:
    """It adds to the total. But it adds dice to `5d10>=8` and to `(@prowl)d6kh`, and it moves the
    45 of `1d100<=45`.
    """
    pool = steps[0]
    if len(steps) == 1 and isinstance(pool, Pool):
        faces = pool.counts
        is_one_die = not pool.varies and (
            pool.size == 1 or pool.selections in (_BEST_DIE, _WORST_DIE)
        )
        if faces and is_one_die and faces.most is None and faces.least is not None:
            return [pool._replace(counts=FaceRange(least=faces.least - modifier))]
        if faces and is_one_die and faces.least is None and faces.most is not None:
            return [pool._replace(counts=FaceRange(most=faces.most + modifier))]
        if faces or (pool.varies and pool.selections == _BEST_DIE):
            return [pool._replace(size=pool.size + modifier)]
    return [*steps, modifier, "+"]


def at_least_empty(pool: Pool) -> Pool:
    """A pool of no dice has no best die, so two are rolled and the worst is kept."""
    if pool.size > 0:
        return pool
    if pool.selections == _BEST_DIE:
        return pool._replace(size=2, selections=_WORST_DIE)
    return pool._replace(size=0, explodes=None, selections=())


def with_edge(steps: list[Step], edge: Edge) -> list[Step]:
    """The first pool rolls one more die, and loses the worst, or the best, for the total."""
    (at, pool), *others = ((at, each) for at, each in enumerate(steps) if isinstance(each, Pool))
    if pool.digits > 1:
        sides = "6" * pool.digits
        raise invalid("a d{sides} is read digit by digit, and takes no option", sides=sides)
    rest = [max(each.extremes()) for _, each in others]
    low, high = (evaluate(steps, [end(pool.extremes()), *rest]) for end in (min, max))
    counts_low = pool.counts is not None and (
        pool.counts.least is None or pool.counts.has(pool.value_of(1))
    )
    wants_high = (edge == "advantage") ^ (high < low) ^ counts_low
    return [*steps[:at], _leaning(pool, wants_high), *steps[at + 1 :]]


def _leaning(pool: Pool, high: bool) -> Pool:
    """Advantage and disadvantage cancel out: `2d20kh` that leans low is one die."""
    match pool.selections:
        case [Selection(True, highest, _)] if highest == high:
            return pool._replace(size=pool.size + 1)
        case [Selection(True, _, kept)] if pool.size > kept:
            return pool._replace(size=pool.size - 1)
        case [] | [Selection(keeps=True)] if pool.size and not pool.explodes:
            return pool._replace(size=pool.size + 1, selections=(Selection(True, high, pool.size),))
    drop = Selection(keeps=False, highest=not high, size=1)
    return pool._replace(size=pool.size + 1, selections=(drop, *pool.selections))
