"""The One Ring, second edition. `docs/players/one-ring-2e.md` gives the rules as played here."""

from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_rules import Rulebook
from rollbook_rules.one_ring_2e import (
    abilities,
    calls,
    combat,
    councils,
    edits,
    eye,
    fellowship,
    first_aid,
    heroes,
    icons,
    journey,
    phases,
    ranks,
    rest,
    rolls,
    scores,
    settlement,
    shadow,
    solo,
    songs,
    support,
    treasure,
    undertakings,
    wounds,
)
from rollbook_rules.one_ring_2e.journey.route import TRAVEL
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.one_ring_2e.turn_order import TURN_ORDER
from rollbook_rules.ring import laid_conditions
from rollbook_rules.ring.editions import edition_of

RULEBOOK = Rulebook(
    game="one_ring_2e",
    revision=1,
    state=Game,
    house_rules=SecondEditionRules,
    defaults=settlement.defaults,
    turn_order=TURN_ORDER,
    travel=TRAVEL,
    chapters=[
        # Hero and dice
        heroes.chapter,
        edits.chapter,
        edits.EDITS,
        scores.chapter,
        abilities.chapter,
        rolls.chapter,
        rolls.CALLS,
        rolls.BLIND_ROLLS,
        calls.chapter,
        settlement.SETTLEMENT,
        support.chapter,
        icons.chapter,
        # Endurance, wounds and rest
        wounds.chapter,
        first_aid.chapter,
        rest.chapter,
        edition_of("one_ring_2e", laid_conditions.chapter),
        # Shadow and fellowship
        shadow.chapter,
        fellowship.chapter,
        # Fellowship phase
        phases.chapter,
        ranks.chapter,
        undertakings.chapter,
        songs.chapter,
        # Treasure
        treasure.chapter,
        # Combat
        combat.chapter,
        # Councils, endeavours and journeys
        councils.chapter,
        journey.chapter,
        # House rules
        eye.chapter,
        solo.chapter,
    ],
)
