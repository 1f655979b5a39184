"""What a combat is in both editions: who is in it, who faces whom, and how the rounds pass."""

from typing import Any

from rollbook_rules import Chapter
from rollbook_rules.ring.combat import bestiary, engagement, onset, rounds
from rollbook_rules.ring.editions import edition_of


def chapter_of(game: str) -> Chapter[Any]:
    return edition_of(game, bestiary.chapter, onset.chapter, engagement.chapter, rounds.chapter)
