"""What a hero owns: enough treasure for a price, and gear that is carried or left behind."""

from typing import Any, TypeVar

from msgspec import Struct, structs

from rollbook_events import against_rules
from rollbook_events.ring.fields import MAX_POINTS
from rollbook_events.ring.sheet import PIECES

S = TypeVar("S", bound=Struct)


def check_funds(hero: Any, points: int, held: int | None = None) -> None:
    """`held` is the part of the hero's treasure that can be used, if not all of it."""
    held = hero.treasure + hero.treasure_at_home if held is None else held
    if points > held:
        raise against_rules(
            "that takes {points} of treasure, and {hero} has {held} for it",
            points=points,
            hero=hero.name,
            held=held,
        )


def check_room(points: int) -> None:
    if points > MAX_POINTS:
        raise against_rules("nobody keeps more than {limit} of treasure", limit=MAX_POINTS)


def check_stowing(hero: Any, points: int) -> None:
    """`points` go home, or come from there if they are negative."""
    check_funds(hero, abs(points), hero.treasure if points > 0 else hero.treasure_at_home)
    check_room(max(hero.treasure_at_home + points, hero.treasure - points))


def amended(sheet: S, item: str, **changes: object) -> S:
    """`sheet`, with changes to its armour, helm or shield, or to the weapon of that id."""
    if item in PIECES.ids:
        return structs.replace(sheet, **{item: structs.replace(getattr(sheet, item), **changes)})
    weapons = tuple(
        structs.replace(each, **changes) if each.id == item else each
        for each in getattr(sheet, "weapons")  # noqa: B009
    )
    return structs.replace(sheet, weapons=weapons)
