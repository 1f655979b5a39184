"""Finding the rolls that a post holds, such as `[[1d20+5]]`."""

import re
from collections.abc import Callable, Mapping

from msgspec import structs

from rollbook_events import Rejection
from rollbook_events.table.commands import MAX_POST_ROLLS, PostAndRoll, PostStory
from rollbook_rules.table.formula import read_formula
from rollbook_rules.table.notation import plain_notation, without_prefix

# Brackets in code, or after a backslash, are passed over. A term may have a label: `[[d6[fire]]]`.
_BRACKETS = re.compile(r"(?s)```.*?```|`[^`\n]*`|\\.|\[\[((?:[^\[\]\n]|\[[^\[\]\n]*])++)]]")
_BEGINS_WITH_DICE = re.compile(r"(?:[-+*/x( )\d]|@\w++(?:-\w++)*+)*+d(?:[0-9%@]|\([^)]*@|f\b)")


def is_roll(inside: str) -> bool:
    """Whether double brackets hold a formula, even a mistyped one, rather than a page's title."""
    return bool(_BEGINS_WITH_DICE.match(plain_notation(without_prefix(inside))))


def rolls_in(note: str) -> list[str]:
    """What stands between the brackets of each roll, in order."""
    return [inside for inside in _BRACKETS.findall(note) if is_roll(inside)]


def replace_rolls(note: str, replacement: Callable[[str], str | None]) -> str:
    """`note` with each roll replaced, brackets and all, unless its `replacement` is None."""
    return _BRACKETS.sub(lambda found: (found[1] and replacement(found[1])) or found[0], note)


def with_rolls(post: PostStory, numbers: Mapping[str, int] | None) -> PostStory:
    """The post as it is played and logged. `numbers` are those of the sheet that speaks.

    The note can be erased, so the formulas are copied out of it, and their labels left behind.
    """
    if post.page or not (typed := rolls_in(post.note or "")):
        return post
    try:
        if len(typed) > MAX_POST_ROLLS:
            raise Rejection("too_large", "a post may hold {limit} rolls", limit=MAX_POST_ROLLS)
        formulas = tuple(read_formula(each, numbers).notation for each in typed)
    except Rejection as rejection:
        raise rejection.at("note") from None
    return PostAndRoll(**structs.asdict(post), formulas=formulas)
