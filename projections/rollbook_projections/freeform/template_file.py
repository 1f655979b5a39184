"""Templates as files: reading those that are shipped, and writing one to be loaded again."""

from functools import cache

import msgspec
from msgspec import json

from rollbook_events import Language
from rollbook_events.freeform.sheet import Outcome, Section
from rollbook_events.freeform.templates import SHIPPED, shipped_file
from rollbook_rules.freeform.state import Template
from rollbook_rules.freeform.template_file import Row, read_template


@cache
def shipped(language: Language) -> dict[str, Template]:
    return {id: read_template(shipped_file(id) or "", id) for id in SHIPPED[language]}


def template_file(template: Template, layout: list[Section]) -> str:
    sheet = template.sheet
    head = {"name": template.name, "tags": sheet.tags, "notes": sheet.notes}
    lines = [f"{key} = {_value(value)}" for key, value in head.items() if value]
    sections: dict[str, list[str]] = {}
    for section in layout:
        sections.setdefault(section.title, []).extend(section.rows)
    for title, ids in sections.items():
        lines += ["", f"[{_value(title)}]"]
        first, *others = [sheet.rolls[id].outcomes for id in ids if id in sheet.rolls] or [[]]
        shared = first if all(each == first for each in others) else []
        if shared:
            lines += ["outcomes = [", *(f"  {_value(each)}," for each in shared), "]"]
        lines += [f"{id} = {_value(_row(template, id, shared))}" for id in ids]
    return "\n".join([*lines, ""])


def _row(template: Template, id: str, shared: list[Outcome]) -> Row:
    sheet = template.sheet
    limits, saved = sheet.counters.get(id), sheet.rolls.get(id)
    is_full = limits and limits.max == template.values[id]
    return Row(
        name=sheet.labels.get(id),
        stat=sheet.stats.get(id),
        current=None if is_full else template.values.get(id),
        max=limits.max if limits else None,
        min=(limits.min or None) if limits else None,
        list=sheet.lists.get(id),
        roll=saved.formula if saved else None,
        outcomes=saved.outcomes if saved and saved.outcomes != shared else None,
    )


def _value(value: object) -> str:
    """TOML writes text, numbers and truths as JSON does, but for the character DEL."""
    match msgspec.to_builtins(value):
        case dict(table):
            return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in table.items()) + " }"
        case list(items):
            return "[" + ", ".join(map(_value, items)) + "]"
    return json.encode(value).decode().replace("\x7f", "\\u007f")
