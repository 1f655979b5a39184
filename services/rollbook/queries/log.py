"""The log, a page at a time: worded, or as it is stored."""

from typing import Annotated, Any, Literal, Unpack

from msgspec import Meta, Struct

from rollbook.campaigns.log.existence import check_entry
from rollbook.campaigns.log_export import as_seen
from rollbook.campaigns.story.items import Item, ItemBuilder, Stub, gather
from rollbook.campaigns.story.pages import fill
from rollbook.campaigns.story.search import MAX_QUERY, Filters, chronicle
from rollbook.campaigns.story.threads import Unscened
from rollbook.descriptions.components import either
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, Content, Position, query
from rollbook.replay.formats import FILE_TYPES, TextFormat, replay_entry
from rollbook_events import Id
from rollbook_events.entry import Entry
from rollbook_events.fields import Seq

AnyItem = Annotated[Any, either(Item, Stub)]
Limit = Annotated[
    int, Meta(ge=1, le=1000, description="The most to give. Long entries make a page shorter.")
]
_Sought = Annotated[
    Annotated[str, Meta(max_length=MAX_QUERY)] | None,
    Meta(
        description="Words, or phrases in quotes, that must all be in what the entry shows. "
        "Case, accents and endings are ignored.",
    ),
]
_AFTER = Meta(description="Give the first after this entry.")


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


@query("GET", f"{CAMPAIGN}/chronicle")
async def read_chronicle(
    call: Call,
    campaign: Id,
    *,
    after: Annotated[Position | None, _AFTER] = None,
    before: Annotated[Seq | None, Meta(description="Give only those before this entry.")] = None,
    limit: Limit = 100,
    q: _Sought = None,
    scene: Annotated[Id | None, Meta(description="Only in this scene.")] = None,
    actor: Annotated[Id | None, Meta(description="Only this member's entries.")] = None,
    session: Annotated[Seq | None, Meta(description="Only in this session.")] = None,
    aside: Annotated[bool | None, Meta(description="Only out of character, or only in it.")] = None,
    thread: Annotated[
        Unscened | None, Meta(description="Only one of the two threads that are no scene.")
    ] = None,
    whispers: Annotated[bool | None, Meta(description="Only the posts sent in secret.")] = None,
    stubs: Annotated[bool, Meta(description="With false, leave the stubs out.")] = True,
    **who: Unpack[ReadOptions],
) -> ChroniclePage:
    """Read entries with their wording, oldest first. Without `after`, the last ones.

    With any filter, only the entries that pass them all are given, and no stubs.
    """
    roster, reader = await call.sight(campaign, who)
    items, more = await chronicle(
        call.campaigns,
        roster,
        reader,
        Filters(q or "", scene, actor, session, aside, thread, bool(whispers), stubs),
        after=after,
        before=before,
        limit=limit,
        language=who.get("language"),
    )
    return ChroniclePage(items, roster.seq, more)


@query("GET", f"{CAMPAIGN}/entries")
async def read_entries(
    call: Call,
    campaign: Id,
    *,
    after: Annotated[Position, _AFTER] = 0,
    limit: Limit = 100,
    **who: Unpack[ReadOptions],
) -> EntryPage:
    """Read the log as stored. An entry that the reader may not see has no `body` or `text`."""
    roster, reader = await call.sight(campaign, who)
    last = min(after + limit, roster.seq)
    entries, is_cut = await fill(
        as_seen(call.store, roster, reader, after=after, through=last), limit
    )
    return EntryPage(entries, roster.seq, more=is_cut or last < roster.seq)


@query("GET", f"{CAMPAIGN}/entries/{{seq}}", gives=AnyItem, also=("text/plain", "text/markdown"))
async def read_entry(
    call: Call,
    campaign: Id,
    seq: Seq,
    *,
    format: Literal["json", TextFormat] = "json",
    **who: Unpack[ReadOptions],
) -> Item | Stub | Content:
    """Read one entry: as an item of the chronicle, or marked up to be pasted into a post."""
    (roster, reader), language = await call.sight(campaign, who), who.get("language")
    check_entry(seq, roster.seq)
    if format != "json":
        text = await replay_entry(
            call.campaigns, campaign, reader, seq, format=format, language=language
        )
        return Content(text.encode(), FILE_TYPES[format].media_type)
    page = await call.store.log.page(campaign, after=seq - 1, through=seq)
    [fetched] = await gather(call.campaigns, roster, page)
    builder = ItemBuilder(call.games, roster, language)
    await builder.prepare(fetched)
    return builder.item(fetched, reader)
