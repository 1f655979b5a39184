"""The worker process: its share of the shards, and of the inbox."""

import asyncio
from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from msgspec import msgpack

from rollbook.leasing import Duty, share
from rollbook.projector.states import DEFAULT_CACHE
from rollbook.store import AWAY, Store
from rollbook.store.shards import Claim, Queued
from rollbook.worker.batch import settle
from rollbook.worker.draft import Scribes
from rollbook.worker.forwarder import forward
from rollbook.worker.outbox import Outbox

_IDLE_SECONDS = 0.5


async def work(store: Store, *, cache: int = DEFAULT_CACHE, replicas: int = 0) -> None:
    """No reply leaves before `replicas` replicas hold what it reports."""
    scribes: Scribes = LRUCache(cache)
    to_shards = partial(forward, store, replicas=replicas)
    duties: dict[str, Duty] = {"inbox": partial(store.queues.follow_inbox, to_shards)}
    for shard in range(store.keys.shards):
        duties[str(shard)] = partial(_serve_shard, store, scribes, shard, replicas)
    await share(store.leases("worker"), duties)


async def _serve_shard(store: Store, scribes: Scribes, shard: int, replicas: int) -> None:
    claim = await store.shards.claim(shard, replicas=replicas)
    receipts = _Receipts(claim)
    if claim.outbox:
        await msgpack.decode(claim.outbox, type=Outbox).deliver(store)
        receipts.delivered = claim.cursor

    async def handle(batch: list[Queued]) -> None:
        await settle(store, claim, scribes, batch)
        receipts.delivered = claim.cursor

    filing = asyncio.create_task(receipts.keep_filing())
    try:
        await claim.follow(handle)
    finally:
        filing.cancel()
        await receipts.file()


class _Receipts:
    """Clears a delivered outbox now and then, rather than at a synced write for each batch."""

    def __init__(self, claim: Claim) -> None:
        self._claim = claim
        self.delivered: bytes | None = None

    async def keep_filing(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS)
            await self.file()

    async def file(self) -> None:
        cursor, self.delivered = self.delivered, None
        if cursor:
            with suppress(*AWAY):  # At worst, the next holder repeats some replies.
                await self._claim.clear_outbox(cursor)
