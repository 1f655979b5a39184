"""The war gear of an online sheet: weapons, weapon skills, armour, helm and shield."""

import re
from typing import NamedTuple

from rollbook_events.one_ring.terms import ROLLABLES
from rollbook_events.ring.dice import RUNE
from rollbook_events.ring.fields import MAX_LINES, MAX_WEAPONS
from rollbook_events.ring.sheet import PIECES
from rollbook_projections import Words
from rollbook_projections.one_ring.sheet_formats.boxes import Boxes, name_of
from rollbook_projections.ring.boxes import MOST_POINTS, MOST_RANKS, free_id, id_of, number_in
from rollbook_projections.table.sheet_formats import Fields

# The file says nothing of how a weapon is used. The last word of its id does.
_KINDS: dict[str, Fields] = {
    "sword": {"called_effect": "disarm"},
    "axe": {"called_effect": "break_shield"},
    "mattock": {"called_effect": "break_shield"},
    "spear": {},
    "bow": {"ranged": True, "only_shoots": True},
}
_RESERVED = (*ROLLABLES.ids, *PIECES.ids)
_NEEDS_TWO_HANDS = ("great_axe", "great_spear", "mattock")

_PROTECTION = re.compile(r"(\d{1,2})\s*(?:d6?)?\s*(?:\+\s*(\d{1,2}))?", re.IGNORECASE)


class Slot(NamedTuple):
    """A piece of gear: its field, the field of its number, and that number's box in the file."""

    field: str
    number: str
    box: str


_SLOTS = (
    Slot("armour", "protection", "armour"),
    Slot("helm", "bonus", "headgear"),
    Slot("shield", "parry", "shield"),
)


class Arms(NamedTuple):
    """`favoured` holds ids of weapons and of weapon skills."""

    weapons: list[Fields]
    skills: list[Fields]
    favoured: list[str]


def read_arms(sheet: Boxes, words: Words) -> Arms:
    skills: dict[str, Fields] = {}
    favoured = []
    for row in sheet.rows("weaponSkills"):
        key = row.key("id")
        if not key or id_of(key) in (*skills, *_RESERVED) or len(skills) == MAX_LINES:
            row.give_up()
            continue
        id, rank = id_of(key), row.number("rank", MOST_RANKS) or 0
        skills[id] = {"id": id, "rank": rank, "name": name_of(key, words)}
        favoured += [id] * row.flag("favoured")

    weapons: dict[str, Fields] = {}
    for row in sheet.rows("weaponGear"):
        key, numbers = row.key("id"), _weapon_numbers(row.inner("stats"))
        if not key or not numbers or len(weapons) == MAX_WEAPONS:
            row.give_up()
            continue
        own, id = id_of(key), free_id(key, [*weapons, *_RESERVED])
        weapons[id] = numbers | _handling(own, skills) | {"id": id, "name": name_of(key, words)}
        weapons[id] |= {
            "carried": row.flag("carried", True),
            "rank": skills.get(own, {}).get("rank", 0),
        }
        favoured += [id] * (own in favoured and id != own)
    apart = [skill for id, skill in skills.items() if id not in weapons]
    return Arms(list(weapons.values()), apart, favoured)


def _weapon_numbers(stats: Boxes) -> Fields | None:
    """`5/7` is the number in one hand, then in two."""
    one_hand: Fields = {"encumbrance": stats.number("enc", MOST_POINTS) or 0}
    two_hands = {}
    for box, least, most in (
        ("damage", 0, MOST_POINTS),
        ("edge", 1, RUNE),
        ("injury", 0, MOST_POINTS),
    ):
        parts = [part.strip() for part in stats.text(box).split("/")]
        numbers = [
            RUNE if box == "edge" and part.upper() == "G" else number_in(part) for part in parts
        ]
        if len(numbers) > 2 or not all(n is not None and least <= n <= most for n in numbers):
            return None
        one_hand[box], two_hands[box] = numbers[0], numbers[-1]
    stats.finish()
    if two_hands.items() <= one_hand.items():
        return one_hand
    if two_hands["edge"] == one_hand["edge"]:
        del two_hands["edge"]
    return one_hand | {"two_handed": two_hands}


def _handling(id: str, skills: dict[str, Fields]) -> Fields:
    kind = next((word for word in id.split("_") if word in _KINDS), None)
    if kind is None:
        return {}
    handling = dict(_KINDS[kind])
    if f"{kind}s" in skills:
        handling["group"] = f"{kind}s"
    if id in _NEEDS_TWO_HANDS:
        handling["needs_two_hands"] = True
    elif kind == "spear":
        handling["ranged"] = True
    return handling


class Worn(NamedTuple):
    """`pieces` are by field. `spares` are lines for the inventory."""

    pieces: dict[str, Fields]
    spares: list[str]
    spare_weight: int
    protection_bonus: int


def read_worn(sheet: Boxes, words: Words) -> Worn:
    pieces: dict[str, Fields] = {}
    spares, spare_weight = [], 0
    for row in sheet.rows("gear"):
        if not (key := row.key("id")):
            row.give_up()
            continue
        name, weight = name_of(key, words), row.number("enc", MOST_POINTS) or 0
        carried, at = row.flag("carried", True), number_in(row.take("specificSlot"))
        if at is not None and 0 <= at < len(_SLOTS) and _SLOTS[at].field not in pieces:
            pieces[_SLOTS[at].field] = {"name": name, "encumbrance": weight, "carried": carried}
        else:
            spares.append(words.say("saved.spare", gear=name, weight=weight, carried=carried))
            spare_weight += weight * carried
    dice, bonus = _protection(sheet)
    for slot in _SLOTS:
        number = dice if slot.field == "armour" else sheet.number(slot.box, MOST_POINTS)
        if number or slot.field in pieces:
            pieces[slot.field] = pieces.get(slot.field, {}) | {slot.number: number or 0}
    return Worn(pieces, spares, spare_weight, bonus)


def _protection(sheet: Boxes) -> tuple[int, int]:
    """The dice, and any flat number typed after them, as in `3d+1`."""
    found = _PROTECTION.fullmatch(sheet.text("armour") or "0")
    if found and int(found[1]) <= MOST_RANKS:
        return int(found[1]), int(found[2] or 0)
    sheet.misread("armour")
    return 0, 0
