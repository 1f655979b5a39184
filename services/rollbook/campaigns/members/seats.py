"""A seat's key: what a browser is given for a member's link, and uses from then on.

The key is the link's token and a proof, which is made from the token and a salt in its grant. The
game master who issued the link has the token alone, and a backup has the salt alone. The key is
the same on every device, has the link's id, and is in any backup that has the link.

Whoever issued a link can open it too. Their own browser gets no key. In another they cannot be told
from the member, so openings are counted, and the member can `renew` the seat to shut out the rest.
"""

from collections.abc import Collection

from msgspec import Struct, structs

from rollbook.campaigns.members import tokens
from rollbook.campaigns.members.tokens import Held, Me, TokenRequest
from rollbook.store import Store
from rollbook.store.members.tokens import Grant
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.permissions import first_game_master


class TakenSeat(Struct, frozen=True):
    key: str
    me: Me
    public_url: str | None
    doubtful_openings: int = 0


async def take(
    store: Store, roster: Roster, held: Held, beside: Collection[str] = ()
) -> str | None:
    """What the holder of a token should keep: the seat's key, or else the token. None if dead.

    `beside` are the members whose seats the same browser has.
    """
    grant = held.grant
    is_alive = tokens.holds(grant, roster, has_key=held.has_key)
    if not is_alive and (grant.salt or not await tokens.is_taken(store, roster, grant)):
        return None
    if grant.member is None:
        return held.token
    if held.has_key and grant.opened:
        return tokens.key_of(held.token, grant)

    issuers = set() if held.has_key else tokens.sponsors_of(grant) - {grant.member}
    if issuers.intersection(beside):
        return held.token if is_alive else None
    # Nobody must stay a game master by opening, in any browser, a link that they issued.
    is_guarded = bool(issuers) and roster.members[grant.member].role == "gm"
    if is_guarded and await _has_another_way_in(store, roster, grant):
        return held.token
    salt = tokens.new_salt()

    def opened(old: Grant) -> Grant:
        openings = old.openings + (not (is_guarded and old.opened))
        return structs.replace(old, opened=True, openings=openings, salt=old.salt or salt)

    before = await store.tokens.change(roster.campaign, grant.id, opened)
    if before is None:
        return None
    return held.token if is_guarded and before.opened else tokens.key_of(held.token, opened(before))


async def doubtful_openings(store: Store, roster: Roster, grant: Grant) -> int:
    """How many other browsers took this seat by a link from someone who is no game master now."""
    if not (grant.member and roster.demotions):
        return 0
    return sum(
        max(0, each.openings - (each.id == grant.id))
        for each in await store.tokens.grants(roster.campaign)
        if each.member == grant.member
        and tokens.holds(each, roster, has_key=True)
        and tokens.fallen_sponsors(each, roster) - {grant.member}
    )


async def renew(store: Store, roster: Roster, member: str) -> str:
    """A token that depends on no game master. Every other link of the member is revoked."""
    wanted = TokenRequest(member=member)
    new = await tokens.issue(store, roster, wanted, by=member, public_url=None)
    # Only the older ones, so that of two renewals at once the later stands.
    for each in await store.tokens.grants(roster.campaign):
        if each.id == new.id:
            break
        if each.member == member:
            await store.tokens.revoke(roster.campaign, each.id)
    return new.token


async def _has_another_way_in(store: Store, roster: Roster, grant: Grant) -> bool:
    """An older link, or the operator's, which plays as the first game master."""
    links = [each.id for each in await tokens.listed(store, roster) if each.member == grant.member]
    return grant.member == first_game_master(roster.members) or links[:1] != [grant.id]
