"""Random commands, legal or not, made from their declarations."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import inspect

from rollbook.testing.table import PLAYERS, Sendable, Table
from rollbook_events import Command, Who
from rollbook_events.command import ENVELOPE_FIELDS
from rollbook_events.mistakes import bare

Move = tuple[str, Sendable]
"""An actor and a command."""


class Moves:
    """Text is drawn from `words`. Optional fields are given seldom, or `often`, or `never`."""

    def __init__(
        self,
        words: Sequence[str] = ("one", "two", "three"),
        often: Collection[str] = (),
        never: Collection[str] = (),
    ) -> None:
        self._words = words
        self._chances = dict.fromkeys(often, 0.6) | dict.fromkeys(never, 0.0)

    def __call__(self, table: Table, rng: Random) -> Move:
        """Any of the game's commands, mostly from someone who may send it."""
        kind = rng.choice(list(table.system.rulebook.own.rules))
        command = self.command(kind, table.game, rng)
        named = (table.game.characters.get(v) for v in command.values() if isinstance(v, str))
        player = next((each.player for each in named if each), None) or rng.choice(PLAYERS)
        by_player = kind.who is not Who.GAME_MASTER and rng.random() < 0.7
        return player if by_player else "gm", command

    def command(self, kind: type[Command], game: Any, rng: Random) -> dict[str, Any]:
        """With every required field, and a few others."""
        return {"type": kind.type_name()} | self._filled(_fields_of(kind), game, rng)

    def names(self, kind: str | None, game: Any) -> Sequence[str] | None:
        """What a field that `refers_to(kind)` may hold. Override it for kinds of your own."""
        return {"character": list(game.characters), "member": PLAYERS}.get(kind or "")

    def _filled(self, fields: Iterable[inspect.Field], game: Any, rng: Random) -> dict[str, Any]:
        return {
            field.encode_name: self._value(field.type, game, rng)
            for field in fields
            if field.required or rng.random() < self._chances.get(field.name, 0.15)
        }

    def _value(self, declared: inspect.Type, game: Any, rng: Random) -> Any:
        hints, kind = _hints(declared), bare(declared)
        if choices := hints.get("x-choices") or self.names(hints.get("x-refers"), game):
            return rng.choice(choices)
        match kind:
            case inspect.BoolType():
                return rng.random() < 0.7
            case inspect.IntType(ge=least, le=most):
                return _small(least, most, rng)
            case inspect.CollectionType():
                return [self._value(kind.item_type, game, rng) for _ in range(rng.randint(1, 2))]
            case inspect.StructType():
                return self._filled(kind.fields, game, rng)
            case inspect.LiteralType():
                return rng.choice(kind.values)
            case inspect.DictType():
                keys = hints.get("propertyNames", {}).get("x-choices") or self._words
                return {rng.choice(keys): self._value(kind.value_type, game, rng)}
        return rng.choice(self._words)


def _small(least: int | None, most: int | None, rng: Random) -> int:
    """Numbers near 0 are the likeliest to be allowed."""
    low = -6 if least is None else max(least, -6)
    high = max(low, rng.choice([2, 2, 6, 18]))
    return rng.randint(low, high) if most is None else rng.randint(min(low, most), min(high, most))


@cache
def _fields_of(command: type[Command]) -> list[inspect.Field]:
    info = inspect.type_info(command)
    assert isinstance(info, inspect.StructType)
    return [each for each in info.fields if each.name not in ENVELOPE_FIELDS]


def _hints(declared: inspect.Type) -> dict[str, Any]:
    if isinstance(declared, inspect.Metadata):
        return _hints(declared.type) | (declared.extra_json_schema or {})
    return _hints(declared.types[0]) if isinstance(declared, inspect.UnionType) else {}
