"""The parts of a game's state that come and go, and which of them came in secret.

A part is a field that is `None` until something begins, such as a combat or the stage of a journey;
or an item of a list, a dict or a set at any depth, such as a debt or a foe. Each has a path:
`combat`, `journey.stage`, `pending.0`, `combat.foes.[orc-1]`. No game has to list its own. A struct
names in `no_parts_in` the fields that are not to be looked into.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

from msgspec import Struct, structs

from rollbook_events import Event
from rollbook_rules.table.game import AnyGame, Debt, GameState, Secret

_NEVER_PARTS = frozenset(GameState.__struct_fields__) - {"pending"}
_COLLECTIONS = (list, dict, set, frozenset)


class Part(NamedTuple):
    """`identity` stays the same from play to play, while a path changes as a list does."""

    value: object
    identity: Hashable
    within: str


Parts = dict[str, Part]
"""By path. Each comes after the one that it is `within`."""


def parts_of(game: AnyGame) -> Parts:
    return dict(_in_fields(game, "", None, ""))


_Found = Iterator[tuple[str, Part]]


def _part(value: object, path: str, identity: Hashable, within: str) -> _Found:
    yield path, Part(value, identity, within)
    if isinstance(value, Struct):
        yield from _in_fields(value, f"{path}.", identity, path)
    elif isinstance(value, _COLLECTIONS):
        yield from _in_items(value, path, identity, path)


def _in_items(items: Collection[Any], path: str, identity: Hashable, within: str) -> _Found:
    for step, key, item in _items_of(items):
        yield from _part(item, f"{path}.{step}", (identity, key), within)


def _in_fields(holder: Struct, prefix: str, identity: Hashable, within: str) -> _Found:
    for name, is_optional, is_sequence in _fields_of(type(holder)):
        if (value := getattr(holder, name)) is None:
            continue
        if is_optional and (not prefix or isinstance(value, Struct)):
            yield from _part(value, prefix + name, (identity, name), within)
        elif isinstance(value, Struct):
            yield from _in_fields(value, f"{prefix}{name}.", (identity, name), within)
        elif value and (is_sequence or isinstance(value, _COLLECTIONS)):
            yield from _in_items(value, prefix + name, (identity, name), within)


@cache
def _fields_of(kind: type[Struct]) -> list[tuple[str, bool, bool]]:
    """Each name, whether it starts as `None`, and whether it is a tuple of any length."""
    if issubclass(kind, Debt | Event):
        return []
    closed = set(getattr(kind, "no_parts_in", ()))
    closed |= _NEVER_PARTS if issubclass(kind, GameState) else set()
    return [
        (each.name, each.default is None, ... in get_args(each.type))
        for each in structs.fields(kind)
        if each.name not in closed
    ]


def _items_of(items: Collection[Any]) -> Iterator[tuple[str, Hashable, Any]]:
    """Each item, after its step in a path and what tells it from the others."""
    if isinstance(items, dict):
        yield from ((_step(key), key, item) for key, item in items.items())
    elif isinstance(items, set | frozenset):
        yield from ((_step(item), item, item) for item in items)
    else:
        seen: dict[Hashable, int] = defaultdict(int)
        for at, item in enumerate(items):
            if isinstance(item, Debt):
                yield str(at), id(item), item
                continue
            key = getattr(item, "id", id(item)) if isinstance(item, Struct) else repr(item)
            seen[key] += 1
            yield str(at), (key, seen[key]), item


def _step(key: object) -> str:
    return f"[{key}]".replace("%", "%25").replace(".", "%2E")


def is_under_way(game: AnyGame, path: str) -> bool:
    """Whether a part is something that has begun, such as a combat, or is within that."""
    root = path.partition(".")[0]
    return any(name == root and is_optional for name, is_optional, _ in _fields_of(type(game)))


def debt_at(game: AnyGame, path: str) -> Debt | None:
    name, _, at = path.partition(".")
    return game.pending[int(at)] if name == "pending" else None


def carried_secrets(game: AnyGame, before: Parts, now: Secret | None) -> dict[str, Secret]:
    """The next `secret_parts`, after a play. `now` is that play, if it is secret."""
    known, carried, new = game.secret_parts, {}, set()
    paths = {part.identity: path for path, part in before.items()}
    held = {id(before[path].value): each for path, each in known.items()}
    for path, (value, identity, within) in parts_of(game).items():
        if (old := paths.get(identity)) is None:
            new.add(path)
            secret = _inherited(value, held) or (None if within in new else now)
        elif now or "." in path or isinstance(value, Struct) or value == before[old].value:
            secret = known.get(old)
        else:
            secret = None  # Everyone saw the new value being set.
        if secret:
            carried[path] = secret
    return carried


def _inherited(value: object, held: dict[int, Secret]) -> Secret | None:
    """A part that has moved is as secret as it was. So is one that holds it, as a task's debt."""
    inside = structs.astuple(value) if isinstance(value, Struct) else ()
    found = (held.get(id(each)) for each in (value, *inside) if isinstance(each, Struct))
    return next(filter(None, found), None)


def without(game: AnyGame, paths: Collection[str]) -> AnyGame:
    """The state as if those parts had never come. It shares all the rest, so leave it as it is."""
    began = (f"debts_began.{path.partition('.')[2]}" for path in paths if debt_at(game, path))
    known: AnyGame = _pruned(game, [*paths, *began])
    known.secret_parts = {
        moved: secret
        for path, secret in game.secret_parts.items()
        if (moved := _path_without(path, paths))
    }
    return known


def _pruned(value: Any, paths: Iterable[str]) -> Any:
    below: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        step, _, rest = path.partition(".")
        below[step].append(rest)

    def left_of(step: str, item: object) -> object:
        if step not in below:
            return item
        return None if "" in below[step] else _pruned(item, below[step])

    if isinstance(value, Struct):
        fields = {name: left_of(name, getattr(value, name)) for name in below}
        return structs.replace(value, **fields)
    kept = [
        (key, left_of(step, item))
        for step, key, item in _items_of(value)
        if "" not in below.get(step, ())
    ]
    return dict(kept) if isinstance(value, dict) else type(value)(item for _, item in kept)


def _path_without(path: str, gone: Collection[str]) -> str | None:
    """Where a part is once others are gone, unless it went with them."""
    old, new = "", []
    for step in path.split("."):
        if old + step in gone:
            return None
        earlier = range(int(step)) if step.isdigit() else None
        new.append(step if earlier is None else str(sum(f"{old}{n}" not in gone for n in earlier)))
        old += f"{step}."
    return ".".join(new)
