"""Writing down house rules that are tables."""

from typing import Annotated, Any

from msgspec import Meta, field

from rollbook_events.ring.fields import Points

Costs = Annotated[tuple[Points, ...], Meta(max_length=12)]


def rows(**by_key: object) -> Any:
    """The default of a table."""
    return field(default_factory=by_key.copy)


def by_face(*numbers: str, eye: str, rune: str) -> Any:
    """The default of a table that is read by the feat die."""
    return rows(**{str(face): row for face, row in enumerate(numbers, 1)}, eye=eye, rune=rune)


def meaning(description: str) -> Meta:
    return Meta(description=description)
