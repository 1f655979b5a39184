"""The gateway process."""

import asyncio

from rollbook.gateway.app import build
from rollbook.gateway.backend import Backend
from rollbook.gateway.settings import Settings
from rollbook.http_server import serving
from rollbook.sender import Sender
from rollbook.store import Store

_LARGEST_MESSAGE = 1024 * 1024


async def serve_http(store: Store, *, settings: Settings) -> None:
    """Serve until cancelled. Then end the feeds, and let other requests finish."""
    async with Sender(store) as sender:
        backend = Backend(store, sender, settings)
        async with serving(
            build(backend),
            settings.host,
            settings.port,
            ws="websockets-sansio",
            ws_max_size=_LARGEST_MESSAGE,
            # Compression would be paid for once a viewer.
            ws_per_message_deflate=False,
        ) as server:
            try:
                await asyncio.shield(server)
            finally:
                backend.hubs.close()
