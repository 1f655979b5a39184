"""Combat, from the ambush to the aftermath."""

from rollbook_rules import Chapter
from rollbook_rules.one_ring.combat import (
    adversaries,
    attacks,
    blows,
    engagement,
    foe_attacks,
    opening,
    rounds,
    stances,
    tasks,
)

chapter = Chapter(
    adversaries.chapter,
    opening.chapter,
    stances.chapter,
    engagement.chapter,
    attacks.chapter,
    foe_attacks.chapter,
    blows.chapter,
    tasks.chapter,
    rounds.chapter,
)
