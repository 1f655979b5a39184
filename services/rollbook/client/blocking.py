"""The client for code without an event loop: `AsyncClient`, run in a thread of its own."""

import weakref
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, aclosing, suppress
from functools import partial, wraps
from threading import Thread, current_thread
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import anyio
from anyio.from_thread import start_blocking_portal

from rollbook.client.asynchronous import DEFAULT_TIMEOUT, AsyncClient

P = ParamSpec("P")
T = TypeVar("T")


def _waited_for(
    method: Callable[Concatenate[AsyncClient, P], Awaitable[T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(method)
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        task = self._start(partial(method, self._client, *args, **kwargs))
        try:
            return task.result()
        finally:
            task.cancel()  # After Ctrl-C it must not go on retrying unseen.

    return call


def _iterated(
    method: Callable[Concatenate[AsyncClient, P], AsyncGenerator[T]],
) -> Callable[Concatenate["Client", P], Generator[T]]:
    @wraps(method)
    def iterate(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Generator[T]:
        inlet, outlet = anyio.create_memory_object_stream[T]()
        client = self._client  # The loop must not hold the last reference to `self`.

        async def pump() -> None:
            async with inlet, aclosing(method(client, *args, **kwargs)) as items:
                async for item in items:
                    await inlet.send(item)

        with outlet:
            task = self._start(pump)
            try:
                with suppress(anyio.EndOfStream):
                    while not task.done():
                        yield self._portal.call(outlet.receive)
                task.result()
            except (CancelledError, RuntimeError):
                if not task.cancelled():  # Otherwise the client was closed, which ends the feed.
                    raise
            finally:
                task.cancel()

    return iterate


def _shut_down(tasks: set[Future[Any]], closing: ExitStack, loop_thread: Thread) -> None:
    if current_thread() is loop_thread:  # The client was collected there, and a loop cannot wait.
        Thread(target=_shut_down, args=(tasks, closing, loop_thread), daemon=False).start()
        return
    for task in list(tasks):
        task.cancel()
    closing.close()


class Client:
    """`AsyncClient`, blocking. Threads may share one."""

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        self._client = AsyncClient(url, token=token, timeout=timeout)
        self._tasks: set[Future[Any]] = set()
        closing = ExitStack()
        self._portal = closing.enter_context(start_blocking_portal())
        closing.callback(self._portal.call, self._client.aclose)
        # Also at exit, while the loop still runs. Any later, closing would wait on it for ever.
        loop_thread = self._portal.call(current_thread)
        self._close = weakref.finalize(self, _shut_down, self._tasks, closing, loop_thread)

    send = _waited_for(AsyncClient.send)
    preview = _waited_for(AsyncClient.preview)
    company = _waited_for(AsyncClient.company)
    character = _waited_for(AsyncClient.character)
    follow = _iterated(AsyncClient.follow)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, work: Callable[[], Awaitable[T]]) -> Future[T]:
        task = self._portal.start_task_soon(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
