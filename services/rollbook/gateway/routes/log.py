"""The log, a page at a time: worded, or as it is stored."""

from typing import Annotated, Any

from msgspec import Meta, Struct, json, structs

from rollbook.descriptions.components import either
from rollbook.gateway.items import AnyItem, Narrator, gather
from rollbook.gateway.messages import Position
from rollbook.gateway.route import CAMPAIGN, Call, Looking, route
from rollbook_events.entry import WITHHELD, Entry
from rollbook_events.fields import Seq
from rollbook_events.record import read_raw_record

Limit = Annotated[int, Meta(ge=1, le=1000, description="The most to give.")]


class ChroniclePage(Struct, frozen=True):
    """`seq` is the campaign's last entry. `more` says that the page stops short."""

    items: list[AnyItem]
    seq: int
    more: bool


class EntryPage(Struct, frozen=True):
    """`seq` is the campaign's last entry. `more` says that the page stops short."""

    entries: list[Annotated[Any, either(Entry)]]
    seq: int
    more: bool


class ChronicleWanted(Looking, frozen=True, kw_only=True):
    after: Annotated[Position | None, Meta(description="Give the first after this entry.")] = None
    before: Annotated[Seq | None, Meta(description="Give only those before this entry.")] = None
    limit: Limit = 100


class EntriesWanted(Looking, frozen=True, kw_only=True):
    after: Annotated[Position, Meta(description="Give the first after this entry.")] = 0
    limit: Limit = 100


@route("GET", f"{CAMPAIGN}/chronicle", gives=ChroniclePage)
async def read_chronicle(call: Call, asked: ChronicleWanted) -> ChroniclePage:
    """Read entries with their wording, oldest first. Without `after`, the last ones."""
    store, (roster, reader) = call.backend.store, await call.sight(asked)
    last = min(roster.seq, asked.before - 1) if asked.before else roster.seq
    if asked.after is None:
        after = max(last - asked.limit, 0)
        more = after > 0
    else:
        after, more = asked.after, asked.after + asked.limit < last
    page = await store.log.page(asked.campaign, after=after, through=last, count=asked.limit)
    narrator = Narrator(roster, asked.language)
    items = [narrator.item(each, reader) for each in await gather(store, roster, page)]
    return ChroniclePage(items, roster.seq, more)


@route("GET", f"{CAMPAIGN}/entries", gives=EntryPage)
async def read_entries(call: Call, asked: EntriesWanted) -> EntryPage:
    """Read the log as stored. An entry that the reader may not see has no `body` or `text`."""
    log, (roster, reader) = call.backend.store.log, await call.sight(asked)
    page = await log.page(asked.campaign, after=asked.after, through=roster.seq, count=asked.limit)
    texts = await log.texts(asked.campaign, [seq for seq, _ in page])
    entries = []
    for seq, stored in page:
        entry = json.decode(stored, type=Entry)
        if roster.may_see(reader, seq, read_raw_record(stored).body.audience):
            entries.append(structs.replace(entry, text=texts.get(seq)))
        else:
            entries.append(structs.replace(entry, body=WITHHELD))
    return EntryPage(entries, roster.seq, more=asked.after + asked.limit < roster.seq)
