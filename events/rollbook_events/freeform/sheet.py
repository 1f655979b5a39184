"""What is written on a sheet.

A sheet is made of rows, each with an id. A row is a stat, a counter or a list, and it may be a
saved roll as well: Strength can be a number and the roll that uses it.
"""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rollbook_events import CharacterId, Command, Id, Name, Phrase, Who

MAX_ROWS = 200
MAX_NUMBER = 10**9

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Formula = Annotated[str, Meta(min_length=1, max_length=200)]
Word = Annotated[str, Meta(min_length=1, max_length=200)]
"""A row's id, or its label in any case."""
Items = Annotated[list[Phrase], Meta(max_length=MAX_ROWS)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a counter stays between."""

    max: Annotated[Number | None, Meta(description="The most that it can reach.")] = None
    min: Annotated[Number, Meta(description="The least that it can reach.")] = 0

    def clamp(self, value: int) -> int:
        return max(self.min, min(value, MAX_NUMBER if self.max is None else self.max))

    @property
    def start(self) -> int:
        return self.clamp(self.max or 0)


class Counter(Limits, frozen=True):
    """A number that changes in play."""

    current: Annotated[
        Number | None, Meta(description="Where it stands. Left out, it starts full.")
    ] = None


class Outcome(
    Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename={"least": "from"}
):
    """What a roll means, from some total up."""

    name: Annotated[Name, Meta(description="What to call it.")]
    least: Annotated[
        Number | Formula | None,
        Meta(description="The least total, such as 7 or @skill+1. The lowest outcome has none."),
    ] = None
    success: Annotated[bool | None, Meta(description="Whether it counts as a success.")] = None


Outcomes = Annotated[list[Outcome], Meta(max_length=20)]


class SavedRoll(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A formula, and what its totals mean."""

    formula: Annotated[
        Formula,
        Meta(
            description="Dice and arithmetic. @id is a stat or a counter.", examples=["1d20+@str"]
        ),
    ]
    outcomes: Annotated[Outcomes, Meta(description="What its totals mean.")] = []


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """Rows under one heading."""

    title: Annotated[Name, Meta(description="The heading.")]
    rows: Annotated[list[Id], Meta(max_length=MAX_ROWS, description="The rows' ids, in order.")]


def _rows(description: str, example: object) -> Meta:
    return Meta(max_length=MAX_ROWS, description=description, examples=[example])


Stats = Annotated[dict[Id, Number], _rows("Numbers that seldom change, by id.", {"str": 16})]
_COUNTERS = _rows("Numbers that change in play, by id.", {"hp": {"max": 12}})
Rolls = Annotated[
    dict[Id, SavedRoll], _rows("Saved rolls, by id.", {"attack": {"formula": "1d20+@str"}})
]
Lists = Annotated[dict[Id, Items], _rows("Lists of things, by id.", {"gear": ["Rope"]})]
Labels = Annotated[dict[Id, Name], _rows("The name to show for each id.", {"str": "Strength"})]
Tags = Annotated[
    list[Name], Meta(max_length=50, description="Words that say who this is, such as a class.")
]
Notes = Annotated[
    str, Meta(max_length=20_000, description="Anything else. Whoever sees the sheet reads it.")
]
Sections = Annotated[
    list[Section], Meta(max_length=40, description="The rows' layout. Any left out come last.")
]


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that an edit can change. Where each counter stands is kept beside it."""

    stats: Stats = {}
    counters: Annotated[dict[Id, Limits], _COUNTERS] = {}
    rolls: Rolls = {}
    lists: Lists = {}
    tags: Tags = []
    notes: Notes = ""
    labels: Labels = {}
    sections: Sections = []

    @property
    def ids(self) -> set[str]:
        return {*self.stats, *self.counters, *self.rolls, *self.lists}

    def label(self, id: str) -> str:
        return self.labels.get(id) or id.replace("_", " ").capitalize()


class SheetCommand(Command, frozen=True, kw_only=True):
    """A command that holds a whole sheet, with its counters' values."""

    stats: Stats = {}
    counters: Annotated[dict[Id, Counter], _COUNTERS] = {}
    rolls: Rolls = {}
    lists: Lists = {}
    tags: Tags = []
    notes: Notes = ""
    labels: Labels = {}
    sections: Sections = []


class CharacterCommand(Command, frozen=True):
    """A command about one character, which its player may send too."""

    who: ClassVar[Who] = Who.OWNER

    character: Annotated[CharacterId, Meta(description="The character's id.")]

    def subject(self) -> str:
        return self.character
