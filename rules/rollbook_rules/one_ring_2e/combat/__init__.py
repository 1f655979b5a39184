"""Combat, from the ambush to the aftermath."""

from rollbook_rules import Chapter
from rollbook_rules.one_ring_2e.combat import (
    adversaries,
    attacks,
    autoplay,
    blows,
    complications,
    foe_attacks,
    foe_rolls,
    orders,
    rounds,
    special_damage,
    stances,
    surprise,
    tasks,
    weapons,
)
from rollbook_rules.ring import combat as shared

chapter = Chapter(
    adversaries.chapter,
    surprise.chapter,
    stances.chapter,
    attacks.chapter,
    special_damage.chapter,
    blows.chapter,
    orders.chapter,
    tasks.chapter,
    weapons.chapter,
    complications.chapter,
    foe_attacks.chapter,
    foe_rolls.chapter,
    autoplay.chapter,
    rounds.chapter,
    shared.chapter_of("one_ring_2e"),
)
