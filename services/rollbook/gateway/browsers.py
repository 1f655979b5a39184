"""What only a browser asks for: its seat's key, a cookie that keeps it, and a link's QR code.

Safari drops what a script stores after a week without a visit, and keeps a server's cookies. The
cookie does nothing but give a page its key again: no route takes one in place of a token.
"""

from hashlib import sha256
from io import BytesIO
from typing import Annotated, Any

from litestar import Request, Response, delete, get, post
from litestar.handlers import HTTPRouteHandler
from msgspec import Meta, Struct

from rollbook.campaigns.members import seats, tokens
from rollbook.campaigns.members.seats import TakenSeat
from rollbook.gateway.backend import Backend
from rollbook.gateway.route import HttpCall, respond, token_in
from rollbook.queries.problems import Problem
from rollbook.queries.query import convert, read_body
from rollbook_events import Id

_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers allow. Each visit begins it anew."""
_QR_COST = _RENEWAL_COST = 5
_LONGEST_LINK = 500

_Request = Request[Any, Any, Any]


class Seat(Struct, frozen=True):
    """A browser keeps one cookie for each. The operator's has no campaign and no member."""

    campaign: Id | None = None
    member: Id | None = None


class Link(Struct, frozen=True):
    url: Annotated[str, Meta(max_length=_LONGEST_LINK)]


def handlers(backend: Backend) -> list[HTTPRouteHandler]:
    async def admit(request: _Request, token: str, cost: int) -> HttpCall:
        bearer, roster = await backend.gate.identify(token)
        backend.rate_limit.check(bearer, cost)
        return HttpCall(backend, request, bearer, roster)

    @post("/seats/key")
    async def take_seat(request: _Request) -> Response[bytes]:
        return await seat_with(request, token_in(request))

    @post("/seats/renewal")
    async def renew_seat(request: _Request) -> Response[bytes]:
        call = await admit(request, token_in(request), _RENEWAL_COST)
        member, roster = call.bearer.member, call.own_roster
        if not (member and roster and call.bearer.has_key):
            raise Problem("forbidden", "only a browser that has taken a seat can renew it")
        return await seat_with(request, await seats.renew(call.store, roster, member))

    async def seat_with(request: _Request, token: str) -> Response[bytes]:
        campaign, _ = tokens.named_in(token)
        beside = [each["member"] or "" for each in _kept(request) if each["campaign"] == campaign]
        key = await backend.gate.key_for(token, beside)
        call = await admit(request, key, 1)
        grant, roster = call.bearer.grant, call.own_roster
        me = call.bearer.me(roster)
        doubts = await seats.doubtful_openings(call.store, roster, grant) if grant and roster else 0
        cookie = _cookie(request, Seat(me.campaign, me.member), key, _COOKIE_SECONDS)
        has_seat = me.kind in ("member", "operator")
        taken = TakenSeat(key, me, backend.settings.public_url, doubts)
        return respond(taken, headers=cookie if has_seat else None)

    @get("/seats/kept")
    async def recall_seats(request: _Request) -> Response[bytes]:
        """Unchecked, since a key that is unknown during a restore is still worth having."""
        return respond({"seats": _kept(request)})

    @delete("/seats/kept", status_code=200)
    async def forget_seat(request: _Request) -> Response[bytes]:
        seat = convert(dict(request.query_params), Seat, strict=False)
        return respond({}, headers=_cookie(request, seat, "", 0))

    @post("/qr")
    async def draw_link(request: _Request) -> Response[bytes]:
        import segno  # slow to import

        call = await admit(request, token_in(request), _QR_COST)
        code, drawn = segno.make_qr(read_body(await call.body(), Link).url), BytesIO()
        code.save(drawn, kind="svg", light="white", omitsize=True)
        return Response(drawn.getvalue(), media_type="image/svg+xml", status_code=200)

    return [take_seat, renew_seat, recall_seats, forget_seat, draw_link]


def _kept(request: _Request) -> list[dict[str, str | None]]:
    named = ((name.split("."), key) for name, key in request.cookies.items())
    return [
        {"campaign": parts[1] or None, "member": parts[2] or None, "key": key}
        for parts, key in named
        if len(parts) == 3 and parts[0] == _prefix(request)
    ]


def _cookie(request: _Request, seat: Seat, key: str, seconds: int) -> dict[str, str]:
    """With no `Path`, a browser sends it to `seats/` alone, under whatever path a proxy adds.

    Only the page knows for sure whether it came by HTTPS, so it says so with `?secure`.
    """
    name = f"{_prefix(request)}.{seat.campaign or ''}.{seat.member or ''}"
    secure = "; Secure" if "secure" in request.query_params else ""
    return {"Set-Cookie": f"{name}={key}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"}


def _prefix(request: _Request) -> str:
    """Installations on two ports of one host share their cookies, so each names its own."""
    return "rollbook-" + sha256(request.headers.get("host", "").encode()).hexdigest()[:6]
