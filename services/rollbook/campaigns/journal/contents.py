"""Listing and searching the journal."""

from msgspec import Struct, structs

from rollbook.base.time_slices import paced
from rollbook.campaigns.journal.index import HEAD, ROWS, Head, Index, Listed, is_current, page_of
from rollbook.campaigns.story.items import Match
from rollbook.campaigns.story.search import split_needles
from rollbook.projections.file import ROWS_AN_ENTRY, table_of, value_of
from rollbook_events.table.journal import PageKind
from rollbook_projections.table.journal import PAGE_PASSAGES, PAGE_READERS, around
from rollbook_projections.table.page_links import name_of
from rollbook_projections.table.word_match import Query, Span
from rollbook_rules.table.pages import EVERYONE

MOST_FOUND = 50

_PASSAGES = table_of(PAGE_PASSAGES)
_FEW = 200
_WANTED = f"""coalesce({value_of("page.removed", "h")}, 0) = :removed
    AND coalesce({value_of("page.kind", "h")} = :kind, 1)"""


class Contents(Struct, frozen=True):
    """`more` says that the list stops short."""

    pages: list[Listed]
    more: bool = False


class Wanted(Struct, frozen=True):
    """`q` is sought in titles and words, and `title` in titles alone. `link` is a link's name."""

    q: str = ""
    title: str = ""
    link: str = ""
    kind: PageKind | None = None
    removed: bool = False


class _Found(Head):
    shown: str


class _Given(Struct):
    number: int


async def contents(index: Index, wanted: Wanted, *, skip: int, limit: int | None) -> Contents:
    """By title; or what a search found: in titles and then in words, the latest written first."""
    if wanted.link:
        found = await index.linked([name_of(wanted.link)])
        return Contents([await index.listed(head) for head in found.values()])
    if query := Query(wanted.q or wanted.title, ("en", "es")):
        return await _search(
            index, wanted, query, skip, min(skip + (limit or MOST_FOUND), MOST_FOUND)
        )
    few = await _shortlist(index)
    among = f"r.id IN ({few})" if few else f"{value_of('name', 'r')} >= ''"
    sql = f"""SELECT {HEAD} FROM {ROWS} r {page_of("r")}
        WHERE {among} AND r.seq = w.seq AND {_WANTED}
        ORDER BY {value_of("name", "r")}, r.seq LIMIT :limit OFFSET :skip"""
    heads = await index.select(Head, sql, **_values(wanted, skip, limit))
    pages = [await index.listed(head) async for head in paced(heads[:limit])]
    return Contents(pages, len(heads) > len(pages))


async def _shortlist(index: Index) -> str | None:
    """SQL for the wordings of one who reads few pages, which spares a look at all the others."""
    if index.is_master:
        return None
    sql = f"""SELECT {value_of("number")} AS number FROM "{table_of(PAGE_READERS)}"
        WHERE {value_of("reader")} IN (:member, '{EVERYONE}') LIMIT {_FEW}"""
    given = await index.select(_Given, sql, PAGE_READERS, member=index.member)
    if len(given) == _FEW:
        return None
    firsts = ", ".join(str(each.number * ROWS_AN_ENTRY) for each in given)
    return f"SELECT w.id FROM {ROWS} r {page_of('r')} WHERE r.id IN ({firsts})"


def _values(wanted: Wanted, skip: int, limit: int | None) -> dict[str, object]:
    most = limit + 1 if limit else -1
    return {"kind": wanted.kind, "removed": wanted.removed, "skip": skip, "limit": most}


async def _search(index: Index, wanted: Wanted, query: Query, skip: int, end: int) -> Contents:
    few, found = await _shortlist(index), dict[int, _Found]()
    for columns in [("title",), ("title", "note")] if wanted.q else [("title",)]:
        rows = await _passages(index, query, columns, few, _values(wanted, 0, end))
        for each in rows:
            found.setdefault(each.data.number, each)  # Both of its parts may match.
        if more := max(len(rows), len(found)) > end:
            break
    pages = []
    async for each in paced([*found.values()][skip:end]):
        page = await index.listed(each)
        if wanted.q and (spans := query.find([each.title, each.shown])):
            page = structs.replace(page, match=_excerpt(each.shown, spans[1]))
        pages.append(page)
    return Contents(pages, more)


async def _passages(
    index: Index, query: Query, columns: tuple[str, ...], few: str | None, values: dict[str, object]
) -> list[_Found]:
    needles = query.needles(())
    match, short = ("", needles) if few else split_needles(needles, columns)
    tables, order = f'"{_PASSAGES}" p', "p.id"
    if match:
        tables, order = (
            f'"{_PASSAGES}/text"(:match) t CROSS JOIN {tables} ON p.id = t.rowid',
            "t.rowid",
        )
    texts = " || ".join(value_of(column, "p") for column in columns)
    sql = f"""SELECT {HEAD}, {value_of("shown", "p")} AS shown FROM {tables} {page_of("p")}
        WHERE {f"p.id IN ({few})" if few else 1} AND {is_current("p")} AND {_WANTED}
        AND NOT EXISTS (
            SELECT 1 FROM json_each(:short) term WHERE NOT EXISTS (
                SELECT 1 FROM json_each(term.value) needle WHERE instr({texts}, needle.value)))
        ORDER BY {order} DESC LIMIT :limit OFFSET :skip"""
    return await index.select(_Found, sql, PAGE_PASSAGES, **values, match=match, short=short)


def _excerpt(text: str, spans: list[Span]) -> Match:
    start, end = around(text, spans[0][0] if spans else 0)
    return Match(text[start:end], [(a - start, b - start) for a, b in spans if b <= end])
