"""A story as one web page that needs nothing else: no server, no network, no other file."""

import html
import re
from base64 import b64encode
from collections.abc import AsyncIterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from msgspec import json

from rollbook.base.printable import printable
from rollbook.base.time_slices import give_way, paced
from rollbook.replay.page.atlas import Atlas
from rollbook.replay.page.differences import Edit, edits
from rollbook.replay.page.gallery import Gallery
from rollbook.replay.story import Story
from rollbook_projections.table.sheet_follower import Redrawer
from rollbook_projections.table.sheets import Sheet, sheet_ids
from rollbook_rules.table.campaign import Campaign

_OWN = files(__package__)
_SHARED = files("rollbook") / "pages" / "shared"
_STYLES = (_SHARED / "dice.css", _OWN / "replay.css")
_MODULES = (
    _SHARED / "dom.js",
    _SHARED / "dice.js",
    *(_SHARED / "map" / name for name in ("grid.js", "drawing.js")),
    *(_OWN / name for name in ("atlas.js", "timeline.js", "charts.js", "sheets.js", "replay.js")),
)
_STRETCH = 40
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)


@cache
def content_security_policy() -> str:
    """The page states it itself. Whoever serves the page may send it as a header too."""
    return (
        f"default-src 'none'; style-src '{_hash(_style())}'; script-src '{_hash(_script())}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


async def web_page(story: Story) -> AsyncIterator[str]:
    """Each step carries its edits to the sheets, so the page is written as the log is read."""
    parts, narrator, words = _parts(), story.narrator, story.words
    shown = _Shown(narrator.redrawer(story.source.roster, story.source.reader))
    gallery = Gallery(story.source)
    atlas = Atlas(story, gallery)
    yield str(parts.opening(story.source.roster, words, content_security_policy(), _style()))
    async for step in story.steps():
        atlas.follow(step)
        changed = await shown.edits_to(narrator.campaign if narrator.whole else None)
        if step.seq % _STRETCH == 0:
            yield str(parts.next_stretch())
        if step.told or changed:
            yield str(parts.step(story, step, changed, await gallery.of_post(step)))
    yield str(parts.closing(words, _script(), await gallery.portraits(), await atlas.maps()))


class _Shown:
    """The sheets as the page has them so far."""

    def __init__(self, redrawer: Redrawer) -> None:
        self._redrawer = redrawer
        self._sheets: dict[str | None, Sheet] = {}
        self._on_page: dict[str | None, dict[str, Any]] = {}

    async def edits_to(self, campaign: Campaign | None) -> list[Edit]:
        before, found = self._sheets, list[Edit]()
        drawn = self._redrawer.sheets(campaign, sheet_ids(campaign)) if campaign else ()
        self._sheets = {id: sheet async for id, sheet in paced(drawn) if sheet}
        for id in before | self._sheets:
            if before.get(id) is not (new := self._sheets.get(id)):
                old, self._on_page[id] = self._on_page.get(id, {}), _on_page(new)
                found += edits(old, self._on_page[id])
                await give_way()
        return found


def _on_page(sheet: Sheet | None) -> dict[str, Any]:
    """The prefix keeps an id such as `7` or `__proto__` an ordinary key in JavaScript."""
    return {f"#{sheet.character or ''}": msgspec.to_builtins(sheet)} if sheet else {}


@cache
def _parts() -> Any:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"printable": printable, "attribute": _attribute}
    return environment.from_string(_read(_OWN / "replay.html")).module


@cache
def _style() -> str:
    return "\n".join(map(_read, _STYLES))


@cache
def _script() -> str:
    """The modules as one. They share a scope, so each top-level name is used only once."""
    return "\n".join(_IMPORT.sub("", _read(module)) for module in _MODULES)


def _read(file: Traversable) -> str:
    return file.read_text("utf-8")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _attribute(value: object) -> Markup:
    """JSON to stand between single quotes, where its many double ones need no escape."""
    return Markup(html.escape(json.encode(value).decode(), quote=False).replace("'", "&#39;"))
