"""Telling when a hero's scores make them weary or miserable, or no longer."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rollbook_events import Event
from rollbook_rules.ring.company import H


def crossings(
    events: Iterable[Event],
    heroes: Sequence[H],
    conditions: Callable[[H], list[str]],
    crossed: Callable[[str, tuple[str, ...], tuple[str, ...]], Event],
) -> Iterator[Event]:
    """`events`, then `crossed(hero, gained, ended)` for each hero whose conditions they changed."""
    were = [conditions(hero) for hero in heroes]
    yield from events
    for hero, before in zip(heroes, were, strict=True):
        if (after := conditions(hero)) != before:
            gained = tuple(each for each in after if each not in before)
            yield crossed(hero.id, gained, tuple(each for each in before if each not in after))
