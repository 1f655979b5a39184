"""A proposed change of a sheet in words, number by number, for the game master to rule on."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rollbook_events.one_ring.sheet import Effect
from rollbook_projections import Words
from rollbook_projections.ring.labels import skill_label
from rollbook_rules.one_ring.debts import EditRequest

Path = tuple[str, ...]

_KEYED_BY_TERMS = ("attributes", "favoured", "skills")


def differences(request: EditRequest, words: Words) -> list[str]:
    was, wanted = (dict(_leaves(each, ())) for each in (request.was, request.wanted))
    names = was | wanted
    return [
        words.say(
            "difference",
            what=_heading(path, names, words),
            was=_value(path, was.get(path), request.character, words),
            wanted=_value(path, wanted.get(path), request.character, words),
        )
        for path in names
        if was.get(path) != wanted.get(path) and path[-1] not in ("id", "name")
    ]


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, (*path, key))
    elif isinstance(value, list) and all(isinstance(p, dict) and "id" in p for p in value):
        for part in value:
            yield from _leaves(part, (*path, part["id"]))
    elif value is not None:
        yield path, value


def _heading(path: Path, leaves: dict[Path, Any], words: Words) -> list[str]:
    field, *within = path
    if field in _KEYED_BY_TERMS:
        return [words.field_label(field), words.term(within[0])]
    if field in ("weapons", "weapon_skills", "abilities"):
        name = leaves.get((field, within[0], "name")) or words.term(within[0])
        return [name, *map(words.field_label, within[1:])]
    return [words.field_label(each) for each in path]


def _value(path: Path, value: Any, hero: str, words: Words) -> str:
    if value is None:
        return "–"
    if path[-1] == "effects":
        effects = msgspec.convert(value, list[Effect])
        return words.listing(words.say("effect", effect=each, hero=hero) for each in effects)
    if isinstance(value, list):
        return words.listing(skill_label(words, hero, each) for each in value)
    if isinstance(value, bool):
        return words.term("ticked" if value else "unticked")
    is_term = path[-1] in ("standard_of_living", "called_effect", "kind")
    return words.term(value) if is_term else str(value)
