"""Making a sheet from a command, and what makes any sheet sound."""

from collections import Counter as Tally
from typing import TypeVar

from msgspec import json, structs

from rollbook_events import Rejection, invalid
from rollbook_events.freeform.sheet import (
    MAX_ROWS,
    Counter,
    Limits,
    SavedRoll,
    Section,
    Sheet,
    SheetCommand,
)
from rollbook_events.vocabulary import unknown
from rollbook_rules.freeform.state import Template
from rollbook_rules.freeform.throws import throw_of

MAX_KIB = 28
"""An edit holds a sheet twice, as it was and as it is wanted, and must fit in one command."""

BLANK = Template("", Sheet(), {})

V = TypeVar("V")


def written(command: SheetCommand, start: Template = BLANK) -> tuple[Sheet, dict[str, int]]:
    """The command's rows over those of `start`, and where each counter stands."""
    old = start.sheet
    sheet = Sheet(
        stats=old.stats | command.stats,
        counters=old.counters | {id: Limits(c.max, c.min) for id, c in command.counters.items()},
        rolls=old.rolls | command.rolls,
        lists=old.lists | command.lists,
        tags=command.tags or old.tags,
        notes=command.notes or old.notes,
        labels=old.labels | command.labels,
        sections=command.sections or old.sections,
    )
    for id in sorted({row for each in command.sections for row in each.rows} - sheet.ids):
        raise unknown("row", id, sorted(sheet.ids)).at("sections")
    values = {id: first_value(each, f"counters.{id}.") for id, each in command.counters.items()}
    return checked(sheet), _sorted(start.values | values)


def counters_of(sheet: Sheet, values: dict[str, int]) -> dict[str, Counter]:
    """As a command gives them."""
    return {id: Counter(each.max, each.min, values[id]) for id, each in sheet.counters.items()}


def first_value(counter: Counter, path: str = "") -> int:
    _check_limits(counter, path)
    if counter.current is None:
        return counter.start
    if counter.clamp(counter.current) != counter.current:
        raise invalid(
            "a counter cannot stand at {value}, past its limit of {limit}",
            value=counter.current,
            limit=counter.clamp(counter.current),
        ).at(f"{path}current")
    return counter.current


def checked(sheet: Sheet) -> Sheet:
    """The sheet as the log gives it back, without the labels and places of rows that are gone."""
    ids = sheet.ids
    if len(ids) > MAX_ROWS or len(json.encode(sheet)) > MAX_KIB * 1024:
        raise Rejection(
            "too_large", "a sheet may have {rows} rows and {size} KiB", rows=MAX_ROWS, size=MAX_KIB
        )
    for id in _repeated([*sheet.stats, *sheet.counters, *sheet.lists]):
        raise invalid("'{id}' can be only one of a stat, a counter and a list", id=id)
    for id in _repeated([row for each in sheet.sections for row in each.rows]):
        raise invalid("'{id}' is laid out twice", id=id).at("sections")
    for id, limits in sheet.counters.items():
        _check_limits(limits, f"counters.{id}.")
    # A counter's value will change, so whether it is a divisor of zero is known only at the roll.
    numbers = sheet.stats | dict.fromkeys(sheet.counters, 1)
    for id, saved in sheet.rolls.items():
        try:
            _check_roll(id, saved, numbers)
        except Rejection as rejection:
            raise rejection.at(f"rolls.{id}.{rejection.field}") from None
    sections = [Section(s.title, [id for id in s.rows if id in ids]) for s in sheet.sections]
    return structs.replace(
        sheet,
        **{part: _sorted(getattr(sheet, part)) for part in ("stats", "counters", "rolls", "lists")},
        labels={id: label for id, label in _sorted(sheet.labels).items() if id in ids},
        sections=[each for each in sections if each.rows],
    )


def _check_limits(limits: Limits, path: str) -> None:
    if limits.max is not None and limits.max < limits.min:
        raise invalid("a counter's maximum cannot be under its minimum").at(f"{path}max")


def _check_roll(id: str, saved: SavedRoll, numbers: dict[str, int]) -> None:
    throw_of(saved, numbers, id)
    if _repeated([str(each.least) for each in saved.outcomes]):
        raise invalid(
            "each outcome needs a 'from' of its own, and only the lowest may have none"
        ).at("outcomes")


def _repeated(words: list[str]) -> list[str]:
    return [word for word, count in Tally(words).items() if count > 1]


def _sorted(rows: dict[str, V]) -> dict[str, V]:
    return dict(sorted(rows.items()))
