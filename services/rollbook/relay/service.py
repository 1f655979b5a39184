"""The relay: a courier for each webhook of the shards that this process holds."""

import asyncio
from functools import partial

import httpx

from rollbook.leasing import share
from rollbook.outage import Outage
from rollbook.relay.courier import Courier
from rollbook.relay.posting import new_client
from rollbook.store import AWAY, Store
from rollbook.tasks import stop

PAUSE_SECONDS = 0.5


async def relay(store: Store) -> None:
    async with new_client() as client:
        shards = range(store.keys.shards)
        duties = {str(shard): partial(_relay_shard, store, client, shard) for shard in shards}
        await share(store.leases("relay"), duties)


async def _relay_shard(store: Store, client: httpx.AsyncClient, shard: int) -> None:
    couriers: dict[tuple[str, str], asyncio.Task[None]] = {}
    outage = Outage("cannot look for webhooks", shard=shard)
    try:
        while True:
            try:
                wanted = await store.webhooks.of_shard(shard)
            except AWAY as error:
                await outage.pause(error)  # Ending the couriers would repeat the posts under way.
                continue
            outage.over()
            ended = [key for key, task in couriers.items() if task.done() or key not in wanted]
            await stop([couriers.pop(key) for key in ended])
            for key in wanted - couriers.keys():
                couriers[key] = asyncio.create_task(Courier(store, client, *key).run())
            await asyncio.sleep(PAUSE_SECONDS)
    finally:
        await stop(list(couriers.values()))
