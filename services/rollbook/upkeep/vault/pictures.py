"""A vault's pictures, each uploaded once however often the vault is brought in."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from rollbook.campaigns.journal.index import Index
from rollbook.campaigns.pictures.uploads import USUAL, upload
from rollbook.store.pictures import SALT_BYTES
from rollbook.upkeep.vault.archive import Archive

_HALF = SALT_BYTES // 2


class Pictures:
    """A picture is stored as other bytes than its file's. So half of its salt is random, and the
    rest a digest of that and the file, by which the file is known again.
    """

    def __init__(self, index: Index, archive: Archive, quota: int) -> None:
        self._index, self._archive, self._quota = index, archive, quota
        self._ids: dict[str, str] = {}

    async def among(self, path: str, ids: Iterable[str]) -> str | None:
        """Which of a page's pictures the file is."""
        index, data = self._index, self._archive.read(path, USUAL.bytes)
        for id in ids:
            kept = await index.campaigns.store.pictures.get(index.roster.campaign, id)
            if kept and (kept.data == data or kept.salt == _salt(kept.salt[:_HALF], data)):
                self._ids.setdefault(path, id)
                return id
        return None

    async def uploaded(self, path: str) -> str:
        if path not in self._ids:
            index, data = self._index, self._archive.read(path, USUAL.bytes)
            salt, store = _salt(secrets.token_bytes(_HALF), data), index.campaigns.store
            made = await upload(
                store, index.roster, index.member, data, quota=self._quota, salt=salt
            )
            self._ids[path] = made.id
        return self._ids[path]


def _salt(random: bytes, data: bytes) -> bytes:
    return random + sha256(random + data).digest()[:_HALF]
