"""Numbering checks, tasks and troubles, so that no gap tells of a secret one.

What everyone sees counts from 1 for each character. A secret is numbered after its entry instead:
entry 12 gives 10120, and then 10121.
"""

from collections.abc import Iterator
from itertools import count

from rollbook_rules import Turn
from rollbook_rules.yokai_senso.state import Figure

APART = "secrets_are_numbered_apart"
SECRET_NUMBERS_FROM = 10_000


def secret_number(turn: Turn) -> int | None:
    """`None` if the entry is public."""
    is_apart = turn.audience is not None and turn.corrected(APART)
    return SECRET_NUMBERS_FROM + 10 * turn.seq if is_apart else None


def trouble_numbers(figure: Figure, turn: Turn, *, covert: bool = False) -> Iterator[int]:
    """One that is not `covert` shows on the sheet, whatever entry brought it."""
    last = figure.last_counted_trouble if turn.corrected(APART) else figure.last_trouble
    return count((covert and secret_number(turn)) or last + 1)
