"""An adversary as it is being read, whatever it was written in."""

import re
from collections.abc import Iterable
from itertools import count

from rollbook_events import Terms, invalid
from rollbook_events.one_ring_2e.combat_terms import FOE_SPECIALS
from rollbook_events.ring.fields import MAX_LINES, MAX_WEAPONS
from rollbook_events.vocabulary import plain
from rollbook_projections.table.sheet_formats import Fields

NUMBERS = {
    "attribute_level": ["nivel de atributo", "attribute", "level", "nivel"],
    "endurance": ["aguante", "resistencia"],
    "might": ["poder", "poderío"],
    "hate": ["odio"],
    "resolve": ["resolución", "determinación"],
    "parry": ["parada"],
    "armour": ["armor", "armadura"],
}
LISTS = {
    "weapons": [
        *("combat proficiencies", "combat proficiency", "attacks"),
        *("competencias de combate", "ataques", "armas"),
    ],
    "abilities": [
        *("fell abilities", "fell ability"),
        *("aptitudes siniestras", "habilidades siniestras", "aptitudes"),
    ],
}
"""Each field with the other labels that people give it."""

_NUMBER = re.compile(r"\+? ?(\d{1,6}) ?d?|[-–—−]", re.I)
"""Such as `+2` or `3d`. A dash stands for none."""

_RANGED = Terms[str]("range", {"ranged": ["thrown", "a distancia", "arrojadiza"]})
_SHOOTS = re.compile(r"(?<!el)bow\b|\b(sling|javelin|dart|arco|ballesta|honda|jabalina)s?\b", re.I)
_COST = re.compile(r"\b(?:spends?|gastar?) (\d+) (?:\w+ ){0,2}(?:hate|resol|odio|determ)", re.I)


def number(text: str, field: str) -> int:
    if not (found := _NUMBER.fullmatch(text.strip() or "-")):
        raise invalid("'{field}' must be a whole number, not '{word}'", field=field, word=text[:40])
    return int(found[1] or 0)


class Draft:
    """It gathers the fields of `define_adversary`. `left_out` is what was not understood."""

    def __init__(self) -> None:
        self.values: Fields = {}
        self.weapons: list[Fields] = []
        self.abilities: list[Fields] = []
        self.notes: list[str] = []
        self.left_out: list[str] = []

    def set(self, field: str, value: object) -> None:
        if field in self.values:
            raise invalid("'{word}' is listed twice", word=field)
        self.values[field] = value

    def leave_out(self, text: str) -> None:
        """It is pointed out, and kept in the notes."""
        self.left_out.append(text[:200])
        self.notes.append(text)

    def add_weapon(self, name: str, qualities: Iterable[str], fields: Fields) -> None:
        """One that is named as a bow or a sling is ranged, unless `fields` say otherwise."""
        _check_room("weapons", self.weapons, MAX_WEAPONS)
        weapon: Fields = {"id": _id(name, self.weapons), "special": []}
        weapon |= {"name": name} if name else {}
        weapon["ranged"] = bool(_SHOOTS.search(name))
        for word in filter(None, (each.strip(" -–—.") for each in qualities)):
            if special := FOE_SPECIALS.find(word):
                weapon["special"].append(special)
            elif _RANGED.find(word):
                weapon["ranged"] = True
            else:
                self.leave_out(f"{name}: {word}")
        self.weapons.append(weapon | fields)

    def add_ability(self, name: str, text: str, fields: Fields) -> None:
        """Its cost is the one that its text tells to spend, unless `fields` give one."""
        _check_room("abilities", self.abilities, MAX_LINES)
        ability: Fields = {"id": _id(name, self.abilities), "name": name}
        ability |= {"text": text} if text else {}
        ability |= {"cost": cost[1]} if (cost := _COST.search(text)) else {}
        self.abilities.append(ability | fields)

    def fields(self) -> Fields:
        own_id = {"adversary": _id(str(self.values.get("name", "")), [])}
        lists = {"weapons": self.weapons, "abilities": self.abilities}
        return own_id | self.values | lists | {"notes": "\n".join(filter(None, self.notes))}


def _check_room(field: str, rows: list[Fields], limit: int) -> None:
    """The command would refuse it too, but only after an id was found for each of thousands."""
    if len(rows) == limit:
        raise invalid("'{field}' may have at most {limit} items", field=field, limit=limit)


def _id(name: str, siblings: list[Fields]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", plain(name[:200])))[:56] or "1"
    taken = {each["id"] for each in siblings}
    return next(id for n in count(1) if (id := f"{stem}-{n}" if n > 1 else stem) not in taken)
