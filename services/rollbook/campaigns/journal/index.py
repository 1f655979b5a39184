"""Finding the pages that a reader may see. Every question about the journal begins here."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType

from rollbook.base.errors import NotFound
from rollbook.campaigns import Campaigns
from rollbook.campaigns.rows.reader import select
from rollbook.campaigns.story.items import Match
from rollbook.projections.file import ROWS_AN_ENTRY, table_of, value_of
from rollbook_events.table.journal import PageKind
from rollbook_projections.rows import Projection
from rollbook_projections.table.journal import PAGES, PageRow
from rollbook_projections.table.page_links import name_for, names_in, number_named, without_targets
from rollbook_projections.table.roster import Reader, Roster
from rollbook_rules.table.pages import EVERYONE, Standing, meant, no_page, number_in, numbered_id

S = TypeVar("S", bound=Struct)

ROWS = f'"{table_of(PAGES)}"'


def same_page(row: str, other: str) -> str:
    return " AND ".join(f"{value_of(name, row)} = {value_of(name, other)}" for name in PAGES.key)


def head_of(row: str) -> str:
    """SQL for the id of the latest row about the page that a row has the key of."""
    return f"""(SELECT l.id FROM {ROWS} l WHERE {same_page("l", row)}
        AND l.id < (:seq + 1) * {ROWS_AN_ENTRY} ORDER BY l.id DESC LIMIT 1)"""


def page_of(row: str) -> str:
    """SQL that joins a row to its page `h`, if the reader may see that, and its wording `w`."""
    readers = value_of("readers", "h")
    return f"""CROSS JOIN {ROWS} h ON h.id = {head_of(row)}
            AND (:sees_hidden OR {readers} IS NULL OR sees(h.seq, {readers}))
        CROSS JOIN {ROWS} w ON w.id = {value_of("wording", "h")} * {ROWS_AN_ENTRY}"""


def is_current(row: str) -> str:
    """SQL that says whether a row is from a part of the page `h` that the reader is now shown."""
    annotation = value_of("annotation", "h")
    return f"({row}.seq = w.seq OR :sees_hidden AND {row}.seq = {annotation})"


HEAD = f"""h.data, {value_of("title", "w")} AS title, EXISTS (
    SELECT 1 FROM {ROWS} o WHERE {value_of("id", "o")} = {value_of("id", "h")}
    AND {value_of("number", "o")} > {value_of("number", "h")} UNION ALL
    SELECT 1 FROM {ROWS} o WHERE {value_of("id", "o")} = {value_of("id", "h")}
    AND {value_of("number", "o")} < {value_of("number", "h")}) AS has_namesake"""
"""The columns of a `Head`."""

IS_LISTED = f"{value_of('page.removed', 'h')} IS NOT 1"


class Head(Struct):
    """A page as it stands. It `has_namesake` if another, perhaps a secret one, has its id."""

    data: PageRow
    title: str
    has_namesake: bool


class _Linked(Head):
    name: str
    wording: int


class Listed(Struct, frozen=True, kw_only=True):
    """A page in a list. Its `number` is the same for every reader, and its `id` nearly always.

    `owner` is the player whose page it is. It is `shared` if anyone else but the game masters
    reads it, and `public` if everyone does. `match` is where a search found its words.
    """

    id: str
    number: int
    title: str
    kind: PageKind
    done: bool
    owner: str | None
    shared: bool
    public: bool
    may_edit: bool
    match: Match | UnsetType = UNSET


def may_lead_to(target: Standing, source: Standing) -> bool:
    """Whether a link that shows other words may be seen to lead to `target`.

    Otherwise `[[Osmund|the masked man]]` would unmask him to a player with notes on Osmund.
    """
    return target.owner in (None, source.owner)


class Index:
    """Only game masters see the journal's entries, so it is a page's own audience that counts."""

    def __init__(self, campaigns: Campaigns, roster: Roster, reader: Reader) -> None:
        self.campaigns, self.roster, self.reader = campaigns, roster, reader
        self.is_master = roster.sees_hidden(reader)
        self.member = reader.member if reader.member in roster.members else None
        seat = roster.members.get(self.member or "")
        self.may_write = self.is_master or (seat is not None and seat.role != "spectator")

    async def select(self, kind: type[S], sql: str, /, *more: Projection, **values: Any) -> list[S]:
        asked = (self.campaigns, self.roster, self.reader, kind, sql, [PAGES, *more])
        return await select(*asked, **values)

    def since(self, page: Standing) -> int:
        """The earliest wording that the reader may see, of a page that they may."""
        since = page.since(self.member, is_master=self.is_master)
        assert since, "the index gives no other"
        return since

    def may_edit(self, page: Standing) -> bool:
        return self.may_write and page.is_edited_by(self.member, is_master=self.is_master)

    async def as_shown(self, page: Standing, note: str) -> str:
        """One who only reads a page is not told where a link leads that they cannot follow."""
        if self.may_edit(page) or "|" not in note:
            return note
        linked = await self.linked(names_in(note))
        known = {name for name, each in linked.items() if may_lead_to(each.data.page, page)}
        return without_targets(note, known)

    async def page(self, id: str) -> Head:
        """The page that the reader means by `id`, or `NotFound`."""
        first = f"{value_of('id', 'r')} = :id AND {value_of('number', 'r')} = r.seq"
        if number := number_in(id):
            first = f"r.id = {number * ROWS_AN_ENTRY}" if number <= self.roster.seq else "0"
        sql = f"SELECT {HEAD} FROM {ROWS} r {page_of('r')} WHERE {first}"
        heads = {each.data.number: each for each in await self.select(Head, sql, id=id)}
        if page := meant(id, (each.data.page for each in heads.values()), self.member):
            return heads[page.number]
        raise NotFound(no_page(id))

    async def numbered(self, numbers: Collection[int]) -> dict[int, Listed]:
        """Those of the pages with these numbers that the reader may see."""
        return {each.data.number: await self.listed(each) for each in await self._heads(numbers)}

    async def _heads(self, numbers: Collection[int]) -> list[Head]:
        sql = f"""SELECT {HEAD} FROM json_each(:numbers) n
            CROSS JOIN {ROWS} r ON r.id = n.value * {ROWS_AN_ENTRY} {page_of("r")}
            WHERE {IS_LISTED} AND {value_of("number", "r")} = r.seq"""
        return await self.select(Head, sql, numbers=list(numbers)) if numbers else []

    async def linked(self, names: Collection[str]) -> Mapping[str, Head]:
        """The pages that links lead to: by number, by title, or by a former one that was known."""
        sql = f"""SELECT {HEAD}, n.value AS name, max(r.seq) AS wording FROM json_each(:names) n
            CROSS JOIN {ROWS} r ON {value_of("name", "r")} = +n.value AND r.seq <= :seq
            {page_of("r")} WHERE {IS_LISTED} GROUP BY n.value, h.id
            ORDER BY max(r.seq) = w.seq, {value_of("number", "h")} DESC"""
        found = await self.select(_Linked, sql, names=list(names)) if names else []
        titled = {each.name: each for each in found if each.wording >= self.since(each.data.page)}
        numbered = await self._heads([*filter(None, map(number_named, names))])
        return {**titled, **{name_for(each.data.number): each for each in numbered}}

    async def listed(self, head: Head) -> Listed:
        page = head.data.page
        is_meant = not head.has_namesake or (await self.page(page.id)).data.number == page.number
        return Listed(
            id=page.id if is_meant else numbered_id(page),
            number=page.number,
            title=head.title,
            kind=page.kind,
            done=page.done,
            owner=page.owner,
            shared=bool(page.grants),
            public=EVERYONE in page.grants,
            may_edit=self.may_edit(page),
        )
