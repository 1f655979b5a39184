"""The part of an edit that needs nobody's consent: the words on a sheet, but not its numbers."""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec import Struct, structs

T = TypeVar("T")


def reworded(old: T, new: T, words: Collection[str]) -> T:
    """`old`, with what `new` has in any field that `words` names, at any depth."""
    changed: Any = old
    if isinstance(old, Struct) and isinstance(new, type(old)):
        fields = {
            name: value if name in words else reworded(getattr(old, name), value, words)
            for name, value in structs.asdict(new).items()
        }
        changed = structs.replace(old, **fields)
    elif isinstance(old, dict) and isinstance(new, dict):
        changed = dict(sorted(_reworded_parts(old, new, words).items()))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        before, after = ({getattr(each, "id", None): each for each in own} for own in (old, new))
        if None not in before | after:
            changed = type(old)(_reworded_parts(before, after, words).values())
    return changed  # type: ignore[no-any-return]


def _reworded_parts(
    old: dict[Any, Any], new: dict[Any, Any], words: Collection[str]
) -> dict[Any, Any]:
    """A part that is nothing but words comes and goes freely."""
    kept = {
        id: reworded(old[id], part, words) if id in old else part
        for id, part in new.items()
        if id in old or _is_only_words(part, words)
    }
    dropped = {id: part for id, part in old.items() if id not in new}
    return kept | {id: part for id, part in dropped.items() if not _is_only_words(part, words)}


def _is_only_words(part: object, words: Collection[str]) -> bool:
    if not isinstance(part, Struct):
        return False
    others = (each for each in structs.fields(part) if each.name not in (*words, "id"))
    return not any(each.required or getattr(part, each.name) for each in others)
