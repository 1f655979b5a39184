"""What each campaign's tokens grant, and which have ended. Only a token's SHA-256 is stored."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, json, structs

from rollbook.store.keys import Keys
from rollbook.store.servers.commands import Connection, Value
from rollbook.store.servers.scripts import Script
from rollbook.store.servers.values import read_stored

MAX_TOKENS = 1000

_KEEP = Script[int]("keep_token")
_CHANGE = Script[int]("change_token")
_REVOKE = Script[int]("revoke_token")
_SET_FIELD = Script[None]("set_field")

Kind = Literal["member", "bot", "viewer"]
Ending = Literal["revoked", "withdrawn"]
"""A link that is only `withdrawn` lets nobody new in, and its seat's key goes on working."""


class Grant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`seq` is the campaign's last entry at the time of issue."""

    id: str
    digest: str
    kind: Kind
    member: str | None
    label: str | None
    issued_at: str
    issued_by: str | None
    seq: int
    sponsors: tuple[str, ...] = ()
    """The game masters behind the token with which this one was issued."""
    salt: str | None = None
    """With the token, it makes the seat's key. A token older than seats' keys has none."""
    opened: bool = False
    """Whether the seat's key has been given out."""
    openings: int = 0
    """How often it was given for the link alone. Each may have been to another person."""
    withdrawn: bool = False


def _decode(stored: bytes) -> Grant:
    return read_stored(stored, Grant)


class Tokens:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    async def keep(self, campaign: str, grant: Grant) -> bool:
        """False if the campaign is gone or has `MAX_TOKENS` already, or the token was revoked.

        So a grant from a backup never undoes an ending that this server remembers.
        """
        ending = await self.ending(campaign, grant.id)
        if ending == "revoked":
            return False
        own = self._keys.campaign(campaign)
        kept = _withdrawn(grant) if ending else grant
        args: list[Value] = [grant.id, json.encode(kept), MAX_TOKENS]
        return bool(await _KEEP(self._redis, [own.head, own.tokens], args))

    async def find(self, campaign: str, token_id: str) -> Grant | None:
        found = await self._redis.hget(self._keys.campaign(campaign).tokens, token_id)
        return _decode(found) if found else None

    async def grants(self, campaign: str) -> list[Grant]:
        """Oldest first."""
        found = await self._redis.hvals(self._keys.campaign(campaign).tokens)
        return sorted(map(_decode, found), key=lambda grant: (grant.issued_at, grant.id))

    async def change(
        self, campaign: str, token_id: str, change: Callable[[Grant], Grant]
    ) -> Grant | None:
        """The grant as it was just before the change, or None if there is no such token."""
        key = self._keys.campaign(campaign).tokens
        while stored := await self._redis.hget(key, token_id):
            old = _decode(stored)
            if await _CHANGE(self._redis, [key], [token_id, stored, json.encode(change(old))]):
                return old
        return None

    async def revoke(self, campaign: str, token_id: str) -> bool:
        """False if there was no such token."""
        own, keys = self._keys.campaign(campaign), self._keys
        names = [own.tokens, own.revocations, keys.changes(campaign), keys.ended_tokens(campaign)]
        return bool(await _REVOKE(self._redis, names, [token_id, campaign]))

    async def end(self, campaign: str, token_id: str, ending: Ending) -> None:
        """End a token for good, even one that this server does not hold, or not yet."""
        if await self.ending(campaign, token_id) != "revoked":
            field = f"{campaign} {token_id}"
            await _SET_FIELD(self._redis, [self._keys.ended_tokens(campaign)], [field, ending])
        if ending == "revoked":
            await self.revoke(campaign, token_id)
        else:
            await self.change(campaign, token_id, _withdrawn)

    async def ending(self, campaign: str, token_id: str) -> Ending | None:
        found = await self._redis.hget(self._keys.ended_tokens(campaign), f"{campaign} {token_id}")
        return _ending(found) if found else None

    async def endings(self, campaign: str) -> dict[str, Ending]:
        """By id, every token of the campaign that has ended. The record outlives an erasure."""
        found = await self._redis.hgetall(self._keys.ended_tokens(campaign))
        own = f"{campaign} ".encode()
        return {
            field.removeprefix(own).decode(): _ending(value)
            for field, value in found.items()
            if field.startswith(own)
        }


def _ending(stored: bytes) -> Ending:
    return "withdrawn" if stored == b"withdrawn" else "revoked"


def _withdrawn(grant: Grant) -> Grant:
    return structs.replace(grant, opened=True, withdrawn=True)
