"""One Markdown file of a vault: its front matter, its words and its comments, read and written."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from msgspec import json

from rollbook.upkeep.vault import LeftOut
from rollbook.upkeep.vault.archive import stem_of
from rollbook_events.table.journal import PageKind
from rollbook_projections.table.page_links import name_of

CODE = r"""(?ms: ^[ \t>]*+ (?:(?:[-*+]|\d++[.)])[ ]++)? (?P<fence>`{3,}+|~{3,}+) (?=[^`\n]*+$)
        (?P<fenced>.*?) (?:\n[ \t>]*+(?P=fence)[`~ \t]*+$|\Z) )
    | (?<![`\\])(?P<ticks>`++)[^`\n]++(?P=ticks)(?!`)"""
"""A verbose pattern. Obsidian sees neither comments nor links within code."""

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_LONGEST_FRONT_MATTER = 4096
_LONGEST_TITLE = 200
_COMMENT = re.compile(r"(?s:%%(?P<comment>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z))")
_COMMENT_OR_CODE = re.compile(f"{_COMMENT.pattern} | {CODE}", re.VERBOSE)
_STAMP = re.compile(r"([a-z0-9_-]{1,64})/([a-z0-9_-]{1,64})/(\d{1,15})/(\d{1,15})")
_TO_ESCAPE = re.compile(r"([%<])(\\*+)(?=%|!--)")
_ESCAPED = re.compile(r"([%<])\\(\\*+)(?=%|!--)")
_OURS = ("kind", "done", "rollbook", "rollbook-title", "rollbook-file")
_PROPERTY = re.compile(r"[\w -]+:\s")
_DONE = ("true", "yes", "done", "complete", "completed", "si", "hecha", "completada")
_KINDS: dict[str, PageKind] = {
    word: kind
    for kind, words in zip(
        get_args(PageKind),
        (
            "person people npc character persona personaje pnj",
            "place location lugar lugares localizacion localizaciones",
            "quest mision misiones",
            "handout ayuda documento",
            "recap session resumen resumenes sesion sesiones",
            "note nota",
        ),
        strict=True,
    )
    for word in words.split()
}


class Stamp(NamedTuple):
    """Where an exported file came from: which wordings of which page. `annotation` may be 0."""

    campaign: str
    page: str
    wording: int
    annotation: int


@dataclass(kw_only=True)
class Note:
    """`secrets` are the properties for which a page has no place, such as its `folder`, and then
    its comments. It `has_secrets` if the file itself held any.
    """

    title: str
    words: str
    secrets: str
    has_secrets: bool = False
    kind: PageKind | None = None
    done: bool = False
    aliases: list[str] = field(default_factory=list)
    stamp: Stamp | None = None


def read_note(path: str, data: bytes) -> Note:
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeError:
        raise LeftOut("encoding") from None
    if "\0" in text:
        raise LeftOut("encoding")
    front = _FRONT_MATTER.match(text)
    values, sources = _properties(front[1] if front else "")
    stamp = _STAMP.fullmatch(_first(values, "rollbook"))
    words, comments = _without_comments(text[front.end() if front else 0 :])
    kinds = [_kind(each) for key in ("kind", "type", "tipo") for each in values.get(key, ())]
    folder = posixpath.dirname(path)
    hints = [*values.get("tags", ()), *reversed(folder.split("/"))]
    title, taken = stem_of(path), {*_OURS} if any(kinds) else {*_OURS} - {"kind"}
    if _first(values, "rollbook-file") == title:
        title = _first(values, "rollbook-title").strip() or title
    properties = [source for key, source in sources if source and key not in taken]
    has_secrets = any([*properties, *comments])
    if folder and not stamp and "folder" not in values:
        properties.insert(0, _property("folder", folder))
    secrets = "\n\n".join(filter(None, ["\n".join(properties), *comments]))
    marks = ("done",) if stamp else ("done", "status", "estado")
    return Note(
        title=title[:_LONGEST_TITLE],
        words=_ESCAPED.sub(r"\1\2", words) if stamp else words,
        secrets=_ESCAPED.sub(r"\1\2", secrets) if stamp else secrets,
        has_secrets=has_secrets,
        kind=next(filter(None, [*kinds, *map(_kind, hints)]), None),
        done=any(name_of(_first(values, key)) in _DONE for key in marks),
        aliases=[*values.get("aliases", ()), *values.get("alias", ())],
        stamp=Stamp(stamp[1], stamp[2], int(stamp[3]), int(stamp[4])) if stamp else None,
    )


def written(note: Note, stem: str, pictures: list[str]) -> str:
    """The file that `read_note` reads as `note`. `pictures` are lines that embed them.

    The secrets come first, where nothing that the words leave open can swallow their marks. Their
    first paragraph is among the properties, if it reads back the same from there.
    """
    front: dict[str, object] = {"kind": note.kind}
    front |= {"done": note.done} if note.kind == "quest" else {}
    front |= {"rollbook-title": note.title, "rollbook-file": stem} if stem != note.title else {}
    front["rollbook"] = "/".join(map(str, note.stamp or ()))
    ours = [_property(key, value) for key, value in front.items()]
    words, secrets = (_TO_ESCAPE.sub(r"\1\\\2", each) for each in (note.words, note.secrets))

    def file(properties: list[str], comment: str) -> str:
        parts = (comment and f"%%\n{comment}\n%%", "\n".join(pictures), words)
        return "\n".join(["---", *properties, "---", "\n\n".join(filter(None, parts)), ""])

    first, _, rest = secrets.partition("\n\n")
    if _PROPERTY.match(first):
        read = read_note(stem, (text := file([first, *ours], rest)).encode())
        if (read.secrets, read.stamp) == (note.secrets, note.stamp):
            return text
    return file(ours, secrets)


def folder_of(note: Note) -> str:
    """The folder that it came from, if its secrets still say."""
    return _first(_properties(note.secrets.partition("\n\n")[0])[0], "folder")


def _property(key: str, value: object) -> str:
    return f"{key}: {json.encode(value).decode()}"


def _without_comments(text: str) -> tuple[str, list[str]]:
    """Even those in fenced code, since a fence that is misread must expose nothing.

    A comment that is never closed hides all that follows.
    """
    comments = []

    def taken_out(found: re.Match[str]) -> str:
        comments.append((found["comment"] or found["html"] or "").strip())
        return ""

    def replaced(found: re.Match[str]) -> str:
        if found["fence"]:
            before, after = text[found.start() : found.start("fenced")], found.end("fenced")
            return before + _COMMENT.sub(taken_out, found["fenced"]) + text[after : found.end()]
        return found[0] if found["ticks"] else taken_out(found)

    return _COMMENT_OR_CODE.sub(replaced, text).strip(), comments


def _properties(front: str) -> tuple[dict[str, list[str]], list[tuple[str, str]]]:
    """The words that each property holds, and each as it was typed. Bad YAML is one, unnamed."""
    import yaml  # slow to import

    try:
        root = yaml.compose(front, yaml.BaseLoader) if len(front) < _LONGEST_FRONT_MATTER else None
    except (yaml.YAMLError, RecursionError):
        root = None
    if not isinstance(root, yaml.MappingNode):
        return {}, [("", front.strip())]
    keys = [key.value.lower() if isinstance(key.value, str) else "" for key, _ in root.value]
    starts = [0, *(key.start_mark.index for key, _ in root.value[1:]), len(front)]
    values = {key: [*_words_in(value)] for key, (_, value) in zip(keys, root.value, strict=True)}
    return values, [(key, front[starts[n] : starts[n + 1]].strip()) for n, key in enumerate(keys)]


def _words_in(node: Any) -> Iterator[str]:
    for each in node.value if node.id == "sequence" else [node]:
        if each.id == "scalar":
            yield each.value.encode(errors="replace").decode()


def _first(values: dict[str, list[str]], key: str) -> str:
    return next(iter(values.get(key, ())), "")


def _kind(hint: str) -> PageKind | None:
    """Such as `NPCs`, `#world/place` or `02 Misiones`."""
    words = re.findall(r"[a-z]+", name_of(hint))
    return next(
        filter(None, (_KINDS.get(w) or _KINDS.get(w.removesuffix("s")) for w in words)), None
    )
