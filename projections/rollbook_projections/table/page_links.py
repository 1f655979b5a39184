"""`[[Links]]` to pages and characters. A link is only a name: each reader finds what it means."""

import re
from collections.abc import Container
from typing import NamedTuple

from rollbook_projections.table.word_match import plain
from rollbook_rules.table.post_rolls import is_roll

LINK = re.compile(r"\[\[([^\[\]|\n\0]{1,300}?)(?:\\?\|([^\[\]|\n\0]{1,300}))?\]\](?!\(https?:)")
_HEADING = re.compile(r"(?<=\S)#.*")
"""`Bree#Inns` is a part of Bree's page, but `Room #3` is a title."""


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
