"""A hero's weapons, armour and other belongings. Their numbers already count their rewards."""

import re
from typing import NamedTuple

from rollbook_events.one_ring_2e.gear import WEAPON_GROUPS
from rollbook_events.ring.fields import MAX_WEAPONS
from rollbook_events.ring.sheet import PIECES
from rollbook_projections import Words
from rollbook_projections.one_ring_2e.foundry.export import Item
from rollbook_projections.ring.boxes import MOST_POINTS, MOST_RANKS, free_id, id_of
from rollbook_projections.table.sheet_formats import Fields

KINDS = ("weapon", "armour", "miscellaneous")

_SLOTS = {"leather": "armour", "mail": "armour", "head": "helm", "shield": "shield"}
_GRIP = re.compile(
    r"[ ,-]*[(\[]?\b(?:a )?(?:[12]|one|two|una|dos)[ -]?(?:h|hands?|handed|m|manos?)\b[)\]]?", re.I
)
_BRACKETED = re.compile(r"[(\[].*")


class Thing(NamedTuple):
    item: Item
    load: int
    carried: bool
    equipped: bool

    @property
    def fields(self) -> Fields:
        return {"name": self.item.name, "load": self.load, "carried": self.carried}


class Belongings:
    """`spare_load` is what the `inventory` weighs. `notes` are what the war gear says of itself."""

    def __init__(self, items: list[Item], words: Words) -> None:
        self.pieces: dict[str, Fields] = {}
        self.inventory: list[str] = []
        self.notes: list[str] = []
        self.spare_load = 0
        self._grips: list[Fields] = []
        self._words = words
        things = [_thing(each) for each in items if each.kind in KINDS]
        for thing in sorted(things, key=lambda each: (not each.carried, not each.equipped)):
            kind, name, values = thing.item
            about = "\n".join(filter(None, map(values.prose, ("description", "notes"))))
            read = {"weapon": self._weapon, "armour": self._piece}.get(kind)
            if not (read and read(thing)):
                self._stow(thing, about)
            elif about:
                self.notes.append(f"{name}: {about}")
            values.finish()
        self.weapons = _with_ids(_paired(self._grips))

    def _weapon(self, thing: Thing) -> bool:
        values = thing.item.values
        if len(self._grips) == MAX_WEAPONS:
            return False
        group = WEAPON_GROUPS.find(values.text("group"))
        if group is None:
            values.misread("group")
        shoots, flies = group == "bows", values.flag("ranged")
        numbers = {box: values.number(box, MOST_POINTS) or 0 for box in ("damage", "injury")}
        handling = {
            "proficiency": group or "brawling",
            "ranged": shoots,
            "throwable": flies and not shoots,
            "needs_two_hands": values.flag("twoHandWeapon") and not shoots,
            # Left out, it would be taken from the table of gear.
            "injury_two_handed": 0,
        }
        self._grips.append(thing.fields | numbers | handling)
        values.skip("skill", "ranged.")
        return True

    def _piece(self, thing: Thing) -> bool:
        """A shield is at hand, equipped or not. Armour that is only carried protects nobody."""
        values = thing.item.values
        if (slot := _SLOTS.get(values.text("group"))) is None:
            values.misread("group")
        is_packed = slot != "shield" and thing.carried and not thing.equipped
        if slot is None or slot in self.pieces or is_packed:
            return False
        number = values.number("protection", MOST_RANKS) or 0
        self.pieces[slot] = thing.fields | {"parry" if slot == "shield" else "protection": number}
        return True

    def _stow(self, thing: Thing, about: str) -> None:
        count = thing.item.values.number("quantity", 1_000_000)
        line = self._words.say("foundry.stowed", count=count, about=about, **thing.fields)
        self.inventory.append(line)
        self.spare_load += thing.load * thing.carried


def _thing(item: Item) -> Thing:
    values = item.values
    load = values.number("load", MOST_POINTS) or 0
    return Thing(item, load, not values.flag("dropped"), values.flag("equipped", True))


def _paired(grips: list[Fields]) -> list[Fields]:
    """One weapon may be two items, one for each grip, of which only one has its Load."""
    weapons = list(grips)
    for both in (each for each in grips if each["needs_two_hands"]):
        fitting = [each for each in weapons if _is_other_grip(each, both)]
        if one := max(fitting, key=lambda each: _stem(each) == _stem(both), default=None):
            one["load"] += both["load"]
            one["name"] = _GRIP.sub("", one["name"]).strip() or one["name"]
            one["injury_two_handed"] = both["injury"]
            weapons = [each for each in weapons if each is not both]
    return weapons


def _is_other_grip(one: Fields, both: Fields) -> bool:
    is_free = not (one["needs_two_hands"] or one["injury_two_handed"])
    is_alike = all(one[field] == both[field] for field in ("proficiency", "damage", "carried"))
    weighs_once = not both["load"] or (not one["load"] and _stem(one) == _stem(both))
    return is_free and is_alike and weighs_once


def _stem(weapon: Fields) -> str:
    return id_of(_BRACKETED.sub("", _GRIP.sub("", weapon["name"]))) or "weapon"


def _with_ids(weapons: list[Fields]) -> list[Fields]:
    ids: list[str] = []
    for weapon in weapons:
        stem = _stem(weapon)
        ids.append(free_id(stem, [*ids, stem] if PIECES.find(stem) else ids))
    return [weapon | {"id": id} for weapon, id in zip(weapons, ids, strict=True)]
