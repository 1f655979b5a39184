"""Writing down house rules that are tables."""

from typing import Annotated, Any, Literal, cast

from msgspec import Meta, field

from rollbook_events.ring.dice import EYE, RUNE
from rollbook_events.ring.fields import Points

Costs = Annotated[tuple[Points, ...], Meta(max_length=12)]
Face = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "eye", "rune"]
Pip = Literal["1", "2", "3", "4", "5", "6"]


def face_of(feat: int) -> Face:
    """The row of a table that the feat die names."""
    return cast(Face, {EYE: "eye", RUNE: "rune"}.get(feat, str(feat)))


def pip_of(face: int) -> Pip:
    return cast(Pip, str(face))


def rows(**by_key: object) -> Any:
    """The default of a table."""
    return field(default_factory=by_key.copy)


def by_face(*numbers: str, eye: str, rune: str) -> Any:
    """The default of a table that is read by the feat die."""
    return rows(**{str(face): row for face, row in enumerate(numbers, 1)}, eye=eye, rune=rune)


def meaning(description: str) -> Meta:
    return Meta(description=description)
