"""Reading a template's TOML file. `docs/players/freeform.md` describes the format."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rollbook_events import Name, Rejection, invalid
from rollbook_events.fields import is_id
from rollbook_events.freeform.sheet import (
    Counter,
    Formula,
    Items,
    Notes,
    Number,
    Outcomes,
    SavedRoll,
    Section,
    SheetCommand,
    Tags,
)
from rollbook_events.mistakes import explain
from rollbook_events.vocabulary import plain
from rollbook_rules.freeform import sheets
from rollbook_rules.freeform.state import Template

T = TypeVar("T")

_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_SHORTHAND = {int: "stat", str: "roll", list: "list"}


class _Head(Struct, forbid_unknown_fields=True):
    name: Name
    tags: Tags = []
    notes: Notes = ""


class Row(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: Name | None = None
    stat: Number | None = None
    current: Number | None = None
    max: Number | None = None
    min: Number | None = None
    list: Items | None = None
    roll: Formula | None = None
    outcomes: Outcomes | None = None


def read_template(text: str, name: str) -> Template:
    """`name` is for a file that gives none. A refusal names the line and the cause."""
    text = text.removeprefix("\ufeff")
    found = _parsed(text)
    sections = {title: rows for title, rows in found.items() if isinstance(rows, dict)}
    head = {"name": name}
    for key in [key for key in found if key not in sections]:
        with _located(text, key):
            head[key] = found[key]
            _as(_Head, head)
    given = _as(_Head, head)
    command = SheetCommand(tags=given.tags, notes=given.notes)
    paths: dict[str, tuple[str, str]] = {}
    for title, rows in sections.items():
        with _located(text, title, "outcomes"):
            outcomes = _as(Row, {"outcomes": rows.pop("outcomes", [])}).outcomes or []
        ids = []
        for key, value in rows.items():
            with _located(text, title, key):
                ids.append(id := _new_id(key, paths))
                paths[id] = title, key
                _add_row(command, id, key, value, outcomes)
        with _located(text, title):
            command.sections.append(_as(Section, {"title": title, "rows": ids}))
    if not paths:
        raise invalid("this is not a template: it has no [section] with a row").at("file")
    try:
        _as(SheetCommand, msgspec.to_builtins(command))
        return Template(given.name, *sheets.written(command))
    except Rejection as rejection:
        _, id, *_ = *(rejection.field or "").split("."), ""
        raise _at_line(_line_of(text, paths.get(id, ())), rejection) from None


def _parsed(text: str) -> dict[str, Any]:
    if (at := text.find("\N{REPLACEMENT CHARACTER}")) >= 0:  # A browser has read it as UTF-8.
        raise _at_line(text.count("\n", 0, at) + 1, invalid("this is not UTF-8; save it as UTF-8"))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        where = _WHERE.fullmatch(str(error))
        line = int(where[2] or text.rstrip().count("\n") + 1) if where else 1
        cause = invalid(
            "this is not TOML ({cause})", cause=(where[1] if where else str(error))[:200]
        )
        raise _at_line(line, cause) from None


def _new_id(key: str, taken: dict[str, tuple[str, str]]) -> str:
    """`"Hit points"` is the row `hit_points`."""
    id = key if is_id(key) else plain(key)
    if not is_id(id):
        raise invalid("'{word}' cannot be an id: use letters, digits and _", word=key[:80])
    if id in taken:
        raise invalid("'{id}' is laid out twice", id=id)
    return id


def _add_row(command: SheetCommand, id: str, key: str, value: Any, outcomes: Outcomes) -> None:
    fields = value if isinstance(value, dict) else {_SHORTHAND.get(type(value), "stat"): value}
    row = _as(Row, fields)
    is_counter = (row.current, row.max, row.min) != (None, None, None)
    kinds = is_counter + (row.stat is not None) + (row.list is not None)
    if kinds > 1:
        raise invalid("'{id}' can be only one of a stat, a counter and a list", id=id)
    if not row.roll and (not kinds or row.outcomes):
        raise invalid("'{field}' is missing", field="roll" if row.outcomes else "stat")
    if row.name or key != id:
        command.labels[id] = row.name or key
    if row.stat is not None:
        command.stats[id] = row.stat
    if is_counter:
        command.counters[id] = Counter(row.max, row.min or 0, row.current)
    if row.list is not None:
        command.lists[id] = row.list
    if row.roll:
        command.rolls[id] = SavedRoll(row.roll, outcomes if row.outcomes is None else row.outcomes)


def _as(kind: type[T], given: Any) -> T:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise explain(error, kind, given) from None


@contextmanager
def _located(text: str, *path: str) -> Iterator[None]:
    try:
        yield
    except Rejection as rejection:
        raise _at_line(_line_of(text, path), rejection) from None


def _at_line(line: int, cause: Rejection) -> Rejection:
    return Rejection(cause.code, "line {line}: {cause}", line=line, cause=cause).at("file")


def _line_of(text: str, path: tuple[str, ...]) -> int:
    """Where the key at `path` is set. `tomllib` keeps no places, so each statement is reread."""
    header, statement, first = "", "", 1
    for number, line in enumerate(text.split("\n"), 1):
        statement += line + "\n"
        is_header = statement.lstrip().startswith("[")
        may_end = number == first or any(mark in line for mark in ("]", "}", '"""', "'''"))
        with suppress(ValueError):
            if may_end:
                if _has(tomllib.loads(statement if is_header else header + statement), path):
                    return first
                header, statement, first = statement if is_header else header, "", number + 1
    return 1


def _has(table: Any, path: tuple[str, ...]) -> bool:
    return not path or (
        isinstance(table, dict) and path[0] in table and _has(table[path[0]], path[1:])
    )
