"""The client for code without an event loop: `AsyncClient`, run in a thread of its own."""

import asyncio
import sys
import weakref
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from concurrent.futures import CancelledError, Future
from contextlib import aclosing, suppress
from functools import partial, wraps
from threading import Thread
from typing import Concatenate, ParamSpec, Self, TypeVar

import anyio
from anyio.from_thread import BlockingPortal

from rollbook.client.asynchronous import AsyncClient
from rollbook.client.connection import DEFAULT_TIMEOUT

P = ParamSpec("P")
T = TypeVar("T")
Stop = Callable[[], object]


def _waited_for(
    method: Callable[Concatenate[AsyncClient, P], Awaitable[T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(method)
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        task = self._portal.start_task_soon(partial(method, self._client, *args, **kwargs))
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

        async def pump() -> None:
            async with inlet, aclosing(method(self._client, *args, **kwargs)) as items:
                async for item in items:
                    await inlet.send(item)

        with outlet:
            task = self._portal.start_task_soon(pump)
            try:
                with suppress(anyio.EndOfStream):
                    while not task.done():
                        yield self._portal.call(outlet.receive)
                task.result()
            except (CancelledError, RuntimeError):
                if self._stop.alive:  # Otherwise the client was closed, which ends the feed.
                    raise
            finally:
                if not sys.is_finalizing():  # By then the loop's thread no longer runs.
                    task.cancel()

    return iterate


async def _host(client: AsyncClient, started: Future[tuple[BlockingPortal, Stop]]) -> None:
    """Not `start_blocking_portal`: left open at exit, that waits for ever on its dead thread."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    async with client, BlockingPortal() as portal:
        started.set_result((portal, partial(loop.call_soon_threadsafe, stopping.set)))
        await stopping.wait()
        await portal.stop(cancel_remaining=True)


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
        started: Future[tuple[BlockingPortal, Stop]] = Future()
        self._thread = Thread(target=asyncio.run, args=[_host(self._client, started)], daemon=True)
        self._thread.start()
        self._portal, stop = started.result()
        self._stop = weakref.finalize(self, stop)
        self._stop.atexit = False

    send = _waited_for(AsyncClient.send)
    preview = _waited_for(AsyncClient.preview)
    forms = _waited_for(AsyncClient.forms)
    games = _waited_for(AsyncClient.games)
    game = _waited_for(AsyncClient.game)
    campaigns = _waited_for(AsyncClient.campaigns)
    company = _waited_for(AsyncClient.company)
    character = _waited_for(AsyncClient.character)
    chronicle = _waited_for(AsyncClient.chronicle)
    item = _waited_for(AsyncClient.item)
    quote = _waited_for(AsyncClient.quote)
    entries = _waited_for(AsyncClient.entries)
    export = _waited_for(AsyncClient.export)
    replay = _waited_for(AsyncClient.replay)
    audit = _waited_for(AsyncClient.audit)
    compare = _waited_for(AsyncClient.compare)
    why = _waited_for(AsyncClient.why)
    projections = _waited_for(AsyncClient.projections)
    rows_csv = _waited_for(AsyncClient.rows_csv)
    figures = _waited_for(AsyncClient.figures)
    save_character = _waited_for(AsyncClient.save_character)
    starting_points = _waited_for(AsyncClient.starting_points)
    starting_point = _waited_for(AsyncClient.starting_point)
    save_bestiary = _waited_for(AsyncClient.save_bestiary)
    arrivals = _waited_for(AsyncClient.arrivals)
    preview_post = _waited_for(AsyncClient.preview_post)
    me = _waited_for(AsyncClient.me)
    seat_key = _waited_for(AsyncClient.seat_key)
    issue_token = _waited_for(AsyncClient.issue_token)
    tokens = _waited_for(AsyncClient.tokens)
    links = _waited_for(AsyncClient.links)
    revoke_token = _waited_for(AsyncClient.revoke_token)
    scenes = _waited_for(AsyncClient.scenes)
    mark_read = _waited_for(AsyncClient.mark_read)
    behind_screen = _waited_for(AsyncClient.behind_screen)
    open_screen = _waited_for(AsyncClient.open_screen)
    journal = _waited_for(AsyncClient.journal)
    page = _waited_for(AsyncClient.page)
    wordings = _waited_for(AsyncClient.wordings)
    export_journal = _waited_for(AsyncClient.export_journal)
    import_journal = _waited_for(AsyncClient.import_journal)
    add_picture = _waited_for(AsyncClient.add_picture)
    add_map_picture = _waited_for(AsyncClient.add_map_picture)
    map = _waited_for(AsyncClient.map)
    maps = _waited_for(AsyncClient.maps)
    picture = _waited_for(AsyncClient.picture)
    bundle = _waited_for(AsyncClient.bundle)
    session_summary = _waited_for(AsyncClient.session_summary)
    cues = _waited_for(AsyncClient.cues)
    notices = _waited_for(AsyncClient.notices)
    change_notices = _waited_for(AsyncClient.change_notices)
    stop_pushing = _waited_for(AsyncClient.stop_pushing)
    backups = _waited_for(AsyncClient.backups)
    back_up = _waited_for(AsyncClient.back_up)
    backup_file = _waited_for(AsyncClient.backup_file)
    saved_campaigns = _waited_for(AsyncClient.saved_campaigns)
    restore = _waited_for(AsyncClient.restore)
    restore_file = _waited_for(AsyncClient.restore_file)
    import_campaign = _waited_for(AsyncClient.import_campaign)
    changes = _iterated(AsyncClient.changes)
    rows = _iterated(AsyncClient.rows)
    search = _iterated(AsyncClient.search)
    follow = _iterated(AsyncClient.follow)

    def close(self) -> None:
        self._stop()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
