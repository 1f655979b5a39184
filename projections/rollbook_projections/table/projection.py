"""Declaring a projection: a pure function from one entry to typed rows."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec import DecodeError, Struct

from rollbook_events import Command, Event, Language
from rollbook_events.command_reader import CommandReader
from rollbook_events.marks import Marks, marks_of
from rollbook_events.record import Record
from rollbook_projections.table.changes import Kind, Value
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.history import History

PLACE = ("seq", "at", "session", "scene")
"""What every row is given from its entry."""

_NAME = re.compile(r"[a-z][a-z0-9_.-]{0,63}")


class Row(Struct):
    """The base of a projection's rows. Their fields may be of any type that JSON can hold."""


class Movement(Row):
    """A line of a sheet that an entry changed. With no `character`, the sheet is the company's.

    `before` and `after` are as game masters see it, and the `public_` pair as it is shown to those
    who share no secret. If it `varies`, those who share one may be shown either, or something else.
    """

    character: str | None
    kind: Kind
    id: str
    label: str
    before: Value
    after: Value
    public_before: Value
    public_after: Value
    varies: bool


class Recalled(NamedTuple):
    events: Sequence[Event]
    rows: Sequence[Any]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """An entry as a projection meets it. Nothing in it may be changed."""

    record: Record
    note: str | None
    """Its text as it now stands: an amended post's latest, and none after an erasure."""
    campaign: Campaign
    """The whole state just after it, secrets included."""
    system: GameSystem[Any]
    words: Words
    """The campaign's wording, with the names that people had at the time."""
    commands: CommandReader
    recall: Callable[[int], Recalled]
    """An earlier entry, with the rows that it gave. For Rollbook's own, which keep no text."""
    movements: Sequence[Movement] = ()
    """What it changed on the sheets, for a projection that is declared with `sheets=True`."""

    @property
    def seq(self) -> int:
        return self.record.seq

    @property
    def at(self) -> str:
        return self.record.body.at

    @property
    def events(self) -> list[Event]:
        return self.record.body.events

    @property
    def actor(self) -> str:
        """The member who sent its command."""
        return self._marks.actor

    @property
    def type(self) -> str:
        """That of its command, such as `dice.roll`."""
        return self._marks.type

    @property
    def session(self) -> int | None:
        return session_at(self.campaign)

    @property
    def scene(self) -> str | None:
        scene: str | None = self._marks.scene
        return scene

    @cached_property
    def subject(self) -> str | None:
        """The character who acted, if its command names one."""
        return self.command.subject() if self.command else None

    @cached_property
    def command(self) -> Command | None:
        """`None` if only an earlier revision of the rules had such a command."""
        try:
            return self.commands.decode(bytes(self.record.body.command))
        except DecodeError:
            return None

    @cached_property
    def game_before(self) -> Any:
        """The game's state just before an entry of play. It costs a fold of up to 50 entries."""
        history = self.campaign.history
        plays = [play for play in history.plays if play.seq < self.seq]
        return History(self.campaign.rulebook, history.settled, plays).present

    @cached_property
    def _marks(self) -> Marks:
        return marks_of(self.record.body.command)


@dataclass(frozen=True, kw_only=True, eq=False)
class Projection:
    """What `@projection` makes of a function. An entry point in `rollbook.projections` names one.

    The last three fields are for Rollbook's own.
    """

    name: str
    version: int
    rows_of: Callable[[Entry, Any], Iterable[Row]]
    row: type[Row]
    game: type = object
    key: tuple[str, ...] = ()
    about: str | None = None
    index: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    hidden: str | None = None
    sheets: bool = False
    language: Language | None = None
    """Of `Entry.words` and `Entry.movements`, if not the campaign's."""
    listed: bool = True
    """Whether readers may ask for its rows as they are."""
    only: type | UnionType | None = None
    """If it is given, an entry with no such event has no rows, and is passed over."""

    def concerns(self, record: Record) -> bool:
        return not self.only or any(isinstance(each, self.only) for each in record.body.events)

    @property
    def is_built_in(self) -> bool:
        return self.rows_of.__module__.startswith("rollbook_projections.")

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys((*PLACE, *self.row.__struct_fields__)))

    def __post_init__(self) -> None:
        fields = self.row.__struct_fields__
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"'{self.name}' cannot name a projection: use a-z, 0-9, '_' and '-'")
        if taken := [field for field in fields if field in PLACE and field != self.about]:
            raise ValueError(f"every row is given '{taken[0]}', so {self.row.__name__} may not")
        for field in filter(None, (*self.key, self.about, self.hidden, *self.index, *self.text)):
            if field not in fields:
                raise ValueError(f"{self.row.__name__} has no field '{field}'")


def projection(
    name: str,
    *,
    version: int,
    key: Sequence[str] = (),
    about: str | None = None,
    index: Sequence[str] = (),
    text: Sequence[str] = (),
    hidden: str | None = None,
    sheets: bool = False,
) -> Callable[[Callable[[Entry, Any], Iterable[Row]]], Projection]:
    """Declare `def f(entry: Entry, game: Game) -> Iterator[SomeRow]`, with those annotations.

    It is called for each entry of each campaign whose state is a `Game`, with the state just after
    the entry, less the secret debts and ventures that the entry's readers do not share. Without
    `hidden`, it also lacks the hidden characters that the entry is not about. Raise `version`
    whenever it would give other rows, and they are all made again.

    `key` names fields: a row replaces the earlier ones that agree with it in those, for as long as
    it stands. `about` names a field that holds the `seq` of this or an earlier entry: the row is
    listed under that entry, and only for readers who see both. `index` names the fields by which
    rows are looked up, and `text` those that are searched. `hidden` names a field that is
    true in the rows that only game masters are given. `sheets` fills `Entry.movements`.
    """

    def declare(rows_of: Callable[[Entry, Any], Iterable[Row]]) -> Projection:
        hints = get_type_hints(rows_of)
        row = next(iter(get_args(hints.get("return"))), None)
        if not (isinstance(row, type) and issubclass(row, Row)):
            raise TypeError(f"annotate '{name}' with the rows that it gives: `-> Iterator[MyRow]`")
        game = hints.get(rows_of.__code__.co_varnames[1])
        return Projection(
            name=name,
            version=version,
            rows_of=rows_of,
            row=row,
            game=game if isinstance(game, type) and game is not Any else object,
            key=_fields(key),
            about=about,
            index=_fields(index),
            text=_fields(text),
            hidden=hidden,
            sheets=sheets,
        )

    return declare


def session_at(campaign: Campaign) -> int | None:
    """The session that the campaign's last entry is in."""
    latest = campaign.table.sessions[-1:]
    return latest[0].number if latest and latest[0].last in (None, campaign.seq) else None


def _fields(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
