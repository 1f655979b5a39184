"""The One Ring, first edition. `docs/one-ring.md` gives the rules as they are played here."""

from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_rules import Rulebook
from rollbook_rules.one_ring import (
    autoplay,
    calls,
    combat,
    encounter,
    fellowship,
    hazards,
    heroes,
    journey,
    marks,
    phases,
    preliminary,
    ranks,
    rest,
    rolls,
    scores,
    settling,
    traits,
    treasure,
    undertakings,
    wounds,
)
from rollbook_rules.one_ring.state import Game

RULEBOOK = Rulebook(
    game="one_ring",
    revision=1,
    state=Game,
    house_rules=OneRingRules,
    chapters=[
        heroes.chapter,
        scores.chapter,
        calls.chapter,
        rolls.chapter,
        settling.chapter,
        preliminary.chapter,
        traits.chapter,
        wounds.chapter,
        rest.chapter,
        fellowship.chapter,
        treasure.chapter,
        journey.chapter,
        hazards.chapter,
        combat.chapter,
        autoplay.chapter,
        encounter.chapter,
        marks.chapter,
        phases.chapter,
        ranks.chapter,
        undertakings.chapter,
    ],
)
