"""The One Ring, first edition. `docs/players/one-ring.md` gives the rules as played here."""

from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_rules import Rulebook
from rollbook_rules.one_ring import (
    abilities,
    autoplay,
    blind_rolls,
    calls,
    combat,
    edits,
    encounter,
    fellowship,
    hazards,
    heroes,
    journey,
    madness,
    marks,
    phases,
    preliminary,
    ranks,
    rest,
    rolls,
    scores,
    settlement,
    traits,
    treasure,
    undertakings,
    wounds,
)
from rollbook_rules.one_ring.defaults import defaults
from rollbook_rules.one_ring.route import TRAVEL
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.turn_order import TURN_ORDER
from rollbook_rules.ring import laid_conditions
from rollbook_rules.ring.editions import edition_of

RULEBOOK = Rulebook(
    game="one_ring",
    revision=3,
    corrections={
        2: [
            "dying_needs_treatment",
            "focus_when_harmed",
            "protected_focus",
            "close_stance_closes",
            "protection_after_table_dice",
            "knockback_holds_stance",
            "madness_lasts",
            "no_idle_undertaking",
            "owned_sheets",
            "foe_volleys_once",
            "secret_debt_first",
        ],
        3: ["proposals_add_up", "peoples_in_any_number", "blows_outlast_combat"],
    },
    state=Game,
    defaults=defaults,
    turn_order=TURN_ORDER,
    travel=TRAVEL,
    house_rules=OneRingRules,
    chapters=[
        heroes.chapter,
        edits.chapter,
        scores.chapter,
        calls.chapter,
        rolls.chapter,
        blind_rolls.chapter,
        madness.chapter,
        abilities.chapter,
        settlement.chapter,
        preliminary.chapter,
        traits.chapter,
        wounds.chapter,
        edition_of("one_ring", laid_conditions.chapter),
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
