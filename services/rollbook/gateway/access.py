"""Finding out who holds a token."""

import asyncio
from collections.abc import Collection

from rollbook.base.time_slices import Shares
from rollbook.campaigns.members import operator_links, seats, tokens
from rollbook.campaigns.members.tokens import Held
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.queries.bearer import Bearer, revoked_token
from rollbook.queries.problems import Problem
from rollbook.store import Store
from rollbook_events.fields import is_id
from rollbook_projections.table.roster import Roster

_LOOKUPS_AT_ONCE = 16
_LOOKUP_SECONDS = 5


class Gate:
    def __init__(
        self, store: Store, reading: ViewReader, shares: Shares, operator_token: str | None
    ) -> None:
        self._store = store
        self._reading = reading
        self._shares = shares
        self._operator_token = operator_token
        self._turnstile = asyncio.Semaphore(_LOOKUPS_AT_ONCE)

    async def identify(self, token: str) -> tuple[Bearer, Roster | None]:
        """Who holds `token`, with their campaign's roster as it stands; or `unauthorized`."""
        if self._is_operators(token):
            return Bearer(), None
        held, roster = await self._find(token)
        bearer = Bearer(held.grant, held.campaign, held.has_key)
        bearer.check_seated(roster)
        if held.has_key and not held.grant.opened:  # The grant is from a backup older than the key.
            await seats.take(self._store, roster, held)
        return bearer, roster

    async def key_for(self, token: str, beside: Collection[str] = ()) -> str:
        """What a browser that was given `token` should keep in its place; or `unauthorized`."""
        if self._operator_token and self._is_operators(token):
            return operator_links.key_of(self._operator_token)
        held, roster = await self._find(token)
        if key := await seats.take(self._store, roster, held, beside):
            return key
        raise revoked_token()

    async def check_unrevoked(self, bearer: Bearer) -> None:
        campaign, grant = bearer.campaign, bearer.grant
        if campaign and grant and not await self._store.tokens.find(campaign, grant.id):
            raise await missing_token(self._store, campaign, grant.id)

    def _is_operators(self, token: str) -> bool:
        return bool(self._operator_token and operator_links.admits(self._operator_token, token))

    async def _find(self, token: str) -> tuple[Held, Roster]:
        # After a restart every viewer returns at once, and each would open a connection to Redis.
        async with asyncio.timeout(_LOOKUP_SECONDS), self._turnstile:
            held = await tokens.find(self._store, token)
            if held is None:
                raise await missing_token(self._store, *tokens.named_in(token))
        return held, await self._shares.run(held.campaign, self._reading.roster(held.campaign))


async def missing_token(store: Store, campaign: str, token_id: str) -> Problem:
    """A token that was never revoked may yet come back, as when a backup is being restored."""
    if is_id(campaign) and await store.tokens.ending(campaign, token_id) == "revoked":
        return revoked_token()
    return Problem("unauthorized", "the token is unknown or revoked; ask for a new invitation")
