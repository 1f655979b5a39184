"""The Lua scripts in `lua/`."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from rollbook.store.connection import Connection


class Script:
    def __init__(self, name: str) -> None:
        self._source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self._sha = sha1(self._source, usedforsecurity=False).hexdigest()

    async def __call__(self, redis: Connection, keys: Sequence[str], args: Sequence[object]) -> Any:
        try:
            return await redis.evalsha(self._sha, len(keys), *keys, *args)
        except NoScriptError:
            # EVAL, unlike SCRIPT LOAD, goes to the one node that holds the keys.
            return await redis.eval(self._source, len(keys), *keys, *args)
