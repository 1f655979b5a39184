"""What a combat is in both editions: who is in it, who faces whom, and how the rounds pass."""

from typing import Any

from rollbook_events.ring.editions import in_edition
from rollbook_rules import Chapter
from rollbook_rules.ring.combat import bestiary, engagement, onset, rounds


def chapter_of(game: str) -> Chapter[Any]:
    """The shared rules and effects, for the commands and events that bear an edition's tags."""
    chapter = Chapter(bestiary.chapter, onset.chapter, engagement.chapter, rounds.chapter)
    chapter.rules = {in_edition(kind, game): each for kind, each in chapter.rules.items()}
    chapter.effects = {in_edition(kind, game): each for kind, each in chapter.effects.items()}
    return chapter
