"""The rows of `rolls`, made in memory, against counts that are taken from the raw log."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from msgspec import json

from harness import freeform_table, one_ring_2e_moves, one_ring_moves, yokai_senso_moves
from harness.one_ring import hero
from harness.random_play import next_move
from harness.table import Table
from rollbook_events import Rejection
from rollbook_events.one_ring.rolls import Roll
from rollbook_projections import freeform, one_ring, one_ring_2e, yokai_senso
from rollbook_projections.table.projection import Recalled
from rollbook_projections.table.rolls import rolls
from rollbook_projections.table.row_maker import RowMaker

THROWN = {
    "rolled",
    "foe_rolled",
    "damage_rolled",
    "hazard_die_rolled",
    "checked",
    "saved",
    "table_rolled",
    "severity_rolled",
    "harm_rolled",
    "event_targeted",
    "event_met",
    "telling_rolled",
    "hoard_found",
    "find_rolled",
}
GAMES = {
    "freeform": (freeform.GAME, freeform_table.propose),
    "one_ring": (one_ring.GAME, one_ring_moves.propose),
    "one_ring_2e": (one_ring_2e.GAME, one_ring_2e_moves.propose),
    "yokai_senso": (yokai_senso.GAME, yokai_senso_moves.propose),
}


def standing_rows(table):
    campaign = table.rulebooks.begin(table.campaign.id, table.log[0])
    maker, memory, found = RowMaker(table.games, campaign), {}, {}
    for entry in table.log:
        record = table.rulebooks.fold(campaign, entry)
        maker.memory[rolls] = memory
        made = maker.rows(rolls, record, None, erased=False)
        memory[record.seq] = Recalled(record.body.events, made)
        if record.seq not in table.campaign.table.undone:
            found |= {(row.seq, row.number): row for row in made}
    return [row for _, row in sorted(found.items())]


def counted_in_the_log(table):
    """By character: rolls and successes, with no thought for which roll a choice was about."""
    count = Counter()
    for entry in map(json.decode, table.log):
        for event in entry["body"]["events"] * (entry["seq"] not in table.campaign.table.undone):
            kind = event["type"].partition(".")[2]
            is_foes = kind == "foe_rolled" or event.get("by", "company") != "company"
            who = None if is_foes else event.get("hero") or event.get("character")
            purpose = event.get("purpose") or {}
            needs_six = event.get("called") or purpose.get("surrounded")
            needs_six = needs_six or (purpose.get("called") and not purpose.get("prepared"))
            passing = {"great", "extraordinary", *([] if needs_six else ["success"])}
            if kind in THROWN:
                count[None if kind == "hazard_die_rolled" else who, "rolls"] += 1
                count[who, "passed"] += event.get("passed") or event.get("outcome") in passing
            count[who, "passed"] += kind in ("attribute_invoked", "pass_bought")
            count[who, "passed"] -= kind == "roll_cancelled"
    return +count


def counted_in(rows):
    passed = Counter((row.character, "passed") for row in rows if row.success)
    return Counter((row.character, "rolls") for row in rows) + passed


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_has_as_many_rolls_and_successes_as_its_log(game):
    system = GAMES[game][0]
    table = Table(system, seated=False)
    for command in map(json.decode, system.demo.read_bytes().splitlines()):
        table.when(command | {"campaign": "test"}, by=command["actor"])
    assert counted_in(standing_rows(table)) == counted_in_the_log(table) != Counter()


@pytest.mark.parametrize("game", ["one_ring", "one_ring_2e", "yokai_senso"])
def test_random_play_has_as_many_and_each_chance_is_the_one_that_was_previewed(game):
    (system, propose), rng, previewed = GAMES[game], random.Random(1), {}
    table = Table(system, seed=1)
    for _ in range(2500):
        actor, command = next_move(table, rng, propose)
        preview = None
        with suppress(Rejection):
            preview = table.preview(command).success
        with suppress(Rejection):
            table.when(command, by=actor)
            previewed[len(table.log), 1] = preview and float(Fraction(preview.exact))
    rows = standing_rows(table)
    assert counted_in(rows) == counted_in_the_log(table)
    # The second edition spends Hope before the roll, so its verdicts never change.
    assert (sum(row.success != row.dice_success for row in rows) > 2) == (game != "one_ring_2e")
    assert table.campaign.table.undone

    known = [row for row in rows if row.chance is not None]
    pairs = [(row, odds) for row in known if (odds := previewed.get((row.seq, row.number)))]
    assert len(pairs) > 50
    assert [(row, odds) for row, odds in pairs if row.chance != odds] == []
    assert len(known) > 0.97 * sum(row.target is not None for row in rows)


def test_hope_goes_to_the_roll_that_it_was_offered_for_and_an_undo_takes_it_back():
    table = Table(one_ring.GAME)
    table.given(hero("ada", skills={"awe": 1}, invoke="ask", valour=1))
    for _ in range(2):
        table.when({"type": "one_ring.call_roll", "test": "fear"})
        table.when(Roll("ada", "valour"), dice=[9, 4])
    table.when(Roll("ada", "awe"), dice=[1, 1])

    def verdicts():
        return [(row.total > 13, row.success, row.dice_success) for row in standing_rows(table)]

    failed, bought = (False, False, False), (True, True, False)
    table.when({"type": "one_ring.choose", "hero": "ada", "accept": True})
    assert verdicts() == [bought, failed, failed]
    table.when({"type": "one_ring.choose", "hero": "ada", "accept": True})
    assert verdicts() == [bought, bought, failed]
    table.when({"type": "campaign.undo", "reason": "a slip"})
    assert verdicts() == [bought, failed, failed]


def test_two_equal_feat_dice_have_the_odds_of_the_way_that_they_were_rolled():
    table = Table(one_ring.GAME)
    table.given(hero("ada", skills={"awe": 0}))
    for keep in ("better", "worse"):
        table.when(Roll("ada", "awe", feat_dice=keep), dice=[3, 3])
    assert [row.chance for row in standing_rows(table)] == [23 / 144, 1 / 144]
