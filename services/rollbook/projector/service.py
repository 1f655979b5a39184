"""The projector: redraws the stored views of each campaign that has moved on.

One projector also scrubs after erasures.
"""

import asyncio
import time
from functools import partial

import structlog

from rollbook.archive import erasing
from rollbook.errors import NotFound
from rollbook.leasing import share
from rollbook.projector.drawing import publish
from rollbook.projector.folding import load
from rollbook.projector.states import DEFAULT_CACHE, States
from rollbook.store import AWAY, Store

log = structlog.get_logger()

PAUSE_SECONDS = 0.25


async def project(store: Store, *, cache: int = DEFAULT_CACHE) -> None:
    states = States(store, cache)
    shards = range(store.keys.shards)
    duties = {str(shard): partial(_project_shard, store, states, shard) for shard in shards}
    duties[erasing.LEASE] = partial(erasing.keep_scrubbing, store)
    await share(store.leases("projector"), duties)


async def rebuild(store: Store, campaign_id: str) -> int:
    """Remake a campaign's views and snapshots from its log alone. Gives the number of entries."""
    folded = await load(store, campaign_id, from_snapshot=False)
    await publish(store, folded)
    return folded.campaign.seq


async def _project_shard(store: Store, states: States, shard: int) -> None:
    while True:
        began = time.monotonic()
        for campaign_id in await store.views.stale([shard]):
            await _refresh(store, states, campaign_id)
        # A reader never waits for a view, so under load it is better to redraw less often.
        await asyncio.sleep(max(PAUSE_SECONDS, time.monotonic() - began))


async def _refresh(store: Store, states: States, campaign_id: str) -> None:
    try:
        await publish(store, await states.latest(campaign_id))
    except AWAY:
        raise
    except Exception as error:
        if not isinstance(error, NotFound):
            log.exception("cannot draw the views", campaign=campaign_id)
        await store.views.unmark(campaign_id)
