"""The journal as a ZIP file of Markdown notes, out and in."""

from typing import Annotated, BinaryIO, Unpack

from msgspec import Meta

from rollbook.campaigns.journal.index import Index
from rollbook.queries import permissions
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, WHOLE_LOG, Download, query
from rollbook.upkeep.bundle import MEDIA_TYPE
from rollbook.upkeep.vault import archive
from rollbook.upkeep.vault.packing import packed
from rollbook.upkeep.vault.unpacking import Unpacked, unpack
from rollbook_events import Id
from rollbook_projections.table.roster import Reader


@query("GET", f"{CAMPAIGN}/vault", also=(MEDIA_TYPE,), cost=WHOLE_LOG)
async def export_vault(call: Call, campaign: Id, **who: Unpack[ReadOptions]) -> Download:
    """Download the pages that the reader may see, as a ZIP file of Markdown and pictures."""
    index = Index(call.campaigns, *await call.sight(campaign, who))
    return Download(packed(index), MEDIA_TYPE, f"{campaign}-journal.zip")


@query(
    "POST",
    f"{CAMPAIGN}/vault",
    permission=permissions.actor,
    accepts=(MEDIA_TYPE,),
    limit=archive.MAX_BYTES,
    too_large=archive.too_large,
    cost=WHOLE_LOG,
    line="transfers",
)
async def import_vault(
    call: Call,
    campaign: Id,
    vault: BinaryIO,
    *,
    shared: Annotated[bool, Meta(description="Also update the pages that others read.")] = False,
    **who: Unpack[ReadOptions],
) -> Unpacked:
    """Make pages of the Markdown files in the ZIP file that is the body."""
    roster, _ = await call.sight(campaign, who)
    index = Index(call.campaigns, roster, Reader(call.actor(roster, who)))
    quota, language = call.picture_quota, who.get("language")
    return await unpack(index, vault, call.send, shared=shared, quota=quota, language=language)
