"""Calling a service's async functions from a plain test."""

import asyncio
from collections.abc import AsyncIterator

from rollbook.store import Store


def with_store(installation, function, *args, **kwargs):
    """`function(store, …)`. If it gives a stream, that is read into a list."""

    async def call():
        async with await Store.open(installation.redis_url) as store:
            result = await function(store, *args, **kwargs)
            return [each async for each in result] if isinstance(result, AsyncIterator) else result

    return asyncio.run(call())


def keys_of(installation, campaign_id):
    async def names(store):
        return store.keys.campaign(campaign_id)

    return with_store(installation, names)
