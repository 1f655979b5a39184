"""`[[Links]]` to pages and characters. A link is only a name: each reader finds what it means."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from rollbook_projections.table.word_match import plain
from rollbook_rules.table.post_rolls import is_roll

LINK = re.compile(r"\[\[([^\[\]|\n\0]{1,300}?)(?:\\?\|([^\[\]|\n\0]{1,300}))?\]\](?!\(https?:)")
_HEADING = re.compile(r"(?<=\S)#.*")
"""`Bree#Inns` is a part of Bree's page, but `Room #3` is a title."""
_NUMBERED = re.compile(r"#([1-9]\d{0,14})")


class Link(NamedTuple):
    target: str
    label: str


def link_in(found: re.Match[str] | None) -> Link | None:
    """`[[Bree]]`, `[[Bree|the village]]` or `[[Bree#Inns]]`, but not a roll such as `[[2d6]]`."""
    if found is None or not found[1].strip() or is_roll(found[0][2:-2]):
        return None
    typed = found[1].strip()
    return Link(_HEADING.sub("", typed), (found[2] or "").strip() or typed)


def name_of(title: str) -> str:
    """What a link and a title must have in common."""
    return plain(title).strip()


def names_in(text: str) -> set[str]:
    return {name_of(link.target) for link in map(link_in, LINK.finditer(text)) if link}


def without_targets(text: str, known: Container[str] = ()) -> str:
    """`[[The traitor|a stranger]]` becomes `a stranger`, unless its name is `known`."""

    def shown(found: re.Match[str]) -> str:
        link = link_in(found)
        return link.label if link and found[2] and name_of(link.target) not in known else found[0]

    return LINK.sub(shown, text)


def veiled_names(text: str) -> set[str]:
    """The names of the links that show other words."""
    return {name for name in map(_veiled_name, LINK.finditer(text)) if name}


def with_numbers(text: str, numbers: Mapping[str, int]) -> str:
    """`[[The traitor|a stranger]]` becomes `[[#12|a stranger]]`, if its name has a number."""

    def numbered(found: re.Match[str]) -> str:
        number = numbers.get(_veiled_name(found) or "")
        rest = text[found.end(1) : found.end()]
        return found[0] if number is None else f"[[{name_for(number)}{rest}"

    return LINK.sub(numbered, text)


def name_for(number: int) -> str:
    """What leads to the page of that number, and tells nothing of it."""
    return f"#{number}"


def number_named(name: str) -> int | None:
    found = _NUMBERED.fullmatch(name)
    return int(found[1]) if found else None


def _veiled_name(found: re.Match[str]) -> str | None:
    link = link_in(found)
    return name if link and (name := name_of(link.target)) not in name_of(link.label) else None
