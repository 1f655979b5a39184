"""Adversaries in YAML: with the fields of `define_adversary`, or those that Obsidian notes use."""

import re
from textwrap import dedent
from typing import Any

import yaml

from rollbook_events import Terms, invalid
from rollbook_projections.one_ring_2e.bestiary.draft import LISTS, NUMBERS, Draft, number
from rollbook_projections.one_ring_2e.bestiary.stat_block import read_abilities, read_attacks
from rollbook_projections.table.sheet_formats import Fields

_NAME = {"name": ["nombre"]}
_AS_GIVEN = {"adversary": ["id"], "large": ["grande"], "protection": [], "effects": []} | _NAME
_NOTES = {"notes": ["notas", "description", "descripción", "distinctive features", "rasgos"]}
_KEYS = Terms[str]("field", NUMBERS | LISTS | _AS_GIVEN | _NOTES)
_WEAPON_NUMBERS = {"rank": ["rating", "rango"], "damage": ["daño"], "injury": ["herida"]}
_WEAPON_KEYS = Terms[str](
    "field", _WEAPON_NUMBERS | _NAME | {"id": [], "ranged": [], "special": ["especial"]}
)
_ABILITY_KEYS = Terms[str](
    "field",
    _NAME
    | {"text": ["description", "descripción", "texto"], "cost": ["coste"]}
    | {"id": [], "kind": [], "effects": []},
)
_FENCED = re.compile(r"^ *```.*?\n(.*?)^ *```", re.M | re.S)
_FRONT_MATTER = re.compile(r"---\n(.*?\n)---\n(?!\s*[\w ]+:)", re.S)
_ONLY_YAML = re.compile(r"^ *(?:- +\w+:|\w+_\w+:)", re.M)
_YES_NO = {"yes": "true", "sí": "true", "si": "true", "no": "false"}


def read(text: str) -> list[Draft]:
    """The list is empty for text that is no YAML, or that tells of no adversary."""
    lines = text.replace("\xa0", " ").expandtabs(2).splitlines()
    text = "".join(f"{line.rstrip()}\n" for line in lines)
    front = _FRONT_MATTER.match(text)
    parts = [front[1]] if front else _FENCED.findall(text) or [text]
    try:
        nodes = [node for part in parts for node in yaml.compose_all(dedent(part), yaml.BaseLoader)]
        documents = [_value(node, set()) for node in nodes]
    except (yaml.YAMLError, RecursionError) as error:
        if not _ONLY_YAML.search(text):
            return []
        mark = getattr(error, "problem_mark", None)
        raise invalid(
            "this YAML cannot be read at line {line}", line=mark.line + 1 if mark else 1
        ) from None
    sheets = [sheet for each in documents for sheet in (each if isinstance(each, list) else [each])]
    sheets = [each for each in sheets if each]
    return [_read_sheet(each) for each in sheets] if any(map(_is_a_sheet, sheets)) else []


def _value(node: yaml.Node, seen: set[int]) -> Any:
    """Every scalar stays text. An alias is refused, since a few can stand for millions."""
    if id(node) in seen:
        raise yaml.MarkedYAMLError(problem_mark=node.start_mark)
    seen.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_value(each, seen) for each in node.value]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    pairs = {str(_value(key, seen)): _value(value, seen) for key, value in node.value}
    if len(pairs) < len(node.value):
        keys = [key.value for key, _ in node.value]
        raise invalid("'{word}' is listed twice", word=str(max(keys, key=keys.count))[:40])
    return pairs


def _is_a_sheet(value: object) -> bool:
    return isinstance(value, dict) and len(NUMBERS.keys() & map(_KEYS.find, value)) >= 2


def _read_sheet(sheet: object) -> Draft:
    if not isinstance(sheet, dict):
        raise invalid("'{field}' is missing", field="name")
    draft = Draft()
    for key, value in sheet.items():
        field = _KEYS.find(key)
        if value == "" or key == "type":
            continue
        if field in NUMBERS:
            draft.set(field, number(_text(value), field))
        elif field in _AS_GIVEN:
            draft.set(field, _flag(value) if field == "large" else value)
        elif field in LISTS:
            for item in value if isinstance(value, list) else [value]:
                (_read_weapon if field == "weapons" else _read_ability)(draft, item)
        elif field:
            draft.notes.append(_text(value))
        else:
            draft.leave_out(f"{key}: {_text(value)}")
    return draft


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {_text(each)}" for key, each in value.items()]
    return ", ".join(map(_text, value)) if isinstance(value, list) else str(value).strip()


def _flag(value: object) -> str:
    return _YES_NO.get(word := _text(value).casefold(), word)


def _known(draft: Draft, item: Fields, keys: Terms[str]) -> Fields:
    given = {key: value for key, value in item.items() if value != ""}
    fields = {field: value for key, value in given.items() if (field := keys.find(key))}
    for key in (key for key in given if not keys.find(key)):
        draft.leave_out(
            ": ".join(filter(None, map(_text, [fields.get("name", ""), key, given[key]])))
        )
    return fields


def _read_weapon(draft: Draft, item: object) -> None:
    if not isinstance(item, dict):
        read_attacks(draft, _text(item))
        return
    fields = _known(draft, item, _WEAPON_KEYS)
    fields |= {
        name: number(_text(fields[name]), name) for name in _WEAPON_NUMBERS if name in fields
    }
    fields |= {"ranged": _flag(fields["ranged"])} if "ranged" in fields else {}
    name, special = _text(fields.pop("name", "")), _text(fields.pop("special", ""))
    draft.add_weapon(name, special.split(","), fields)


def _read_ability(draft: Draft, item: object) -> None:
    if isinstance(item, dict) and any(_ABILITY_KEYS.find(key) == "name" for key in item):
        fields = _known(draft, item, _ABILITY_KEYS)
        draft.add_ability(_text(fields.pop("name", "")), _text(fields.pop("text", "")), fields)
    elif isinstance(item, dict):
        for name, text in item.items():
            draft.add_ability(name, _text(text), {})
    else:
        read_abilities(draft, _text(item))
