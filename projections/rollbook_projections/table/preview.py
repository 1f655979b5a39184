"""What a command would bring, worked out without playing it."""

from fractions import Fraction
from typing import Any, Self

from msgspec import Struct


class Chance(Struct, frozen=True):
    """`exact` is a fraction such as `7/12`."""

    id: str
    label: str
    exact: str
    percent: float

    @classmethod
    def of(cls, id: str, label: str, chance: Fraction) -> Self:
        return cls(id, label, str(chance), round(float(chance) * 100, 1))


class Preview(Struct, frozen=True, kw_only=True):
    """`success` is the headline chance, `chances` its breakdown, `facts` a game's own figures."""

    text: str
    success: Chance | None = None
    chances: list[Chance] = []
    facts: dict[str, Any] = {}
