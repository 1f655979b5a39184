"""Reading a stored entry as today's events, whichever revision of the rules wrote it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar, Union

import msgspec
from msgspec import Struct, json, structs

from rollbook_events.entry import Body
from rollbook_events.event import Event

Upgrade = Callable[[dict[str, Any]], Iterable[dict[str, Any]]]
"""Rewrites one event of a revision as the events that say the same in the next revision."""

E = TypeVar("E")


class _Record(Struct, Generic[E], frozen=True):
    seq: int
    hash: str
    body: Body[E]


Record = _Record[Event]
"""An entry with its events decoded."""

RawRecord = _Record[dict[str, Any]]
"""An entry with its events as they were stored."""

read_raw_record: Callable[[bytes], RawRecord] = json.Decoder(RawRecord).decode


class UnknownRules(Exception):
    """The entry was written by a game that is not installed, or by a later revision of it."""


def one_of(types: Iterable[type]) -> Any:
    """The union of types that are only known at run time."""
    return Union[tuple(types)]  # noqa: UP007


def split_rules(rules: str) -> tuple[str, int]:
    """`one_ring/1` as its game and revision."""
    game, _, revision = rules.partition("/")
    if not (revision.isascii() and revision.isdigit()):
        raise UnknownRules(f"'{rules}' names no revision of a game's rules")
    return game, int(revision)


class RecordReader:
    """Decodes one game's entries. `upgrades[n]` leads from revision `n` to `n + 1`."""

    def __init__(
        self, rules: str, events: Iterable[type[Event]], upgrades: Mapping[int, Upgrade]
    ) -> None:
        self._rules = rules
        self._upgrades = upgrades
        event = one_of(events)
        self._events = list[event]  # type: ignore[valid-type]
        self._decode = json.Decoder(_Record[event]).decode  # type: ignore[valid-type]

    def read(self, entry: bytes) -> Record:
        try:
            record = self._decode(entry)
            if record.body.rules == self._rules:
                return record
        except msgspec.ValidationError:
            pass  # An older shape, perhaps. If it is not, the upgrade fails with the same cause.
        return self._upgrade(read_raw_record(entry))

    def _upgrade(self, record: RawRecord) -> Record:
        game, revision = split_rules(record.body.rules)
        our_game, current = split_rules(self._rules)
        if game != our_game or revision > current:
            raise UnknownRules(
                f"entry {record.seq} was written by the rules {record.body.rules}, and this "
                f"installation has {self._rules}"
            )
        events = record.body.events
        for step in range(revision, current):
            if upgrade := self._upgrades.get(step):
                events = [new for old in events for new in upgrade(old)]
        body: Any = structs.replace(record.body, events=msgspec.convert(events, self._events))
        return _Record(record.seq, record.hash, body)
