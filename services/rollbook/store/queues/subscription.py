"""Following a stream with FastStream, from a cursor, until anything at all goes wrong."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal, Self

from faststream import AckPolicy
from faststream.message import StreamMessage
from faststream.redis import RedisBroker, StreamSub
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import ConnectionError as Unreachable
from redis.exceptions import ResponseError

from rollbook.base.tasks import stop
from rollbook.store.servers.commands import Connection
from rollbook.store.servers.connection import (
    AWAY,
    BLOCK_MILLISECONDS,
    READ_TIMEOUT_SECONDS,
    lasting_or_passing,
)
from rollbook.store.servers.streams import Handler, Message

BATCH = 256

_UNTIL_STOPPED_SECONDS = 60
_CANCEL_AGAIN_SECONDS = 0.05

Check = Callable[[], Awaitable[None]]


class _Unprefixed(StreamSub[Literal[True]]):
    def add_prefix(self, prefix: str) -> Self:
        """Our broker has none, and FastStream would make a deep copy of this for every batch."""
        return self


async def subscribe(
    redis: Connection, stream: str, after: bytes, handle: Handler, *, check: Check | None = None
) -> None:
    """Pass each batch to `handle`, and raise the first error of either a read or the handler.

    Left to itself FastStream would skip a batch whose handler failed, and sleep five seconds
    after a failed read. The caller subscribes again from its stored cursor instead.
    `check` runs every few seconds, between batches, and may raise too.
    """
    url, turn = await redis.url_of(stream), asyncio.Lock()
    failure: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def give_up(error: Exception) -> None:
        if not failure.done():
            failure.set_result(error)

    async def in_turn(work: Check | None) -> None:
        try:
            async with turn:
                if url != await redis.url_of(stream):  # The old one may well go on answering.
                    raise Unreachable("another server has become the primary")
                if work and not failure.done():
                    await work()
        except Exception as error:
            give_up(error)

    broker = _broker(url, on_error=give_up)
    where = _Unprefixed(
        stream,
        last_id=after.decode(),
        batch=True,
        max_records=BATCH,
        polling_interval=BLOCK_MILLISECONDS,
    )
    subscriber = broker.subscriber(
        stream=where, parser=_parse, decoder=_decode, ack_policy=AckPolicy.MANUAL
    )

    @subscriber
    async def on_batch(messages: list[Message]) -> None:
        await in_turn(lambda: handle(messages))

    starting = asyncio.create_task(in_turn(broker.start))
    try:
        while not (await asyncio.wait([failure], timeout=BLOCK_MILLISECONDS / 1000))[0]:
            await in_turn(check)
        error = failure.result()
        raise lasting_or_passing(error) if isinstance(error, ResponseError) else error
    finally:
        await stop([starting])
        readers = [*subscriber.tasks]
        await subscriber.stop()
        await _until_ended(readers)
        with suppress(*AWAY):
            await broker.stop()


async def _until_ended(readers: list[asyncio.Task[Any]]) -> None:
    """FastStream cancels once and does not wait, and on Python 3.11 redis-py can swallow that.

    A reader that outlived the broker would keep a connection that nobody closes.
    """
    while readers and (await asyncio.wait(readers, timeout=_CANCEL_AGAIN_SECONDS))[1]:
        for reader in readers:
            reader.cancel()


def _broker(url: str, on_error: Callable[[Exception], None]) -> RedisBroker:
    """FastStream tells nobody of a failed read, but redis-py asks whether to retry it.

    The answer is yes, after a pause in which the broker is stopped, so FastStream meets no error.
    """

    def is_retryable(error: Exception) -> bool:
        on_error(error)
        return True

    silent: Any = None
    return RedisBroker(
        url,
        retry=Retry(ConstantBackoff(_UNTIL_STOPPED_SECONDS), 1, (Exception,), is_retryable),
        socket_connect_timeout=2,
        socket_timeout=READ_TIMEOUT_SECONDS,
        logger=silent,
        apply_types=False,
        graceful_timeout=2,
    )


async def _parse(batch: Any) -> StreamMessage[Any]:
    """Keep the raw bytes. The stock parser decodes a whole batch as one piece of JSON."""
    messages = list(zip(batch["message_ids"], batch["data"], strict=True))
    return StreamMessage(batch, messages, message_id="batch", correlation_id="batch")


async def _decode(message: StreamMessage[Any]) -> Any:
    return message.body
