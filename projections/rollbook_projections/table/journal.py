"""The journal's rows: how each page stands, its words as they are searched, and its mentions.

Only game masters see the entries behind most of them, so they are no tables for readers to list.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from rollbook_events.table.journal import PageAnnotated, PageEvent, PageShared, PageWritten
from rollbook_projections.table.chronicle import post_in
from rollbook_projections.table.page_links import name_of, without_targets
from rollbook_projections.table.projection import Entry, Row, projection
from rollbook_projections.table.rich_text import Node, as_typed, parse, text_of
from rollbook_projections.table.word_match import indexed
from rollbook_rules.table.pages import Page, Standing

_LONGEST_EXCERPT = 300


class PageRow(Row):
    """A page just after an entry about it. Only an entry that wrote it has a `title` and `name`.

    `wording` and `annotation` are the entries that hold its two parts. `readers` is the audience
    of the first.
    """

    id: str
    number: int
    page: Standing
    readers: list[str] | None
    wording: int
    annotation: int | None
    title: str | None = None
    name: str | None = None
    pictures: tuple[str, ...] = ()


class PageReader(Row):
    """A member, or `*` for everyone, who was given a page. It may have been taken back since."""

    reader: str
    number: int


class PagePassage(Row):
    """`shown` is a wording without its markup. `title` and `note` are in the index's form."""

    id: str
    number: int
    shown: str
    title: str
    note: str


class Mention(Row):
    """A link to `name`, and the line that holds it. It is in a page if it has that page's `id`.

    It is `veiled` if it shows other words than the name.
    """

    name: str
    text: str
    veiled: bool = False
    id: str | None = None
    number: int | None = None


@projection("pages", version=1, key=("id", "number"), index=("name",))
def _pages(entry: Entry, game: object) -> Iterator[PageRow]:
    """An erased wording has no row, and a page is listed only with that of its latest."""
    if page := _page_in(entry):
        standing = Standing(**{name: getattr(page, name) for name in Standing.__struct_fields__})
        readers, annotation = page.audience(page.wording), next(reversed(page.annotations), None)
        row = PageRow(page.id, page.number, standing, readers, page.wording, annotation)
        if isinstance(written := entry.events[0], PageWritten):
            row.title, row.name = written.title, name_of(written.title)
            row.pictures = written.pictures
        if row.title != "":
            yield row


@projection("page_readers", version=1, index=("reader",))
def _readers(entry: Entry, game: object) -> Iterator[PageReader]:
    match entry.events:
        case [PageShared(number, members)]:
            yield from (PageReader(member, number) for member in members)
        case [PageWritten(number, owner=str(owner))]:
            yield PageReader(owner, number)


@projection("page_passages", version=1, text=("title", "note"))
def _passages(entry: Entry, game: object) -> Iterator[PagePassage]:
    page = _page_in(entry)
    if page and isinstance(event := entry.events[0], PageWritten | PageAnnotated):
        note, title, described = without_targets(entry.note or ""), "", dict[str, str]()
        if isinstance(event, PageWritten):
            title, described = event.title, event.descriptions
        tree = parse(note)
        shown = "\n".join([text_of(tree).strip() if tree else note, *described.values()])
        words = (indexed(each, ("en", "es")) for each in (title, shown))
        yield PagePassage(page.id, page.number, shown, *words)


@projection("mentions", version=1, index=("name",))
def _mentions(entry: Entry, game: object) -> Iterator[Mention]:
    page, post, note = _page_in(entry), post_in(entry.record), entry.note or ""
    found: dict[str, Mention] = {}
    if "[[" in note:
        read = parse if page or (post and post.markdown) else as_typed
        for line in _lines_of(read(note) or ()):
            text = " ".join(without_targets(text_of(line)).split())
            for node in _links_in(line):
                name = name_of(node.link or "")
                veiled = name not in name_of(node.text or "")
                if name not in found or found[name].veiled > veiled:
                    found[name] = Mention(name, _excerpt(text, node), veiled)
    if post and post.page and post.speaker:
        found[name_of(post.speaker)] = Mention(name_of(post.speaker), "")
    for each in found.values():
        yield structs.replace(each, id=page.id, number=page.number) if page else each


def _page_in(entry: Entry) -> Page | None:
    event = next(iter(entry.events), None)
    pages = entry.campaign.table.journal.pages
    return pages.get(event.number) if isinstance(event, PageEvent) else None


def _lines_of(blocks: Iterable[Node]) -> Iterator[list[Node]]:
    for block in blocks:
        if block.kind in ("paragraph", "heading", "row"):
            yield block.children
        else:
            yield from _lines_of(block.children)


def _links_in(nodes: Iterable[Node]) -> Iterator[Node]:
    """To list one in a spoiler would tell what that hides."""
    for node in nodes:
        if node.link:
            yield node
        elif node.kind != "spoiler":
            yield from _links_in(node.children)


def _excerpt(text: str, link: Node) -> str:
    start, end = around(text, max(text.find(link.text or ""), 0))
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def around(text: str, at: int) -> tuple[int, int]:
    """The bounds of an excerpt that holds the place `at`."""
    start = max(min(at - _LONGEST_EXCERPT // 4, len(text) - _LONGEST_EXCERPT), 0)
    start = (start and text.find(" ", start, at) + 1) or start
    return start, min(start + _LONGEST_EXCERPT, len(text))


PAGES, PAGE_READERS, PAGE_PASSAGES = (
    replace(each, listed=False, only=PageEvent) for each in (_pages, _readers, _passages)
)
MENTIONS = replace(_mentions, listed=False)
