"""The Markdown of posts: a subset, with rules of its own for what people type in a story."""

import re
from functools import cache
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore, block
from markdown_it.rules_inline import StateInline

from rollbook_projections.table.page_links import LINK, link_in

BARS = "\0"
"""Stands for `||` in a text token. The parser lets no text bring this character itself."""

_LINK_BAR = "\r"
"""Stands for the bar of `[[Bree|the village]]` while cells are cut. No text brings it either."""

_MOST_CELLS = 1500
_SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_IN_URLS = "%/:?#@!$&()*+,;="
_STOP = re.compile(r"[\n&*<\[\\\]_`|~]|\b(?:https?://|www\.)", re.IGNORECASE)
_ADDRESS = re.compile(
    r"""\b(?:https?://|(www\.))\w(?:[^\s<>\[\]()|\\"`*«»“”—]|\([^\s<>()|]*\))*""", re.IGNORECASE
)
_AFTER_AN_ADDRESS = ".,;:!?'’…_~"
_TIMES = re.compile(
    r"(?<=[\d)])\*(?=[^\W_]|\()|(?<=[^\W_])\*(?=[\d(])|(?<=\d)\*\*(?=\d)|(?<=\b\w)\*(?=\w\b)"
)
_SPOILER_IN_A_CELL = re.compile(r"(?<!\\)\|\|([^|\n]+)\|\|")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")


@cache
def parser(nesting: int) -> MarkdownIt:
    """No HTML, images or references, and an indented paragraph is prose rather than code."""
    made = MarkdownIt("zero", {"maxNesting": nesting}).enable(
        [
            *("blockquote", "fence", "heading", "hr", "list", "table"),
            *("autolink", "backticks", "emphasis", "entity", "escape", "link", "newline"),
            "strikethrough",
        ]
    )
    made.core.ruler.at("block", _blocks)
    made.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    made.inline.ruler.at("text", _text)
    made.inline.ruler.after("text", "address", _address)
    made.inline.ruler.before("link", "page_link", _page_link)
    made.validateLink = lambda url: bool(_SAFE_LINK.match(url))  # type: ignore[method-assign]
    # Its own ways of tidying an address take a microsecond for each letter.
    made.normalizeLink = lambda url: quote(url, _IN_URLS)  # type: ignore[method-assign]
    made.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    made.parse("a")  # It sorts its rules when first used, which two threads must not do at once.
    return made


def _blocks(state: StateCore) -> None:
    """Keeps a spoiler's or a link's bars from ending a cell. Notes which items follow at once."""
    state.src = LINK.sub(lambda link: _BETWEEN_CELLS.sub(_LINK_BAR, link[0]), state.src)
    state.src = _SPOILER_IN_A_CELL.sub(rf"{BARS}\1{BARS}", state.src)
    block(state)
    lines = ["", *state.src.split("\n")]
    for token in state.tokens:
        token.content = token.content.replace(BARS, "||").replace(_LINK_BAR, "|")
        if token.type == "list_item_open" and token.map:
            token.meta["follows"] = bool(lines[token.map[0]].strip("> \t"))


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A row that is wider than the heading would lose words, so then there is no table."""
    if not table(state, first, end, True):
        return False
    widths = []
    for line in range(first, end):
        if state.isEmpty(line):
            break
        row = state.src[state.bMarks[line] : state.eMarks[line]].strip()
        widths.append(len(_BETWEEN_CELLS.split(row.removeprefix("|").removesuffix("|"))))
    fits = max(widths) == widths[0] and widths[0] * len(widths) <= _MOST_CELLS
    return fits and table(state, first, end, silent)


def _text(state: StateInline, silent: bool) -> bool:
    """Words up to the next sign; or a star that multiplies; or a spoiler's bars."""
    start = state.pos
    if state.src.startswith("||", start, state.posMax):
        words, end = BARS, start + 2
    else:
        stop = _STOP.search(state.src, start, state.posMax)
        times = _TIMES.match(state.src, start, state.posMax)
        end = times.end() if times else stop.start() if stop else state.posMax
        words = state.src[start:end]
    state.pos = end
    state.pending += "" if silent else words
    return end > start


def _page_link(state: StateInline, silent: bool) -> bool:
    found = None if state.linkLevel else LINK.match(state.src, state.pos, state.posMax)
    if not (found and (link := link_in(found))):
        return False
    state.pos = found.end()
    if not silent:
        token = state.push("page_link", "", 0)
        token.content, token.info = link.label, link.target
    return True


def _address(state: StateInline, silent: bool) -> bool:
    if state.linkLevel or not (found := _ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    typed = found[0].rstrip(_AFTER_AN_ADDRESS)
    state.pos += len(typed)
    if not silent:
        href = state.md.normalizeLink(f"https://{typed}" if found[1] else typed)
        state.push("link_open", "a", 1).attrs = {"href": href}
        state.push("text", "", 0).content = typed
        state.push("link_close", "a", -1)
    return True
