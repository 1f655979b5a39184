"""All the pages that one reader may see, for work on the whole journal."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from rollbook.base.time_slices import paced
from rollbook.campaigns.journal.index import HEAD, ROWS, Head, Index, page_of
from rollbook.projections.file import value_of
from rollbook_events.entry import Text
from rollbook_projections.table.journal import PageRow

NO_TEXT = Text("", "")


class _Wording(Struct):
    seq: int
    data: PageRow


@dataclass
class Known:
    """A page, with each wording that the reader may see, and the names of their titles."""

    head: Head
    wordings: dict[int, PageRow] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    annotations: list[int] = field(default_factory=list)
    was_done: bool = False


async def pages_of(index: Index) -> list[Known]:
    """Oldest first, and those that were removed too."""
    sql = f"""SELECT {HEAD} FROM {ROWS} r {page_of("r")}
        WHERE {value_of("number", "r")} = r.seq AND r.seq <= :seq ORDER BY r.id"""
    pages = {head.data.number: Known(head) for head in await index.select(Head, sql)}
    sql = f"SELECT seq, data FROM {ROWS} WHERE seq <= :seq ORDER BY id"
    async for row in paced(await index.select(_Wording, sql)):
        page = pages.get(row.data.number)
        if page and row.data.page.done:
            page.was_done = True
        if page and row.data.name is not None and row.seq >= index.since(page.head.data.page):
            page.wordings[row.seq] = row.data
            page.names.add(row.data.name)
        elif page and index.is_master and row.data.annotation == row.seq:
            page.annotations.append(row.seq)
    return [*pages.values()]


async def texts_of(index: Index, seqs: Iterable[int | None]) -> dict[int, Text]:
    return await index.campaigns.store.log.texts(index.roster.campaign, [*filter(None, seqs)])
