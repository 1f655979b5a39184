"""The shape of an export: an actor and its items, each with a tree of values under `system`."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from rollbook_projections.ring.boxes import LONGEST_NAME, Boxes
from rollbook_projections.table.sheet_formats import Fields

_DEEPEST = 6
_FOR_THE_PROGRAM = ("label", "icon", "roll")
_UNSET = ("0", "false", "none")

_SECRET = re.compile(r"<section\b(?![^<>]*revealed)[^<>]*\bsecret\b.*?(?:</section>|\Z)", re.S)
_BREAK = re.compile(r"</(?:p|li|div|tr|h\d)>|<br ?/?>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}")


def is_actor(found: Fields, kind: str) -> bool:
    return found.get("type") == kind and isinstance(found.get("system"), dict)


def leaves(tree: object, path: tuple[str, ...] = ()) -> Fields:
    """By dotted path, with no `value` at the end: `resources.hope` and `resources.hope.max`."""
    if not isinstance(tree, dict) or len(path) > _DEEPEST:
        return {".".join(path).removesuffix(".value"): tree} if path else {}
    found: Fields = {}
    for key, value in tree.items():
        if key not in _FOR_THE_PROGRAM and (key != "type" or isinstance(value, dict)):
            found |= leaves(value, (*path, key))
    return found


def objects(holder: Fields, key: str) -> list[Fields]:
    rows = holder.get(key)
    return [each for each in rows if isinstance(each, dict)] if isinstance(rows, list) else []


class Values(Boxes):
    """The leaves of an actor or an item. One that is 0 or false says nothing, and may go unread."""

    def prose(self, box: str) -> str:
        """HTML as plain lines. A secret block stays behind, since others read a hero's sheet."""
        marked, secrets = _SECRET.subn("", self.text(box))
        if secrets:
            self.report(box, '<section class="secret">…')
        return plain_lines(marked)

    def flag(self, box: str, usual: bool = False) -> bool:
        if str(self._unread.get(box)) in ("0", "1"):
            return str(self.take(box)) == "1"
        return super().flag(box, usual)

    def skip(self, *starts: str) -> None:
        for box in [each for each in self._unread if each.startswith(starts)]:
            self.take(box)

    def finish(self) -> None:
        for box in [each for each, value in self._unread.items() if str(value).lower() in _UNSET]:
            self.take(box)
        super().finish()


def plain_lines(html: str) -> str:
    text = unescape(_TAG.sub("", _BREAK.sub("\n", _LINK.sub(r"\1", html))))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


class Item(NamedTuple):
    kind: str
    name: str
    values: Values


def name_of(holder: Fields) -> str:
    return str(holder.get("name") or "").strip()[:LONGEST_NAME] or "?"


def items(actor: Fields, misread: list[str]) -> Iterator[Item]:
    for each in objects(actor, "items"):
        values = Values(leaves(each.get("system")), misread, f"{name_of(each)}: ")
        yield Item(str(each.get("type")), name_of(each), values)
