"""Saved sheets: taking them out of a campaign, and trying them in one."""

from typing import Annotated, Unpack

from msgspec import Meta

from rollbook.campaigns.views import sheet_files
from rollbook.queries import permissions
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, query
from rollbook_events import Id
from rollbook_events.fields import Name
from rollbook_projections.table.arrivals import Arrivals
from rollbook_projections.table.sheet_files import SavedFile

MAX_FILE_BYTES = 2**20


@query("GET", f"{CAMPAIGN}/characters/{{character}}/saved")
async def save_character(
    call: Call, campaign: Id, character: Id, **who: Unpack[ReadOptions]
) -> SavedFile:
    """Save a character, to bring into another campaign."""
    return await _save(call, campaign, character, who)


@query("GET", f"{CAMPAIGN}/bestiary/saved", cost=5)
async def save_bestiary(call: Call, campaign: Id, **who: Unpack[ReadOptions]) -> SavedFile:
    """Save the game master's hidden sheets, to bring into another campaign."""
    return await _save(call, campaign, None, who)


@query(
    "POST",
    f"{CAMPAIGN}/arrivals",
    permission=permissions.actor,
    takes=SavedFile,
    limit=MAX_FILE_BYTES,
    cost=5,
)
async def preview_arrivals(
    call: Call,
    campaign: Id,
    file: bytes,
    *,
    id: Annotated[Id | None, Meta(description="A character's id. By default, a free one.")] = None,
    name: Annotated[Name | None, Meta(description="A new name for the character.")] = None,
    player: Annotated[Id | None, Meta(description="Who is to play the character.")] = None,
    **who: Unpack[ReadOptions],
) -> Arrivals:
    """See what a saved file would bring, with the commands that bring it. Nothing changes."""
    actor = call.actor(await call.roster(campaign), who)
    state = await call.views.state(campaign)
    given = {field: value for field, value in (("name", name), ("player", player)) if value}
    return await sheet_files.rehearse(
        call.games, state, file, actor=actor, id=id, given=given, language=who.get("language")
    )


async def _save(call: Call, campaign: str, character: str | None, who: ReadOptions) -> SavedFile:
    reader, state = await call.reader(campaign, who), await call.views.state(campaign)
    return sheet_files.save(call.games, state, character, reader, who.get("language"))
