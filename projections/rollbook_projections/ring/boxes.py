"""Reading the boxes of another program's sheet, in which people may have typed anything."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any, Self

from msgspec import json

from rollbook_events import Rejection
from rollbook_events.vocabulary import plain
from rollbook_projections import Words
from rollbook_projections.table.sheet_formats import Fields

LONGEST_NAME = 200
LONGEST_TEXT = 2000
MOST_INVENTORY = 100
MOST_POINTS = 100
MOST_RANKS = 12
MOST_WHOLE = 1000
"""The bounds of a sheet's fields, in either edition."""

MOST_ROWS = 200
MOST_MISREAD = 500

_NUMBER = re.compile(r"([+-]?\d{1,7})(?:\.0+)?")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_ID = 60
_EMPTY: tuple[object, ...] = (None, "", [], {})


class Boxes:
    """An object of the file. Each box is read once, and what cannot be is added to `misread`."""

    def __init__(self, fields: Fields, misread: list[str], path: str = "") -> None:
        self._whole = fields
        self._unread = dict(fields)
        self._misread = misread
        self._path = path

    def decoded(self, text: str) -> str:
        """Text as it was typed, for a program that stores it in some other way."""
        return text

    def take(self, box: str) -> Any:
        """Its value as it stands, or `None` if it is empty."""
        value = self._unread.pop(box, None)
        value = value.strip() if isinstance(value, str) else value
        return None if value in _EMPTY else value

    def number(self, box: str, most: int, least: int = 0) -> int | None:
        if (value := self.take(box)) is None:
            return None
        number = number_in(value)
        if number is not None and least <= number <= most:
            return number
        self.misread(box)
        return None

    def nearest(self, box: str, most: int) -> int | None:
        """As `number`, but one that is out of range gives the nearest that is not."""
        typed = number_in(self._unread.get(box))
        self.number(box, most)
        return None if typed is None else min(max(typed, 0), most)

    def text(self, box: str) -> str:
        value = self.take(box)
        if isinstance(value, list | dict):
            self.misread(box)
            return ""
        return "" if value is None else self.decoded(str(value)).strip()

    def flag(self, box: str, usual: bool = False) -> bool:
        value = self.take(box)
        said = {"true": True, "false": False, "none": usual}.get(str(value).lower())
        if said is None:
            self.misread(box)
        return usual if said is None else said

    def line(self, box: str, longest: int) -> str:
        """As `text`, but one that is too long is cut, and reported whole."""
        if len(text := self.text(box)) > longest:
            self.misread(box)
        return text[:longest]

    def key(self, box: str) -> str | None:
        """One of the program's ids, such as `greatSpear`."""
        value: str | None = self.take(box)
        if value is None or _is_key(value):
            return value
        self.misread(box)
        return None

    def keys(self, box: str) -> list[str]:
        keys = []
        for at, value in enumerate(self._rows(box)):
            if _is_key(value):
                keys.append(value.strip())
            elif value not in _EMPTY:
                self.report(f"{box}[{at}]", value)
        return keys

    def inner(self, box: str) -> Self:
        value = self.take(box) or {}
        if not isinstance(value, dict):
            self.misread(box)
        fields = value if isinstance(value, dict) else {}
        return type(self)(fields, self._misread, f"{self._path}{box}.")

    def rows(self, box: str) -> Iterator[Self]:
        """Whatever the caller leaves unread in a row is reported."""
        for at, value in enumerate(self._rows(box)):
            if isinstance(value, dict):
                yield (row := type(self)(value, self._misread, f"{self._path}{box}[{at}]."))
                row.finish()
            elif value not in _EMPTY:
                self.report(f"{box}[{at}]", value)

    def give_up(self) -> None:
        """Report the whole object, of which no use can be made."""
        self._unread.clear()
        self._misread[:] = [each for each in self._misread if not each.startswith(self._path)]
        self.report("", self._whole)

    def finish(self) -> None:
        for box in list(self._unread):
            if self.take(box) is not None:
                self.misread(box)

    def misread(self, box: str) -> None:
        self.report(box, self._whole.get(box))

    def report(self, box: str, value: object) -> None:
        if len(self._misread) >= MOST_MISREAD:
            raise Rejection(
                "too_large",
                "more than {limit} things in this file make no sense",
                limit=MOST_MISREAD,
            )
        said = value if isinstance(value, str) else json.encode(value).decode()
        self._misread.append(f"{(self._path + box).rstrip('.')}: {self.decoded(said)}")

    def _rows(self, box: str) -> list[Any]:
        value = self.take(box) or []
        if isinstance(value, list) and len(value) <= MOST_ROWS:
            return value
        self.misread(box)
        return []


def number_in(value: object) -> int | None:
    found = _NUMBER.fullmatch(str(value).strip())
    return int(found[1]) if found else None


def id_of(key: str) -> str:
    """`greatSpear` as `great_spear`, and `(bows)` as `bows`."""
    return "_".join(re.findall("[a-z0-9]+", plain(HUMP.sub(" ", key))))[:_LONGEST_ID]


def free_id(key: str, taken: Collection[str]) -> str:
    """A second spear is `spear_2`."""
    stem = id_of(key)
    return next(id for n in count(1) if (id := stem if n == 1 else f"{stem}_{n}") not in taken)


def with_misread(notes: list[str], misread: list[str], words: Words) -> str | None:
    """A sheet's notes, which end with what was not understood."""
    last = ["\n".join([words.say("saves.not_understood"), *misread])] if misread else []
    return "\n\n".join(notes + last) or None


def _is_key(value: object) -> bool:
    return isinstance(value, str) and len(value) <= 100 and bool(id_of(value))
