"""The geometry of a map's grid.

Of pointed hexes, each odd row lies half a hex to the right. Of flat ones, each odd column lies half
a hex lower.
"""

from collections.abc import Sequence
from itertools import pairwise

from rollbook_events import invalid
from rollbook_events.table.maps import Hex, Map


def distance(layout: Map, one: Hex, other: Hex) -> int:
    """In steps from a hex to its neighbour."""
    (along, line), (to_along, to_line) = (
        each[::-1] if layout.flat else each for each in (one, other)
    )
    halves = abs(2 * along + line % 2 - 2 * to_along - to_line % 2)
    lines = abs(line - to_line)
    return lines + max(0, halves - lines) // 2


def is_inside(layout: Map, hex: Hex) -> bool:
    return hex[0] < layout.columns and hex[1] < layout.rows


def check_inside(layout: Map, hex: Hex) -> None:
    if not is_inside(layout, hex):
        raise invalid(
            "the hex {hex} is off the map, whose last is {last}",
            hex=str(list(hex)),
            last=str([layout.columns - 1, layout.rows - 1]),
        )


def check_path(layout: Map, hexes: Sequence[Hex]) -> None:
    for hex in hexes:
        check_inside(layout, hex)
    for one, other in pairwise(hexes):
        if distance(layout, one, other) != 1:
            raise invalid(
                "a route goes from each hex to a neighbour, and {other} is not next to {one}",
                one=str(list(one)),
                other=str(list(other)),
            )
