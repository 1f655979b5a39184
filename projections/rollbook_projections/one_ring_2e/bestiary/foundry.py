"""An adversary as Foundry VTT's `tor2e` system exports it."""

import re
from html import unescape
from typing import Any

from rollbook_projections.one_ring_2e.bestiary.draft import Draft, number
from rollbook_projections.table.sheet_formats import Fields

_NUMBERS = {
    "attribute_level": "attributeLevel",
    "endurance": "endurance",
    "might": "might",
    "hate": "hate",
    "parry": "parry",
}


def knows(found: Fields) -> bool:
    return found.get("type") == "adversary" and isinstance(found.get("system"), dict)


def read(actor: Fields) -> Draft:
    """It comes in whole, however its last fight left it."""
    draft, armour = Draft(), 0
    draft.set("name", actor.get("name"))
    for field, key in _NUMBERS.items():
        if text := _leaf(actor, key, "max") or _leaf(actor, key) or ("0" if key == "hate" else ""):
            draft.set(field, number(text, field))
    draft.notes.append(_prose(actor))
    items = actor.get("items")
    for item in (
        (each for each in items if isinstance(each, dict)) if isinstance(items, list) else ()
    ):
        name = str(item.get("name", ""))
        match item.get("type"):
            case "weapon":
                keys = {"rank": "skill", "damage": "damage", "injury": "injury"}
                fields: Fields = {
                    field: number(_leaf(item, key), field) for field, key in keys.items()
                }
                shoots = _leaf(item, "ranged") == "True" or _leaf(item, "group") == "bows"
                draft.add_weapon(
                    name, ["ranged"] * shoots + _leaf(item, "notes").split(","), fields
                )
            case "armour":
                armour += number(_leaf(item, "protection"), "armour")
            case "fell-ability":
                cost = number(_leaf(item, "cost"), "cost")
                draft.add_ability(name, _prose(item), {"cost": cost} if cost else {})
            case "trait":
                draft.notes.append(name)
            case _:
                draft.leave_out(name)
    draft.set("armour", armour)
    return draft


def _leaf(holder: Fields, key: str, part: str = "value") -> str:
    """Empty where it is missing, or 0."""
    found: Any = holder
    for step in ("system", key, part):
        found = found.get(step) if isinstance(found, dict) else None
    return str(found or "")


def _prose(holder: Fields) -> str:
    marked = re.sub(r"(?i)</p>|<br ?/?>", " ", _leaf(holder, "description"))
    return " ".join(unescape(re.sub(r"<[^<>]*>", "", marked)).split())
