"""Foundry's effects. An export holds each number as it is before them."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rollbook_projections.one_ring_2e.foundry.export import leaves, name_of, objects
from rollbook_projections.ring.boxes import number_in
from rollbook_projections.table.sheet_formats import Fields

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda was, given: given,
}
"""In the order in which they are applied."""

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
"""Before its version 14, Foundry gave the operation as a number."""


class Change(NamedTuple):
    """`source` is the name of the item that brings it, or else of its effect."""

    source: str
    key: str
    operation: str
    value: object
    is_on: bool

    @property
    def box(self) -> str:
        return self.key.removeprefix("system.").removesuffix(".value")

    def __str__(self) -> str:
        return f"{self.source}: {self.key} {self.operation} {self.value}"

    def apply(self, values: Fields) -> bool:
        """Whether it could be applied."""
        was, given = values.get(self.box), number_in(self.value)
        said = str(self.value).lower()
        if isinstance(was, bool) and said in ("true", "false"):
            values[self.box] = said == "true"
            return True
        number = number_in(was or 0)
        if was is None or number is None or given is None or self.operation not in _OPERATIONS:
            return False
        values[self.box] = _OPERATIONS[self.operation](number, given)
        return True


def changes(actor: Fields) -> list[Change]:
    """Older versions copy an item's effect to its owner. Then only the copy counts."""
    own, owned = objects(actor, "effects"), objects(actor, "items")
    names = {str(item.get("_id")): name_of(item) for item in owned}
    origins = [str(each.get("origin")).rpartition(".")[2] for each in own]
    found = [
        change
        for effect, origin in zip(own, origins, strict=True)
        for change in _changes(effect, names.get(origin) or name_of(effect), is_borne=True)
    ]
    copied = {(each.source, each.key) for each in found if each.source in names.values()}
    for item in owned:
        is_borne = str(leaves(item.get("system")).get("dropped")).lower() != "true"
        for effect in objects(item, "effects"):
            brought = _changes(
                effect, name_of(item), is_borne and effect.get("transfer") is not False
            )
            found += [each for each in brought if (each.source, each.key) not in copied]
    order = {name: at for at, name in enumerate(_OPERATIONS)}
    return sorted(found, key=lambda change: order.get(change.operation, 0))


def _changes(effect: Fields, source: str, is_borne: bool) -> Iterator[Change]:
    system = effect.get("system")
    rows = objects(system, "changes") if isinstance(system, dict) else []
    for row in rows or objects(effect, "changes"):
        operation = str(row.get("type") or _MODES.get(str(row.get("mode")), "custom"))
        is_on = is_borne and not effect.get("disabled")
        yield Change(source, str(row.get("key")).strip(), operation, row.get("value"), is_on)


def statuses(actor: Fields) -> set[str]:
    """Such as `wounded`."""
    lists = (each.get("statuses") for each in objects(actor, "effects") if not each.get("disabled"))
    return {str(status) for each in lists if isinstance(each, list) for status in each}
