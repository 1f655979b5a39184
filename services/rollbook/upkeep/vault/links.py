"""A note's links and embedded pictures, as a page has them. Obsidian links by path, we by title."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import unquote

from rollbook.upkeep.vault import LeftOut
from rollbook.upkeep.vault.archive import NOTES, PICTURES, Archive, stem_of
from rollbook.upkeep.vault.notes import CODE, Note
from rollbook_projections.table.page_links import name_of
from rollbook_rules.table.post_rolls import is_roll

_LINK = r"""(?P<bang>!)?(?:
    \[\[ (?P<target>[^\[\]|\n]{1,1000}?) (?:(?P<bar>\\?\|)(?P<label>[^\[\]\n]{0,1000}+))? \]\]
    | \[ (?P<text>(?:[^\[\]\\\n]|\\.){0,2000}+) \]\(
      (?: <(?P<angled>[^<>\n]{1,1000}+)>
        | (?P<url>(?:[^\s()]|\([^\s()]{0,99}+\)|\ (?!")){1,1000}+) )
      (?:\ "[^"\n]{0,300}+")? \))"""
_LINK_OR_CODE = re.compile(f"{_LINK} | {CODE}", re.VERBOSE)
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SIZE = re.compile(r"(?:^|(?<!\\)\|)\s*\d+(?:x\d+)?\s*$")
_FILE = re.compile(r"\.[a-z][a-z0-9]{1,5}$", re.IGNORECASE)
_LONGEST_DESCRIPTION = 1000


@dataclass
class Rewritten:
    """A text without its `pictures`, which are paths, each with its description."""

    text: str = ""
    pictures: dict[str, str] = field(default_factory=dict)
    missing: list[LeftOut] = field(default_factory=list)


class Links:
    """`notes` are by path, and have the titles that their pages will have."""

    def __init__(self, archive: Archive, notes: Mapping[str, Note]) -> None:
        self._archive, self._notes = archive, notes
        self._titles = {name_of(note.title) for note in notes.values()}
        self._aliased = {name_of(e): path for path, note in notes.items() for e in note.aliases}

    def rewritten(self, text: str, source: str) -> Rewritten:
        made = Rewritten()
        made.text = _LINK_OR_CODE.sub(partial(self._replaced, source, made), text).strip()
        return made

    def _replaced(self, source: str, made: Rewritten, found: re.Match[str]) -> str:
        """An exported file was a page already, so only what Obsidian added to it changes."""
        if found["fence"] or found["ticks"]:
            return found[0]
        is_ours, is_wiki = self._notes[source].stamp is not None, found["target"] is not None
        address = found["angled"] or found["url"]
        label = (found["label"] if is_wiki else found["text"]) or ""
        if address and _ADDRESS.match(address):
            if is_ours or not found["bang"]:
                return found[0]
            made.missing.append(LeftOut("on_the_web", name=address))
            return f"[{label or address}]({address})"
        target, mark, heading = (found["target"] or unquote(address)).strip().partition("#")
        path = self._archive.find(target, source) if target else source
        if found["bang"] and path and path.lower().endswith(PICTURES):
            described = " ".join(re.sub(r"\\(.)", r"\1", _SIZE.sub("", label)).split())
            made.pictures.setdefault(path, described[:_LONGEST_DESCRIPTION])
            return ""
        if is_ours and not (is_wiki and target and path and self._is_misnamed(target, path)):
            return found[0]
        if found["bang"] and not path and _FILE.search(target):
            made.missing.append(LeftOut("missing", name=target))
        if not (is_wiki or (path or target).lower().endswith(NOTES)):
            return found[0]
        if is_wiki and is_roll(found[0].lstrip("!")[2:-2]):
            return found[0]
        name = posixpath.basename(target)
        name = stem_of(name) if name.lower().endswith(NOTES) else name
        note = self._notes.get(path or self._aliased.get(name_of(target), ""))
        if note and name_of(note.title) != name_of(name):
            name, label = note.title, label or name or heading
        return f"[[{name}{mark}{heading}{(found['bar'] or '|') + label if label else ''}]]"

    def _is_misnamed(self, target: str, path: str) -> bool:
        return path in self._notes and name_of(target) not in self._titles
