"""Laying changes over a sheet: finding the rows that they name, and keeping it consistent."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from rollbook_events import Rejection, against_rules
from rollbook_events.vocabulary import plain, unknown
from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_events.yokai_senso.sheets import (
    MAX_ROWS,
    NAMING_TABLES,
    TABLES,
    CreateCharacter,
    EditCharacter,
    Part,
    Sheet,
    SheetChanges,
)
from rollbook_rules.yokai_senso.lookup import Spellings


def changes_in(command: CreateCharacter | EditCharacter) -> SheetChanges:
    return SheetChanges(**{name: getattr(command, name) for name in SheetChanges.__struct_fields__})


def changes_between(old: Sheet, new: Sheet) -> SheetChanges:
    """The changes to rows that would make `new` of `old`. Skills are not rows."""

    def differing(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
        return {id: now.get(id) for id in sorted({*was, *now}) if was.get(id) != now.get(id)}

    tables: dict[str, Any] = {
        name: differing(getattr(old, name), getattr(new, name)) for name in TABLES
    }
    order = {
        part: new.rows(part) for part in NAMING_TABLES if old.order.get(part) != new.order.get(part)
    }
    return SheetChanges(**tables, order=order)


def rewritten(rules: YokaiRules, old: Sheet, changes: SheetChanges) -> Sheet:
    tables: dict[str, Any] = {}
    for part in NAMING_TABLES:
        rows, changed = getattr(old, part), getattr(changes, part)
        known = Spellings(rows, old.labels)
        tables[part] = _merged(rows, {known.find(word) or word: changed[word] for word in changed})
        if len(tables[part]) > MAX_ROWS:
            raise Rejection(
                "too_large", "each part of a sheet may have {limit} rows", limit=MAX_ROWS
            ).at(part)
    if len(tables["actions"]) > max(rules.max_actions, len(old.actions)):
        raise against_rules("a sheet has at most {limit} actions", limit=rules.max_actions).at(
            "actions"
        )
    actions, counters = (Spellings(tables[part], old.labels) for part in ("actions", "counters"))
    every_row = Spellings(dict.fromkeys(id for rows in tables.values() for id in rows), old.labels)
    skills = old.skills if changes.skills is None else changes.skills
    sheet = Sheet(
        **tables,
        skills=list({plain(skill): skill for skill in skills}.values()),
        passives=_about("action", actions, old.passives, changes.passives),
        maxima=_about("counter", counters, old.maxima, changes.maxima),
        labels=_about("row", every_row, old.labels, changes.labels),
    )
    attributes = Spellings(sheet.attributes, sheet.labels)
    return structs.replace(
        sheet,
        actions={
            action: [attributes.read("attribute", word) for word in pair]
            for action, pair in sheet.actions.items()
        },
        counters={id: min(n, sheet.maxima.get(id, n)) for id, n in sheet.counters.items()},
        order=_order_of(sheet, old.order | changes.order),
    )


def _merged(old: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Sorted, since that is how the log will give it back."""
    rows = {**old, **changes}
    return {id: rows[id] for id in sorted(rows) if rows[id] is not None}


def _about(
    kind: str, rows: Spellings, old: Mapping[str, Any], new: Mapping[str, Any]
) -> dict[str, Any]:
    """A table whose keys are rows of another. A row goes when the one that it is about does."""
    changes = {}
    for word, value in new.items():
        if id := rows.find(word):
            changes[id] = value
        elif value is not None and word not in old:
            raise unknown(kind, word, rows.ids)
    return {id: value for id, value in _merged(old, changes).items() if id in rows.ids}


def _order_of(sheet: Sheet, wanted: Mapping[Part, list[str]]) -> dict[Part, list[str]]:
    """Rows that are not listed go last. One that is listed may since have been removed."""
    order = {}
    for part in sorted(wanted):
        rows = getattr(sheet, part)
        listed = filter(None, map(Spellings(rows, sheet.labels).find, wanted[part]))
        if (ids := list(dict.fromkeys([*listed, *rows]))) != list(rows):
            order[part] = ids
    return order
