"""Small pieces that the views share."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from rollbook_projections import Badge, Words


class Gauge(Struct, frozen=True):
    current: int
    max: int


def label(words: Words, term: str) -> str:
    """A term as it stands alone, on a button or at the head of a row."""
    text = words.term(term)
    return text[:1].upper() + text[1:]


def skill_label(words: Words, hero: str, skill: str, fallback: str | None = None) -> str:
    """The same for a hero's skill or gear, which may have a name of its player's choosing."""
    named = words.belonging(hero, skill, fallback)
    return label(words, skill) if named == words.term(skill) else named


def own_badges(laid_conditions: Iterable[str], abilities: Mapping[str, str]) -> list[Badge]:
    """The badges that are in the table's own words. `abilities` are those in use, by id."""
    return [
        *(Badge(f"laid:{text}", text, "warning") for text in laid_conditions),
        *(Badge(f"ability:{id}", name, "good") for id, name in abilities.items()),
    ]
