"""A post's Markdown as a small tree, so that nothing that shows it has to trust any markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from rollbook_projections.table.page_links import LINK, link_in

if TYPE_CHECKING:
    from markdown_it.token import Token

# A post is parsed in one step, so these bound how long it can hold the event loop.
MAX_MARKS = 1500
MAX_LINES = 500
MAX_DEPTH = 12

HIDDEN = "▒▒▒"
"""Stands for a spoiler where nobody can ask to see it."""

Kind = Literal[
    "paragraph",
    "heading",
    "quote",
    "list",
    "ordered_list",
    "item",
    "code_block",
    "rule",
    "table",
    "row",
    "cell",
    "text",
    "emphasis",
    "strong",
    "strike",
    "spoiler",
    "code",
    "link",
    "break",
]


class Node(Struct, frozen=True, omit_defaults=True):
    """A part of a post. `text`, `code` and `code_block` have `text`; a `link` has `href`.

    `start` is the first number of an `ordered_list`, and `level` the rank of a `heading`. The
    first `row` of a `table` is its heading, and a `cell` may have `align`. A `text` that was typed
    in `[[brackets]]` has a `link`: the name of a page or a character, which may not exist.
    """

    kind: Kind
    text: str | None = None
    href: str | None = None
    children: "list[Node]" = []
    start: int = 1
    level: int = 1
    align: str | None = None
    link: str | None = None


_KINDS: dict[str, Kind] = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "blockquote_open": "quote",
    "bullet_list_open": "list",
    "ordered_list_open": "ordered_list",
    "list_item_open": "item",
    "fence": "code_block",
    "hr": "rule",
    "table_open": "table",
    "tr_open": "row",
    "th_open": "cell",
    "td_open": "cell",
    "text": "text",
    "page_link": "text",
    "em_open": "emphasis",
    "strong_open": "strong",
    "s_open": "strike",
    "code_inline": "code",
    "link_open": "link",
    "softbreak": "break",
    "hardbreak": "break",
}
_INLINE = ("text", "emphasis", "strong", "strike", "spoiler", "code", "link")
_MARKS = "!#$%&*+-:<=>@[\\]^_`{|}~"
"""The parser stops to think at these, and passes quickly over all else."""
_SPOKEN = re.compile(r"^[¿¡]|[.?!…][\"»”]?$|\s[-–—][^\W\d]", re.MULTILINE)
_FIRST_YEAR = 100


def parse(markdown: str, *, lengths: int = 1) -> list[Node] | None:
    """The tree. A text with more markup than so many `lengths` of a post is read `as_typed`."""
    marks = sum(map(markdown.count, _MARKS)) + markdown.lower().count("www.")
    if marks > lengths * MAX_MARKS or len(markdown.splitlines()) > lengths * MAX_LINES:
        return as_typed(markdown)
    # Imported late, so that a short command starts quickly.
    from rollbook_projections.table.post_syntax import BARS, parser

    path: list[list[Node]] = [[]]
    opened: list[list[Token]] = [[]]
    """For each step of the path, the tokens that opened its nodes."""
    # The parser drops what is nested past its own limit, so that limit is beyond ours.
    for token in _flat(parser(2 * MAX_DEPTH).parse(markdown)):
        if token.nesting < 0:
            nodes, tokens = path.pop(), opened.pop()
            if token.type.endswith("list_close") and _is_prose(nodes, tokens):
                path[-1].pop()
                _add_as_prose(path[-1], nodes, tokens)
        elif token.attrs.get("href") == "":  # The parser never asks whether that is safe.
            path.append(path[-1])
            opened.append([])
        else:
            path[-1].append(node := _node(token))
            opened[-1].append(token)
            if token.nesting > 0:
                path.append(node.children)
                opened.append([])
        if len(path) > MAX_DEPTH:
            return as_typed(markdown)
    return _Spoilers(path[0], BARS).tree


def as_typed(text: str) -> list[Node] | None:
    """A tree in which only spoilers and `[[links]]` are marked, or None if the text has none."""
    if text.count("||") < 2 and not any(map(link_in, LINK.finditer(text))):
        return None
    lines = [node for line in text.splitlines() for node in (Node("break"), *_linked(line))]
    return _Spoilers([Node("paragraph", children=lines[1:])], "||").tree


def _linked(line: str) -> Iterator[Node]:
    done = 0
    for found in LINK.finditer(line):
        if link := link_in(found):
            yield from (Node("text", line[done : found.start()]), _link_node(*link))
            done = found.end()
    yield Node("text", line[done:])


def _link_node(target: str, label: str) -> Node:
    return Node("text", label, link=target)


def text_of(nodes: Iterable[Node]) -> str:
    """The words of a tree without their markup, and without its spoilers. A block ends a line."""
    return "".join(
        HIDDEN
        if node.kind == "spoiler"
        else (node.text or "") + text_of(node.children) + _ending(node)
        for node in nodes
    )


def _ending(node: Node) -> str:
    return "" if node.kind in _INLINE else " " if node.kind == "cell" else "\n"


def _flat(tokens: "Iterable[Token]") -> "Iterator[Token]":
    for token in tokens:
        if token.type == "inline":
            yield from _flat(token.children or ())
        elif token.tag not in ("thead", "tbody") and (token.type != "text" or token.content):
            yield token


def _node(token: "Token") -> Node:
    match kind := _KINDS[token.type]:
        case "text" if token.type == "page_link":
            return _link_node(token.info, token.content)
        case "text" | "code":
            return Node(kind, token.content)
        case "code_block":
            return Node(kind, token.content.removesuffix("\n"))
        case "link":
            return Node(kind, href=str(token.attrs["href"]))
        case "ordered_list":
            return Node(kind, start=int(token.attrs.get("start", 1)))
        case "heading":
            return Node(kind, level=len(token.markup))
        case "cell":
            return Node(kind, align=str(token.attrs.get("style", "")).partition(":")[2] or None)
    return Node(kind)


def _is_prose(items: list[Node], tokens: "list[Token]") -> bool:
    """Whether what Markdown takes for a list is dialogue, or lines that begin with a year."""
    if not tokens[0].info:
        said = text_of(block for item in items for block in item.children[:1])
        return tokens[0].markup == "-" and bool(_SPOKEN.search(said))
    numbers = [int(token.info) for token in tokens]
    counts = numbers in ([*range(numbers[0], numbers[0] + len(numbers))], [1] * len(numbers))
    return numbers[0] >= _FIRST_YEAR or not counts


def _add_as_prose(blocks: list[Node], items: list[Node], tokens: "list[Token]") -> None:
    """Each item with its dash or number, and on the next line if it was typed there."""
    for item, token in zip(items, tokens, strict=True):
        rest, lead = list(item.children), f"{token.info}{token.markup} "
        line = rest.pop(0).children if rest and rest[0].kind == "paragraph" else []
        if line and line[0].kind == "text" and not line[0].link:
            lead += line.pop(0).text or ""
        if token.meta["follows"] and blocks and blocks[-1].kind == "paragraph":
            blocks[-1].children.append(Node("break"))
        else:
            blocks.append(Node("paragraph"))
        blocks[-1].children.extend([Node("text", lead), *line])
        blocks += rest


class _Spoilers:
    """Hides what lies between each pair of `bars`, even from one paragraph to another."""

    def __init__(self, tree: list[Node], bars: str) -> None:
        self._bars = bars
        self._left = self._count(tree)
        self._is_open = False
        self.tree = self._marked(tree) if self._left else tree

    def _count(self, nodes: list[Node]) -> int:
        own = sum((node.text or "").count(self._bars) for node in nodes if node.kind == "text")
        return own + sum(self._count(node.children) for node in nodes)

    def _marked(self, nodes: list[Node]) -> list[Node]:
        marked: list[Node] = []
        for node, is_hidden in chain.from_iterable(map(self._pieces, nodes)):
            if not is_hidden:
                marked.append(node)
            elif marked and marked[-1].kind == "spoiler":
                marked[-1].children.append(node)
            else:
                marked.append(Node("spoiler", children=[node]))
        return marked

    def _pieces(self, node: Node) -> Iterator[tuple[Node, bool]]:
        if node.kind == "text" and not node.link:
            words, *later = (node.text or "").split(self._bars)
            for at, after in enumerate(later):
                self._left -= 1
                if at and self._is_open and not words:  # Four bars in a row hide nothing.
                    words, self._is_open = f"||||{after}", False
                elif self._is_open or self._left:
                    yield from [(Node("text", words), self._is_open)] * bool(words)
                    words, self._is_open = after, not self._is_open
                else:
                    words += f"||{after}"
            yield from [(Node("text", words), self._is_open)] * bool(words)
        elif node.kind in (*_INLINE, "break") and not self._count(node.children):
            yield node, self._is_open
        elif node.kind == "code_block" and self._is_open:
            yield Node("paragraph", children=self._marked([Node("code", node.text)])), False
        else:
            yield structs.replace(node, children=self._marked(node.children)), False
