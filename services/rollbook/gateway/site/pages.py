"""Serving the table, the overlay and each game's kit.

`/pages/` has the files as they are, and a browser asks after each whenever it uses it. The table
loads the same files from `/pages-VERSION/`, joined and to be kept.
"""

from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path, PurePosixPath
from typing import Any

from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.response import Redirect

from rollbook.base.errors import NotFound
from rollbook.gateway.http.compression import constant, revalidated
from rollbook.gateway.site.edition import Edition
from rollbook_projections.table.games import Games

FOLDER = Path(__file__).resolve().parents[2] / "pages"

_ADDRESSES = {
    "/overlay": "overlay/index.html",
    "/overlay/setup": "overlay/setup.html",
    "/service-worker.js": "table/notices/service-worker.js",
}
# Not `mimetypes`: its answers depend on the host, and browsers refuse a module of the wrong type.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'; "
    "object-src 'none'; img-src 'self' blob: data:; script-src 'self' {}"
)
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}

_Request = Request[Any, Any, Any]


def page_handler(games: Games) -> HTTPRouteHandler:
    systems = games.systems
    kits = {name: kit for system in systems.values() for name, kit in system.shared_kits.items()}
    kits |= {game: system.kit for game, system in systems.items() if system.kit}
    edition = Edition(
        {"": FOLDER} | {f"table/games/{game}/": kit for game, kit in kits.items()},
        joined=[f"table/games/{game}/" for game, each in systems.items() if each.kit_is_joined],
    )
    paths = ["/", *_ADDRESSES, "/pages/{file:path}", "/{edition:str}/{file:path}"]

    @route(paths, http_method=["GET", "HEAD"])
    async def serve_page(request: _Request) -> Response[bytes]:
        path = request.scope["path"]
        if request.scope["raw_path"].endswith(b"/") and (page := path.rpartition("/")[2]):
            # A page finds its files relative to its address, so that must not end in a slash.
            return Redirect(f"../{page}?{request.url.query}".rstrip("?"), status_code=308)
        if path == "/":
            policy = {"Content-Security-Policy": POLICY.format(edition.script_source)}
            return revalidated(
                request, constant(request, edition.page.encode(), "text/html", policy)
            )
        name = (request.path_params.get("file") or _ADDRESSES[path]).lstrip("/")
        if folder := request.path_params.get("edition"):
            return _from_edition(request, edition, folder, name)
        match parts := name.split("/"):
            case ["table", "games", game, *inside] if game in kits:
                return _as_it_is(request, *_read(kits[game], inside))
            case _:
                return _as_it_is(request, *_read(FOLDER, parts))

    return serve_page


def _from_edition(request: _Request, edition: Edition, folder: str, name: str) -> Response[bytes]:
    """A page that was opened before an upgrade gets today's files, which it must not keep."""
    if not folder.startswith("pages-"):
        raise NotFoundException
    keeping = _FOR_GOOD if folder == f"pages-{edition.version}" else {}
    content, media_type = edition.files.get(name), _MEDIA_TYPES.get(PurePosixPath(name).suffix)
    if content is None or media_type is None:
        return Response(b"", status_code=404, headers=keeping)
    return constant(request, content, media_type, keeping)


def _as_it_is(request: _Request, content: bytes, media_type: str) -> Response[bytes]:
    return revalidated(request, Response(content, media_type=media_type))


def _read(folder: Traversable, parts: list[str]) -> tuple[bytes, str]:
    media_type = _MEDIA_TYPES.get(PurePosixPath(*parts).suffix)
    if media_type and ".." not in parts:
        with suppress(OSError, ValueError):
            return folder.joinpath(*parts).read_bytes(), media_type
    raise NotFound("there is no such page")
