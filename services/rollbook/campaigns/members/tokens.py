"""Issuing, finding and revoking tokens. One is its campaign's id, a dot, and 256 random bits."""

import hmac
import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta, Struct, structs

from rollbook.base.errors import NotFound, RollbookError
from rollbook.campaigns.log.existence import check_member
from rollbook.store import Store
from rollbook.store.members.tokens import MAX_TOKENS, Grant, Kind
from rollbook_events import Command, MemberId, Name, Rejection, invalid, not_found
from rollbook_events.fields import is_id
from rollbook_events.table.commands import AddMember, ChangeMember, Role
from rollbook_events.via import Via
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.campaign import Campaign, Table

_ID_LENGTH = 12
_PROOF_LENGTH = 32
_RANDOM_LENGTH = 43
"""Of 256 bits in base 64."""
_WITHOUT_KEY = " link"
_PAGES: dict[Kind, str] = {"member": "/", "viewer": "/overlay"}


class NotIssued(RollbookError):
    """The token that was asked for cannot be made. The one argument is the `Rejection`."""


class Held(NamedTuple):
    """A token that was issued. With `has_key`, it came as its seat's key: see `seats.py`."""

    campaign: str
    token: str
    grant: Grant
    has_key: bool


class Me(Struct, frozen=True):
    """What a token is. `link` is its id. Fields that do not apply are null."""

    kind: Literal["operator", Kind]
    campaign: str | None = None
    member: str | None = None
    name: str | None = None
    role: Role | None = None
    link: str | None = None


class TokenRequest(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind = "member"
    member: Annotated[MemberId | None, Meta(description="For a member's token only.")] = None
    label: Annotated[Name | None, Meta(description="What it is for, to find it later.")] = None


class TokenRecord(Struct, frozen=True, kw_only=True):
    """`issued_by` is null for the operator. `opened`: `openings` browsers took the seat's key."""

    id: str
    kind: Kind
    member: str | None
    label: str | None
    issued_at: str
    issued_by: str | None
    opened: bool = False
    openings: int = 0

    @classmethod
    def of(cls, grant: Grant, **more: Any) -> Self:
        shown = {name: getattr(grant, name) for name in TokenRecord.__struct_fields__}
        return cls(**shown, **more)


class IssuedToken(TokenRecord, frozen=True, kw_only=True):
    """The only time that the token is shown. `url` opens the table, or the overlay."""

    token: str
    url: str | None


class TokenList(Struct, frozen=True):
    tokens: list[TokenRecord]


async def issue(
    store: Store,
    roster: Roster,
    wanted: TokenRequest,
    *,
    by: str | None,
    sponsors: Collection[str] = (),
    public_url: str | None,
) -> IssuedToken:
    """It lasts while `by` and the `sponsors` are game masters. With no `public_url`, no link."""
    _check(wanted, roster)
    token = f"{roster.campaign}.{secrets.token_urlsafe(32)}"
    digest = _digest(token)
    grant = Grant(
        id=digest[:_ID_LENGTH],
        digest=digest,
        issued_at=datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        issued_by=by,
        seq=roster.seq,
        sponsors=tuple(sorted(sponsors)),
        salt=new_salt(),
        **structs.asdict(wanted),
    )
    await sweep(store, roster)
    if not await store.tokens.keep(roster.campaign, grant):
        raise NotIssued(
            Rejection(
                "too_large", "a campaign may have {most} tokens; revoke some first", most=MAX_TOKENS
            )
        )
    page = _PAGES.get(wanted.kind)
    url = link(public_url, token, page) if page and public_url is not None else None
    return IssuedToken.of(grant, token=token, url=url)


def link(public_url: str, token: str, page: str = "/") -> str:
    """The token is in the fragment, which reaches no server and no log."""
    return f"{public_url.rstrip('/')}{page}#token={token}"


def new_salt() -> str:
    return secrets.token_hex(16)


def key_of(token: str, grant: Grant) -> str:
    proof = hmac.new((grant.salt or "").encode(), token.encode(), "sha256")
    return token + proof.hexdigest()[:_PROOF_LENGTH]


async def find(store: Store, offered: str) -> Held | None:
    """What a token or a seat's key grants. A key with a wrong proof is worth its token."""
    token, (campaign, token_id) = _without_proof(offered), named_in(offered)
    grant = await store.tokens.find(campaign, token_id) if is_id(campaign) else None
    if not (grant and hmac.compare_digest(grant.digest, _digest(token))):
        return None
    is_key = hmac.compare_digest(offered.encode(), key_of(token, grant).encode())
    return Held(campaign, token, grant, is_key and grant.salt is not None)


def named_in(offered: str) -> tuple[str, str]:
    """The campaign and the id that a token or a seat's key claims."""
    return offered.partition(".")[0], _digest(_without_proof(offered))[:_ID_LENGTH]


def sponsors_of(grant: Grant) -> set[str]:
    """The game masters who have had the token, or could have."""
    return set(filter(None, [grant.issued_by, *grant.sponsors]))


def holds(grant: Grant, roster: Roster | Table, *, has_key: bool) -> bool:
    """A token ends when its member leaves, or one of its sponsors ceases to be a game master.

    A seat's key outlives the sponsors. Whoever comes back later revives nothing.
    """
    member = grant.member
    if member and (member not in roster.members or roster.departures.get(member, 0) > grant.seq):
        return False
    return has_key or not (grant.withdrawn or fallen_sponsors(grant, roster))


def fallen_sponsors(grant: Grant, roster: Roster | Table) -> set[str]:
    return {each for each in sponsors_of(grant) if roster.demotions.get(each, 0) > grant.seq}


def claim(grant: Grant, *, has_key: bool) -> str:
    """What to store with something that must end as the token does, such as a device's notices."""
    return grant.id if has_key else grant.id + _WITHOUT_KEY


async def stands(store: Store, campaign: str, claim: str) -> bool:
    """As of the last `sweep`."""
    grant = await store.tokens.find(campaign, claim.removesuffix(_WITHOUT_KEY))
    return grant is not None and not (grant.withdrawn and claim.endswith(_WITHOUT_KEY))


async def check_may_seat(store: Store, campaign: Campaign, command: Command, via: Via) -> None:
    """A command that was on its way when a game master fell must not seat them again."""
    table = campaign.table
    if via.link and table.demotions and isinstance(command, AddMember | ChangeMember):
        grant = await store.tokens.find(campaign.id, via.link)
        if not (grant and holds(grant, table, has_key=grant.opened)):
            raise Rejection("forbidden", "the link that sent this no longer works")


async def is_taken(store: Store, roster: Roster, grant: Grant) -> bool:
    """Whether somebody sits in the token's seat.

    Of a link older than seats' keys, all that can be known is that a player has been reading.
    """
    if not (grant.member and holds(grant, roster, has_key=True)):
        return False
    if grant.salt or grant.opened or roster.members[grant.member].role == "gm":
        return grant.opened
    marks = await store.marks.dump(roster.campaign)
    return any(field.startswith(f"{grant.member} ") for field in marks)


async def listed(store: Store, roster: Roster) -> list[TokenRecord]:
    return [
        TokenRecord.of(grant)
        for grant in await store.tokens.grants(roster.campaign)
        if holds(grant, roster, has_key=False) or await is_taken(store, roster, grant)
    ]


async def revoke(store: Store, campaign: str, token_id: str) -> None:
    if not await store.tokens.revoke(campaign, token_id):
        # The id is not quoted, lest it be a token pasted in its place.
        raise NotFound(
            not_found("the campaign '{campaign}' has no token with that id", campaign=campaign)
        )


async def sweep(store: Store, roster: Roster) -> None:
    """Record which tokens the log has ended, so that they stay ended if the log is taken back.

    They then no longer count towards the limit.
    """
    has_any = roster.departures or roster.demotions
    for grant in await store.tokens.grants(roster.campaign) if has_any else ():
        # The roster may be older than the token, and know nothing of its member.
        if grant.seq >= roster.seq or holds(grant, roster, has_key=False):
            continue
        if not await is_taken(store, roster, grant):
            await store.tokens.revoke(roster.campaign, grant.id)
        elif not grant.withdrawn:
            await store.tokens.end(roster.campaign, grant.id, "withdrawn")


def _check(wanted: TokenRequest, roster: Roster) -> None:
    if wanted.kind != "member":
        if wanted.member is not None:
            raise NotIssued(
                invalid("a {kind}'s token belongs to no member", kind=wanted.kind, field="member")
            )
    elif wanted.member is None:
        raise NotIssued(invalid("'{field}' is missing", field="member"))
    check_member(roster, wanted.member)


def _without_proof(offered: str) -> str:
    is_key = len(offered.partition(".")[2]) == _RANDOM_LENGTH + _PROOF_LENGTH
    return offered[:-_PROOF_LENGTH] if is_key else offered


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
