"""What differs between two sheets, row by row, for the chronicle to tell."""

from collections import Counter as Tally
from collections.abc import Iterator

from rollbook_events.freeform.characters import RowChange
from rollbook_events.freeform.sheet import Sheet


def changes_between(old: Sheet, new: Sheet) -> Iterator[RowChange]:
    for id in sorted(old.ids | new.ids):
        label = (new if id in new.ids else old).label(id)
        for was, now in zip(_values(old, id), _values(new, id), strict=True):
            if was != now:
                yield RowChange(label, was, now)
        yield from _items(label, old.lists.get(id, []), new.lists.get(id, []))
    yield from _items(None, old.tags, new.tags)


def _values(sheet: Sheet, id: str) -> tuple[str | None, str | None]:
    """The row's stat or its counter's maximum, and its formula."""
    number = sheet.counters[id].max if id in sheet.counters else sheet.stats.get(id)
    saved = sheet.rolls.get(id)
    return None if number is None else str(number), saved.formula if saved else None


def _items(label: str | None, old: list[str], new: list[str]) -> Iterator[RowChange]:
    yield from (RowChange(label, was=item) for item in (Tally(old) - Tally(new)).elements())
    yield from (RowChange(label, now=item) for item in (Tally(new) - Tally(old)).elements())
