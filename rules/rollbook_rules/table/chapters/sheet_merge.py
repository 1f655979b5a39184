"""Laying an edit over a sheet that may have changed since its author saw it.

Values are JSON. Only what the edit changed is taken from it.
"""

from collections import Counter
from typing import Any

from msgspec import json

from rollbook_events.entry import canonical


def as_json(value: object) -> Any:
    """`value` just as it is when read back from the log."""
    return json.decode(canonical(value))


def merged(was: Any, wanted: Any, now: Any) -> Any:
    """`now`, with the changes that lead from `was` to `wanted`. `None` stands for absent."""
    if wanted == was:
        return now
    if now == was:
        return wanted
    if isinstance(wanted, list) or isinstance(now, list):
        return list(merged(*(_by_key(each or []) for each in (was, wanted, now))).values())
    if isinstance(was, dict) and now is None:
        return None  # To edit gear that has been given away does not bring it back.
    if all(isinstance(each, dict) for each in (was, wanted, now)):
        both = {key: merged(was.get(key), wanted.get(key), now.get(key)) for key in wanted | now}
        return {key: value for key, value in both.items() if value is not None}
    return wanted


def _by_key(lines: list[Any]) -> dict[tuple[bytes, int], Any]:
    """A line is known by its id, or else by all that it says. Twins are counted apart."""
    seen: Counter[bytes] = Counter()
    keyed = {}
    for line in lines:
        key = canonical(line.get("id", line) if isinstance(line, dict) else line)
        seen[key] += 1
        keyed[key, seen[key]] = line
    return keyed
