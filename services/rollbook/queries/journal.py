"""The journal's pages."""

from typing import Annotated, Unpack

from msgspec import Meta

from rollbook.campaigns.journal.contents import Contents, Wanted, contents
from rollbook.campaigns.journal.index import Index
from rollbook.campaigns.journal.page import Page, Wordings, read, wordings
from rollbook.campaigns.story.search import MAX_QUERY
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, Position, query
from rollbook_events import Id
from rollbook_events.fields import Seq
from rollbook_events.table.journal import PageKind

_Words = Annotated[str, Meta(max_length=MAX_QUERY)]


@query("GET", f"{CAMPAIGN}/journal")
async def list_pages(
    call: Call,
    campaign: Id,
    *,
    q: Annotated[_Words, Meta(description="Words to find in titles and pages.")] = "",
    title: Annotated[_Words, Meta(description="Words to find in titles alone.")] = "",
    link: Annotated[_Words, Meta(description="Only the page that `[[this]]` leads to.")] = "",
    kind: Annotated[PageKind | None, Meta(description="Only pages of this kind.")] = None,
    removed: Annotated[bool, Meta(description="Those that were removed instead.")] = False,
    skip: Annotated[Position, Meta(description="How many to pass over.")] = 0,
    limit: Annotated[Seq | None, Meta(description="At most so many. A search gives 50.")] = None,
    **who: Unpack[ReadOptions],
) -> Contents:
    """List or search the pages that the reader may see."""
    wanted = Wanted(q, title, link, kind, removed)
    return await contents(await _index(call, campaign, who), wanted, skip=skip, limit=limit)


@query("GET", f"{CAMPAIGN}/journal/{{page}}")
async def read_page(
    call: Call,
    campaign: Id,
    page: Id,
    *,
    wording: Annotated[Seq | None, Meta(description="As it was in this wording.")] = None,
    before: Annotated[Seq | None, Meta(description="Only mentions before this entry.")] = None,
    **who: Unpack[ReadOptions],
) -> Page:
    """Read a page, and where it was mentioned."""
    return await read(await _index(call, campaign, who), page, wording=wording, before=before)


@query("GET", f"{CAMPAIGN}/journal/{{page}}/wordings")
async def list_wordings(call: Call, campaign: Id, page: Id, **who: Unpack[ReadOptions]) -> Wordings:
    """List a page's wordings, since it was shared with the reader."""
    return await wordings(await _index(call, campaign, who), page)


async def _index(call: Call, campaign: str, who: ReadOptions) -> Index:
    return Index(call.campaigns, *await call.sight(campaign, who))
