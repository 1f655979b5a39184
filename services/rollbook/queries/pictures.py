"""Pictures, for posts and portraits."""

from typing import Unpack

from rollbook.campaigns.pictures import uploads, visibility
from rollbook.campaigns.pictures.uploads import Uploaded
from rollbook.queries import permissions
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, Content, query
from rollbook_events import Id


@query(
    "POST",
    f"{CAMPAIGN}/pictures",
    permission=permissions.actor,
    accepts=tuple(f"image/{format.lower()}" for format in visibility.FORMATS),
    limit=uploads.USUAL.bytes,
    too_large=uploads.USUAL.too_many_bytes,
    status=201,
    cost=5,
    line="transfers",
)
async def upload_picture(
    call: Call, campaign: Id, picture: bytes, **who: Unpack[ReadOptions]
) -> Uploaded:
    """Upload a picture, whose bytes are the body. Unless it is posted, it lasts a day."""
    (roster, _), member = await call.sight(campaign, who), call.bearer.actor(who.get("member"))
    return await uploads.upload(call.store, roster, member, picture, quota=call.picture_quota)


@query("GET", f"{CAMPAIGN}/pictures/{{id}}", also=(visibility.MEDIA_TYPE,))
async def read_picture(call: Call, campaign: Id, id: Id, **who: Unpack[ReadOptions]) -> Content:
    """Read a picture, if the reader sees a post, a sheet or a map that shows it."""
    picture = await visibility.fetch(call.store, *await call.sight(campaign, who), id)
    return Content(picture.data, visibility.MEDIA_TYPE)
