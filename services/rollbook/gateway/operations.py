"""The routes that operators and tools ask for. None needs a token."""

from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from prometheus_client import CONTENT_TYPE_LATEST

from rollbook.campaigns import Campaigns
from rollbook.gateway.documents.asyncapi import asyncapi
from rollbook.gateway.documents.openapi import openapi
from rollbook.gateway.route import respond
from rollbook.gateway.settings import Settings
from rollbook.monitoring.probes import Probes, is_forwarded


def handlers(campaigns: Campaigns, settings: Settings) -> list[HTTPRouteHandler]:
    probes = Probes()
    probes.watch(campaigns.store)

    @get("/healthz")
    async def health() -> Response[bytes]:
        return respond({"status": "ok"})

    @get("/readyz")
    async def readiness() -> Response[bytes]:
        await probes.check_ready()
        return respond({"status": "ok"})

    @get("/metrics")
    async def metrics(request: Request[Any, Any, Any]) -> Response[bytes]:
        if is_forwarded(request.scope["headers"]):
            raise NotFoundException
        return Response(await probes.metrics(), headers={"content-type": CONTENT_TYPE_LATEST})

    @get("/openapi.json")
    async def routes(request: Request[Any, Any, Any]) -> Response[bytes]:
        return respond(openapi(campaigns.games, settings.address(request)))

    @get("/asyncapi.json")
    async def streams(request: Request[Any, Any, Any]) -> Response[bytes]:
        return respond(asyncapi(campaigns.games, settings.address(request)))

    return [health, readiness, metrics, routes, streams]
