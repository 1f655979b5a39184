"""The rolls that a post holds, such as `[[1d20+5]]`."""

import re

from rollbook_rules.table.notation import plain_notation, without_prefix

_BEGINS_WITH_DICE = re.compile(r"(?:[-+*/x( )\d]|@\w++(?:-\w++)*+)*+d(?:[0-9%@]|\([^)]*@|f\b)")


def is_roll(inside: str) -> bool:
    """Whether double brackets hold a formula, even a mistyped one, rather than a page's title."""
    return bool(_BEGINS_WITH_DICE.match(plain_notation(without_prefix(inside))))
