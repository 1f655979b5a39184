"""The arithmetic of a formula that has been read."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rollbook_events import Rejection, invalid
from rollbook_events.fields import MAX_INTEGER
from rollbook_rules.table.pools import Pool

Step = Pool | int | str
"""A formula is its steps in postfix order: dice, numbers, and the operators `+ - * /`."""

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

_SUM, _PRODUCT, _TERM = range(3)
"""How tightly a part of a formula holds together."""

T = TypeVar("T")


class Labels(NamedTuple):
    """Words that change no total. A term's are listed by the index of its last step."""

    of_terms: Mapping[int, str] = {}
    of_whole: str = ""


def fold(
    steps: Sequence[Step], term: Callable[[Pool | int], T], join: Callable[[str, T, T], T]
) -> T:
    """Makes something of each pool and number, from left to right, and joins them by operator."""
    parts: list[T] = []
    for step in steps:
        if isinstance(step, str):
            parts[-2:] = [join(step, *parts[-2:])]
        else:
            parts.append(term(step))
    return parts[0]


def evaluate(steps: Sequence[Step], totals: Iterable[int]) -> int:
    """What the formula comes to, if its pools come to `totals`."""
    each = iter(totals)
    return fold(
        steps,
        lambda term: next(each) if isinstance(term, Pool) else term,
        lambda sign, left, right: OPERATORS[sign](left, right),
    )


def check_total(steps: Sequence[Step]) -> None:
    """Refuses a formula that some roll would leave with no total, before any die is drawn."""

    def bounds(extremes: list[int]) -> tuple[int, int]:
        if max(map(abs, extremes)) > MAX_INTEGER:
            raise Rejection("too_large", "a formula may add up to {limit}", limit=MAX_INTEGER)
        return min(extremes), max(extremes)

    def join(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
        if sign == "/" and right[0] <= 0 <= right[1]:
            raise invalid("a formula cannot divide by what may be zero")
        return bounds([OPERATORS[sign](a, b) for a in left for b in right])

    fold(steps, lambda term: bounds(term.extremes() if isinstance(term, Pool) else [term]), join)


def notation_of(steps: Sequence[Step]) -> str:
    """The formula as it would be typed, with no more brackets than it needs."""
    return fold(steps, _term, _join)[0]


def labelled_notation_of(steps: Sequence[Step], labels: Labels) -> str:
    """The same with its labels, and with the sums of bare numbers done: `1d8[cold]+3 by night`."""
    words = (labels.of_terms.get(at) for at in range(len(steps)))

    def labelled(text: str, rank: int) -> tuple[str, int]:
        if label := next(words):
            return (text if rank == _TERM else f"({text})") + label, _TERM
        return text, rank

    def join(sign: str, left: tuple[str, int], right: tuple[str, int]) -> tuple[str, int]:
        if all(text.removeprefix("-").isdigit() for text, _ in (left, right)):
            return labelled(*_term(OPERATORS[sign](int(left[0]), int(right[0]))))
        return labelled(*_join(sign, left, right))

    text, _ = fold(steps, lambda term: labelled(*_term(term)), join)
    return f"{text} {labels.of_whole}".rstrip()


def _term(term: Pool | int) -> tuple[str, int]:
    return term.notation() if isinstance(term, Pool) else str(term), _TERM


def _join(sign: str, left: tuple[str, int], right: tuple[str, int]) -> tuple[str, int]:
    if (sign, right[0]) == ("*", "-1"):
        is_plain = left[1] == _TERM and not left[0].startswith("-")
        return f"-{left[0]}" if is_plain else f"-({left[0]})", _TERM
    rank = _SUM if sign in "+-" else _PRODUCT
    first = left[0] if left[1] >= rank else f"({left[0]})"
    second = right[0] if right[1] > rank else f"({right[0]})"
    if sign == "+" and right[1] == _TERM and second.startswith("-"):
        return first + second, rank
    return first + sign + second, rank
