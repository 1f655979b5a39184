"""Running the gateway under uvicorn."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import structlog
import uvicorn

from rollbook.errors import RollbookError
from rollbook.gateway.app import build
from rollbook.gateway.backend import Backend
from rollbook.gateway.settings import Settings
from rollbook.sender import Sender
from rollbook.store import Store

log = structlog.get_logger()

_GRACE_SECONDS = 3
_DEAF_PEER_MILLISECONDS = 60_000
_LARGEST_MESSAGE = 1024 * 1024


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are left to `rollbook.service`, as in every other service."""
        yield


async def serve_http(store: Store, *, settings: Settings) -> None:
    """Serve until cancelled. Then end the feeds, and let other requests finish."""
    with _listen(settings.host, settings.port) as listener:
        async with Sender(store) as sender:
            backend = Backend(store, sender, settings)
            server = _Server(_config(backend))
            serving = asyncio.create_task(server.serve([listener]))
            log.info("listening", host=settings.host, port=listener.getsockname()[1])
            try:
                await asyncio.shield(serving)
            finally:
                backend.hubs.close()
                server.should_exit = True
                await serving


def _config(backend: Backend) -> uvicorn.Config:
    return uvicorn.Config(
        build(backend),
        interface="asgi3",
        lifespan="off",
        http="httptools",
        ws="websockets-sansio",
        ws_max_size=_LARGEST_MESSAGE,
        # Compression would be paid for once a viewer.
        ws_per_message_deflate=False,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise RollbookError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for its buffer to drain, which a stalled viewer's never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _DEAF_PEER_MILLISECONDS)
    return listener
