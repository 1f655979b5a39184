"""Keeping what was drawn from a game's state until something that it read changes.

A game's sheet may depend on any part of its state, so the parts are noted as it is drawn.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from msgspec import msgpack, structs

from rollbook_rules.table.game import AnyGame, Character

T = TypeVar("T")

Lookup = Callable[[Hashable, Callable[[AnyGame], T]], T]
"""Given a key and a way to draw: what is kept under that key, or else a new drawing."""

_Part = tuple[str, str | None]
"""A field of a game's state, whole; or `characters` and the id of one."""

_CHARACTERS = "characters"


class Drawings(Generic[T]):
    """A drawing that holds objects of the state could change with them. Give such a `seal`:
    it is drawn again when that differs.
    """

    def __init__(
        self, state: type[AnyGame], seal: Callable[[T], object] = lambda drawing: None
    ) -> None:
        self._seal = seal
        self._read: set[_Part] = set()
        self._watched = _watched(state, self._read.add)
        self._kept: dict[Hashable, tuple[T, object, list[_Part], list[bytes]]] = {}

    def of(self, game: AnyGame) -> Lookup[T]:
        """Good until `game` moves on."""
        encoded = _Encodings(game).__getitem__
        watched = self._watched(**structs.asdict(game))
        watched.characters = _WatchedCharacters(game.characters, self._read.add)

        def look_up(key: Hashable, draw: Callable[[AnyGame], T]) -> T:
            if key in self._kept:
                drawing, seal, parts, were = self._kept[key]
                if [*map(encoded, parts)] == were and self._seal(drawing) == seal:
                    return drawing
            self._read.clear()
            drawing, parts = draw(watched), [*self._read]
            self._kept[key] = drawing, self._seal(drawing), parts, [*map(encoded, parts)]
            return drawing

        return look_up

    def clear(self) -> None:
        self._kept.clear()


class _Encodings(dict[_Part, bytes]):
    """Each part of one state as bytes, made when it is first asked for."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def __missing__(self, part: _Part) -> bytes:
        (field, id), characters = part, self._game.characters
        if field != _CHARACTERS:
            self[part] = msgpack.encode(getattr(self._game, field))
        elif id is None:
            self[part] = b"".join([self[_CHARACTERS, each] for each in characters])
        else:
            self[part] = msgpack.encode(_as_drawn(characters[id]) if id in characters else None)
        return self[part]


def _as_drawn(character: Character) -> Character:
    return structs.replace(character, **dict.fromkeys(character.never_drawn))


def _watched(state: type[AnyGame], note: Callable[[_Part], None]) -> type[AnyGame]:
    """A kind of `state` that notes which of its fields are read."""
    fields = set(state.__struct_fields__) - {_CHARACTERS}

    class Watched(state):  # type: ignore[valid-type,misc]
        def __getattribute__(self, name: str) -> Any:
            if name in fields:
                note((name, None))
            return object.__getattribute__(self, name)

    return Watched


class _WatchedCharacters(dict[str, Any]):
    """Notes each character that is looked up, or all of them if they are gone through."""

    def __init__(self, characters: Mapping[str, Any], note: Callable[[_Part], None]) -> None:
        super().__init__(characters)
        self._note = note

    def __getitem__(self, id: str) -> Any:
        self._note((_CHARACTERS, id))
        return super().__getitem__(id)

    def get(self, id: str, default: Any = None) -> Any:
        return self[id] if id in self else default  # noqa: SIM401

    def __contains__(self, id: object) -> bool:
        self._note((_CHARACTERS, str(id)))
        return super().__contains__(id)

    def __iter__(self) -> Any:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.keys())

    def keys(self) -> Any:
        return self._all(super().keys())

    def values(self) -> Any:
        return self._all(super().values())

    def items(self) -> Any:
        return self._all(super().items())

    def _all(self, view: Any) -> Any:
        self._note((_CHARACTERS, None))
        return view
