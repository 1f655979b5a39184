"""Small pieces that the views share."""

from msgspec import Struct

from rollbook_projections import Words


class Gauge(Struct, frozen=True):
    current: int
    max: int


def label(words: Words, term: str) -> str:
    """A term as it stands alone, on a button or at the head of a row."""
    text = words.term(term)
    return text[:1].upper() + text[1:]
