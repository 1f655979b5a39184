"""A chapter that both editions share, as one of them plays it."""

from typing import Any

from rollbook_events.ring.editions import in_edition
from rollbook_rules import Chapter


def edition_of(game: str, *shared: Chapter[Any]) -> Chapter[Any]:
    """The rules and effects, for the commands and events that bear that edition's tags."""
    chapter = Chapter(*shared)
    chapter.rules = {in_edition(kind, game): each for kind, each in chapter.rules.items()}
    chapter.effects = {in_edition(kind, game): each for kind, each in chapter.effects.items()}
    return chapter
