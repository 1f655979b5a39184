"""Maps, and their pictures."""

from typing import Annotated, Unpack

from msgspec import Meta

from rollbook.campaigns.maps import MapList, map_list, map_view
from rollbook.campaigns.pictures import uploads
from rollbook.campaigns.pictures.uploads import Uploaded
from rollbook.queries import permissions
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.pictures import upload_picture
from rollbook.queries.query import CAMPAIGN, query
from rollbook_events import Id
from rollbook_events.fields import Seq
from rollbook_projections.table.map_view import MapView

_At = Annotated[Seq | None, Meta(description="`current` is as it was after this entry.")]


@query("GET", f"{CAMPAIGN}/maps")
async def list_maps(
    call: Call, campaign: Id, *, at: _At = None, **who: Unpack[ReadOptions]
) -> MapList:
    """List the maps that the reader may see."""
    return await map_list(call.campaigns, *await call.sight(campaign, who), at)


@query("GET", f"{CAMPAIGN}/maps/{{map}}")
async def read_map(call: Call, campaign: Id, map: Id, **who: Unpack[ReadOptions]) -> MapView:
    """Read a map, with the road so far and the route that is proposed."""
    roster, reader = await call.sight(campaign, who)
    return await map_view(call.campaigns, call.views, roster, reader, map, who.get("language"))


@query(
    "POST",
    f"{CAMPAIGN}/map-pictures",
    permission=permissions.actor,
    accepts=upload_picture.accepts,
    limit=uploads.MAP.bytes,
    too_large=uploads.MAP.too_many_bytes,
    status=201,
    cost=10,
    line="transfers",
)
async def upload_map_picture(
    call: Call, campaign: Id, picture: bytes, **who: Unpack[ReadOptions]
) -> Uploaded:
    """Upload a map's picture, which keeps more of its pixels. Only a game master may."""
    (roster, _), member = await call.sight(campaign, who), call.bearer.actor(who.get("member"))
    quota = call.picture_quota
    return await uploads.upload(call.store, roster, member, picture, quota=quota, size=uploads.MAP)
