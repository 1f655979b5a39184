"""Taking in a picture, within its campaign's quota."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from rollbook.campaigns.log.existence import no_campaign
from rollbook.campaigns.pictures.visibility import (
    LONGEST_MAP_SIDE,
    LONGEST_SIDE,
    UNPOSTED_SECONDS,
    shown_in,
)
from rollbook.store import Store
from rollbook.store.pictures import NoRoom, Picture
from rollbook_events import Rejection
from rollbook_projections.table.roster import Roster

MIB = 2**20
DEFAULT_QUOTA = 64
"""In MiB."""

# One at a time, since a picture at the limit takes hundreds of megabytes to decode.
_encoder = ThreadPoolExecutor(1, "pictures")


class Size(Struct, frozen=True):
    """The most that an upload may weigh, and the longest side that is kept of it."""

    bytes: int
    side: int

    def too_many_bytes(self) -> Rejection:
        return Rejection("too_large", "a picture may be at most {size} MiB", size=self.bytes // MIB)


USUAL = Size(15 * MIB, LONGEST_SIDE)
MAP = Size(50 * MIB, LONGEST_MAP_SIDE)


class Uploaded(Struct, frozen=True):
    """A picture as it is stored. A post or a portrait names it by its `id`."""

    id: str
    width: int
    height: int


async def upload(
    store: Store,
    roster: Roster,
    member: str | None,
    data: bytes,
    *,
    quota: int = DEFAULT_QUOTA,
    size: Size = USUAL,
    salt: bytes | None = None,
) -> Uploaded:
    """`member` is `None` for the operator, and `quota` is in MiB."""
    if member is not None and roster.members[member].role == "spectator":
        raise Rejection("forbidden", "a spectator cannot upload pictures")
    if size is MAP and member is not None and roster.members[member].role != "gm":
        raise Rejection("forbidden", "only a game master uploads a map")
    if not quota:
        raise Rejection("forbidden", "the operator of this server allows no pictures")
    if len(data) > size.bytes:
        raise size.too_many_bytes()
    from rollbook.campaigns.pictures.pixels import reencoded  # Pillow is slow to import

    loop = asyncio.get_running_loop()
    webp, sides = await loop.run_in_executor(_encoder, reencoded, data, size.side)
    picture = Picture(salt, webp) if salt else Picture.new(webp)
    await store.pictures.sweep(roster.campaign, shown_in(roster), seconds=UNPOSTED_SECONDS)
    try:
        if not await store.pictures.keep(roster.campaign, picture, member or "", quota * MIB):
            raise no_campaign(roster.campaign)
    except NoRoom:
        raise Rejection(
            "too_large",
            "a campaign's pictures may take {size} MiB in all, and this one does not fit; "
            "erasing a post frees its pictures",
            size=quota,
        ) from None
    return Uploaded(picture.id, *sides)
