"""Reaching the server that a URL names."""

import asyncio
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError
from redis.exceptions import TimeoutError as RedisTimeout

from rollbook.errors import RollbookError

AWAY = (RedisError, RedisClusterException, OSError)
"""What a call raises when the server is down, loading, full, failing over or moving a slot."""

BLOCK_MILLISECONDS = 2000
_TIMEOUT_SECONDS = 5

Connection = Any
"""An asyncio client. redis-py's annotations cannot tell its replies from the blocking client's."""


class _Punctual(Redis):
    """Gives each command a deadline. A pipeline has none, so whoever uses one sets their own.

    redis-py's `socket_timeout` costs a task for each write, and on Python 3.11 that task can
    swallow a cancellation, which leaves a service deaf to SIGTERM.
    """

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return await super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise RedisTimeout(f"no answer within {_TIMEOUT_SECONDS} seconds") from None


def connect(url: str) -> Connection:
    try:
        return _Punctual.from_url(
            url,
            protocol=2,
            max_connections=10_000,
            socket_timeout=None,
            socket_connect_timeout=2,
            # Only the caller knows whether a write is safe to repeat.
            retry=Retry(NoBackoff(), 0),
        )
    except ValueError as error:
        raise RollbookError(f"the Redis URL is not valid: {error}") from None
