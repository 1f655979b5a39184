"""The options that may follow a pool in a formula, such as `kh3`, `r1` or `>=8`."""

import re

from rollbook_events import invalid
from rollbook_events.table.pool_readings import FaceRange
from rollbook_rules.table.pools import Pool, Selection

SIGN = r"(?:[<>]=?|[=≤≥])"

_PLAIN = r"(?P<name>k[hl]?|d[hl]|!|(?:min|max)(?= ?[0-9]))(?: ?(?P<number>[0-9]+))?"
_COMPARING = (
    rf"(?P<verb>ro?|cs|!(?={SIGN})|(?={SIGN})) ?(?P<sign>{SIGN})? ?(?P<face>[0-9]{{1,9}})(?![0-9])"
)
# After a space, letters are an option only if they are no word's beginning: `d20 kick`.
_PIECE = r"k[hl]?|d[hl]|min|max|!|[0-9]|x[0-9]"
OPTION = re.compile(
    rf"(?: (?={SIGN}|(?:{_PIECE}|(?:ro?|cs)(?= ?[0-9<>=≤≥]))+(?!\w)))?(?:{_COMPARING}|{_PLAIN})"
)
EARLY_OPTION = re.compile(rf"(?: (?=(?:{_PIECE})+(?!\w)))?{_PLAIN}")
"""Before revision 3 of the shared rules no option compared, so `d6 cs 4` had a label."""


def with_option(pool: Pool, option: re.Match[str]) -> Pool | None:
    """None if the pool cannot take it, as when it has one of that kind already."""
    name, number = option["name"], option["number"]
    if name is None:
        return _with_comparison(pool, option["verb"], _range(option["sign"], int(option["face"])))
    if name == "!" and number is None:
        return _with_comparison(pool, name, pool.top_face)
    if name == "min" and number and pool.least is None:
        return pool._replace(least=int(number))
    if name == "max" and number and pool.most is None:
        return pool._replace(most=int(number))
    if name[0] in "kd" and len(pool.selections) < 2:
        selection = Selection(name[0] == "k", not name.endswith("l"), int(number or 1))
        return pool._replace(selections=(*pool.selections, selection))
    return None


def check_options(pool: Pool) -> None:
    counts = [pool.size]
    for keeps, _, size in pool.selections:
        counts.append(size if keeps else counts[-1] - size)
    if not pool.varies and (counts[-1] < 1 or counts != sorted(counts, reverse=True)):
        raise invalid("a formula keeps at least one die, and no more than it rolls")
    if pool.share_of(pool.rerolls) == 1 and not pool.rerolls_once:
        raise invalid("every face would be rolled again, so the roll could never end")
    if pool.share_of(pool.explodes) == 1:
        raise invalid("every face would explode, so the roll could never end")


def _with_comparison(pool: Pool, verb: str, faces: FaceRange) -> Pool | None:
    if verb == "!":
        return None if pool.explodes else pool._replace(explodes=faces)
    if verb in ("r", "ro"):
        return None if pool.rerolls else pool._replace(rerolls=faces, rerolls_once=verb == "ro")
    return None if pool.counts else pool._replace(counts=faces)


def _range(sign: str | None, face: int) -> FaceRange:
    if sign in (">", ">=", "≥"):
        return FaceRange(least=face + (sign == ">"))
    if sign in ("<", "<=", "≤"):
        return FaceRange(most=face - (sign == "<"))
    return FaceRange(face, face)
