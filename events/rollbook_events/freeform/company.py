"""The company's own counters and clocks, and the game master's random tables."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rollbook_events import Blind, Command, Event, Id, Name, Phrase, Who, refers_to
from rollbook_events.freeform.sheet import Formula, Limits, Number, Word
from rollbook_events.table.events import DieRolled

MAX_SEGMENTS = 24

CounterWord = Annotated[
    Word, refers_to("company_counter"), Meta(description="A counter or a clock of the company.")
]
TableWord = Annotated[Word, refers_to("random_table"), Meta(description="A random table.")]
NewId = Annotated[Id, Meta(description="Its id.")]
Title = Annotated[Name, Meta(description="The name to show.")]
Most = Annotated[Number | None, Meta(description="The most that it can reach.")]


class AddCounter(Command, tag="freeform.add_counter", frozen=True):
    """Give the company a counter that any player may move, such as its gold."""

    counter: NewId
    name: Title
    current: Annotated[Number, Meta(description="Where it starts.")] = 0
    max: Most = None
    min: Annotated[Number, Meta(description="The least that it can reach.")] = 0


class AddClock(Command, tag="freeform.add_clock", frozen=True):
    """Start a clock, which a game master fills a segment at a time."""

    counter: NewId
    name: Title
    segments: Annotated[int, Meta(ge=2, le=MAX_SEGMENTS, description="How many fill it.")] = 6


class AdjustCompany(Command, tag="freeform.adjust_company", frozen=True):
    """Move one of the company's counters or clocks."""

    who: ClassVar[Who] = Who.PLAYER

    counter: CounterWord
    by: Annotated[Number, Meta(description="What to add. A negative number takes away.")]


class RemoveCounter(Command, tag="freeform.remove_counter", frozen=True):
    """Take away one of the company's counters or clocks."""

    counter: CounterWord


class WriteTable(Command, tag="freeform.write_table", frozen=True):
    """Write a random table, or replace it. Only game masters read it."""

    table: NewId
    name: Title
    entries: Annotated[
        list[Phrase],
        Meta(
            min_length=1,
            max_length=1000,
            description="What may come up. Each may begin with its totals, as in 1-3: Wolves.",
        ),
    ]
    formula: Annotated[
        Formula | None,
        Meta(description="The dice, if not one with a face for each total.", examples=["2d6"]),
    ] = None


class RollTable(Command, tag="freeform.roll_table", frozen=True):
    """Roll on a random table."""

    table: TableWord
    blind: Blind = False


class RemoveTable(Command, tag="freeform.remove_table", frozen=True):
    """Take away a random table."""

    table: TableWord


class TableEntry(Struct, frozen=True):
    """It comes up on a total from `least` to `most`."""

    least: int
    most: int
    text: str


class CounterAdded(Event, tag="freeform.counter_added", frozen=True):
    """The company has a new counter or clock."""

    counter: str
    label: str
    value: int
    limits: Limits
    is_clock: bool = False


class CompanyAdjusted(Event, tag="freeform.company_adjusted", frozen=True):
    """A counter or a clock of the company moved `by` that much, to `value`."""

    counter: str
    label: str
    by: int
    value: int
    max: int | None = None
    is_clock: bool = False


class CounterRemoved(Event, tag="freeform.counter_removed", frozen=True):
    """A counter or a clock of the company is gone."""

    counter: str
    label: str


class TableWritten(Event, tag="freeform.table_written", frozen=True):
    """A random table now reads like this."""

    table: str
    label: str
    formula: str
    entries: list[TableEntry]


class TableRolled(Event, tag="freeform.table_rolled", frozen=True):
    """A member rolled on a random table, and `text` came up."""

    member: str
    table: str
    label: str
    formula: str
    dice: list[DieRolled]
    total: int
    text: str


class TableRemoved(Event, tag="freeform.table_removed", frozen=True):
    """A random table is gone."""

    table: str
    label: str
