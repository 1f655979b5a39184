"""Combat, from the ambush to the aftermath."""

from rollbook_rules import Chapter
from rollbook_rules.one_ring.combat import (
    adversaries,
    attacks,
    blows,
    called_shots,
    foe_attacks,
    foe_rolls,
    onset,
    rounds,
    stances,
    tasks,
    weapons,
)
from rollbook_rules.ring import combat as shared

chapter = Chapter(
    adversaries.chapter,
    onset.chapter,
    stances.chapter,
    attacks.chapter,
    foe_attacks.chapter,
    foe_rolls.chapter,
    blows.chapter,
    called_shots.chapter,
    weapons.chapter,
    tasks.chapter,
    rounds.chapter,
    shared.chapter_of("one_ring"),
)
