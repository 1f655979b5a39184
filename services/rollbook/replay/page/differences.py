"""One JSON value as edits to another, so that a page need not repeat every sheet at every step."""

from collections.abc import Iterator
from typing import Any

Path = tuple[str | int, ...]
Edit = tuple[Path, Any] | tuple[Path]
"""Where, and the new value. With no value, the key is removed."""


def edits(old: Any, new: Any, path: Path = ()) -> Iterator[Edit]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (((*path, key),) for key in old if key not in new)
        for key, value in new.items():
            yield from (
                edits(old[key], value, (*path, key)) if key in old else [((*path, key), value)]
            )
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from edits(*pair, (*path, at))
    else:
        yield path, new
