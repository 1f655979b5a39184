"""Which pictures a campaign shows, and to whom. It all follows from the log."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from io import BytesIO

from rollbook.base.errors import NotFound, RollbookError
from rollbook.base.time_slices import paced
from rollbook.campaigns.log_export import decoding
from rollbook.store import Store
from rollbook.store.pictures import Picture
from rollbook_events import Command, Rejection, not_found
from rollbook_events.record import read_raw_record
from rollbook_events.table.commands import EraseText, PostStory, SetPortrait, Undo
from rollbook_events.table.journal import WritePage
from rollbook_events.table.maps import MapSet, RemoveMap, SetMap
from rollbook_projections.table.roster import Reader, Roster
from rollbook_rules.table.campaign import Campaign, Table

MEDIA_TYPE = "image/webp"
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
LONGEST_SIDE = 2560
LONGEST_MAP_SIDE = 8192
MAX_STORED_BYTES = 11 * 2**20
"""Little enough for a line of a backup."""
UNPOSTED_SECONDS = 24 * 60 * 60

_CAN_UNSHOW = (EraseText, SetPortrait, Undo, SetMap, RemoveMap)


def shown_in(campaign: Table | Roster) -> set[str]:
    """The pictures of its portraits and maps, and of its posts and pages that are not erased."""
    pages = campaign.journal.pictures if isinstance(campaign, Table) else campaign.page_pictures
    lasting = {*campaign.portraits.values(), *_of_maps(campaign.maps)}
    return lasting.union(*campaign.pictures.values(), *pages.values())


def _of_maps(maps: dict[str, MapSet]) -> set[str]:
    return {each.layout.picture for each in maps.values() if each.layout.picture}


def checked(picture: Picture) -> Picture:
    """A picture from a file is handed to browsers as it is, so it must be like an upload's."""
    from PIL import Image  # slow to import

    with suppress(Exception), Image.open(BytesIO(picture.data), formats=["WEBP"]) as image:
        if max(image.size) <= LONGEST_MAP_SIDE:
            return picture
    raise RollbookError(
        f"picture {picture.id} is not a WebP of at most {LONGEST_MAP_SIDE} pixels a side"
    )


async def fetch(store: Store, roster: Roster, reader: Reader, id: str) -> Picture:
    """A picture that the reader may not see is `NotFound`, just as one that is not there."""
    is_allowed = await _may_see(store, roster, reader, id)
    if is_allowed and (picture := await store.pictures.get(roster.campaign, id)):
        return picture
    raise NotFound(_no_picture(id))


async def seen_by(store: Store, roster: Roster, reader: Reader) -> AsyncIterator[Picture]:
    async for id in paced(sorted(shown_in(roster))):
        is_allowed = await _may_see(store, roster, reader, id)
        if is_allowed and (picture := await store.pictures.get(roster.campaign, id)):
            yield picture


async def hold(store: Store, campaign: str, command: Command, dropped: Collection[str]) -> None:
    """Refuse a command that names a picture which is not there, or is about to be `dropped`."""
    match command:
        case PostStory(pictures=tuple(ids)) | WritePage(pictures=tuple(ids)) if ids:
            field = "pictures"
        case SetPortrait(picture=str(id)) | SetMap(picture=str(id)):
            field, ids = "picture", (id,)
        case _:
            return
    missing = next((id for id in ids if id in dropped), None)
    if missing := missing or await store.pictures.hold(campaign, ids):
        raise _no_picture(missing).at(field)


def at_stake(campaign: Campaign, command: Command) -> Collection[str]:
    """Asked before a command is decided: the pictures that it might stop showing."""
    return shown_in(campaign.table) if isinstance(command, _CAN_UNSHOW) else ()


def unshown(campaign: Campaign, ids: Collection[str]) -> list[str]:
    """Those of the pictures that nothing shows now."""
    return sorted(set(ids) - shown_in(campaign.table))


async def _may_see(store: Store, roster: Roster, reader: Reader, id: str) -> bool:
    if id in _of_maps(roster.maps_of(reader)):
        return True
    posts = [seq for seq, ids in roster.pictures.items() if id in ids]
    sheets = {character for character, picture in roster.portraits.items() if picture == id}
    pages = {number: shown[id] for number, shown in roster.page_pictures.items() if id in shown}
    if not (posts or sheets or pages):
        uploader = await store.pictures.uploader(roster.campaign, id)
        return reader.operator or (uploader is not None and uploader == reader.member)
    if (sheets & roster.characters.keys()) - roster.hidden or roster.sees_hidden(reader):
        return True
    if any(roster.may_see(reader, *each) for each in pages.items()):
        return True
    for seq in posts:
        if entry := await store.log.entry(roster.campaign, seq):
            with decoding(roster.campaign, seq):
                audience = read_raw_record(entry).body.audience
            if roster.may_see(reader, seq, audience):
                return True
    return False


def _no_picture(id: str) -> Rejection:
    return not_found("there is no picture '{id}'; it may have been erased, or have expired", id=id)
