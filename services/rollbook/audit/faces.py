"""Checking the faces that an entry's events show against the dice that it drew.

Deciding the entry again shows that too, but an export with play withheld cannot be decided.
"""

from collections.abc import Iterator
from typing import Any

from rollbook.audit.chain import RawBody
from rollbook.audit.faults import Broken

_BUILT_IN = ("dice.", "freeform.", "one_ring.", "one_ring_2e.", "yokai_senso.")
_RETOLD = "one_ring.attribute_invoked"
"""It tells a roll again, which may be that of an earlier entry."""


def check_faces(body: RawBody) -> None:
    left = list(zip(body.dice.sides, body.dice.faces, strict=True)) if body.dice else []
    for event in body.events:
        if (kind := str(event.get("type"))).startswith(_BUILT_IN) and kind != _RETOLD:
            for sides, face in _dice_in(event):
                if (sides, face) in left:
                    left.remove((sides, face))
                elif face is not None:
                    raise Broken("it shows a face that is not among its dice")


def _dice_in(event: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    def listed(name: str) -> list[Any]:
        return found if isinstance(found := event.get(name), list) else []

    for die in (*listed("dice"), *listed("added"), event):
        if isinstance(die, dict):
            yield die.get("sides"), die.get("face")
    yield from ((12, event.get(name)) for name in ("feat", "discarded"))
    yield from ((6, face) for face in listed("faces"))
