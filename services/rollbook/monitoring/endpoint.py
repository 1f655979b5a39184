"""Health, readiness and metrics over HTTP, for a service that serves nothing else, or not yet."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST

from rollbook.base.http_server import serving
from rollbook.monitoring.probes import Probes, is_forwarded
from rollbook.store import AWAY

_JSON = "application/json"


@asynccontextmanager
async def monitored(host: str, port: int) -> AsyncIterator[Probes]:
    """It runs on the service's own event loop, so a service that hangs stops answering."""
    probes = Probes()
    async with serving(partial(_application, probes), host, port, ws="none"):
        yield probes


async def _application(
    probes: Probes,
    scope: dict[str, Any],
    receive: object,
    send: Callable[[dict[str, Any]], Awaitable[None]],
) -> None:
    status, content_type, body = await _answer(probes, scope)
    headers = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _answer(probes: Probes, scope: dict[str, Any]) -> tuple[int, str, bytes]:
    path = scope["path"]
    if path == "/metrics" and not is_forwarded(scope["headers"]):
        return 200, CONTENT_TYPE_LATEST, await probes.metrics()
    if path != "/healthz":
        try:
            await probes.check_ready()
        except AWAY:
            # For any path, since this may stand in for a gateway, whose callers then try again.
            return 503, _JSON, b'{"status":"unavailable"}'
        if path != "/readyz":
            return 404, "text/plain", b"There are /healthz, /readyz and /metrics.\n"
    return 200, _JSON, b'{"status":"ok"}'
