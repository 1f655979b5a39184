import pytest

from harness.one_ring import ARMED, EYE, RUNE, Company, hero, orc
from rollbook_events.one_ring.combat import Attack, BeginCombat
from rollbook_events.one_ring.encounter import BeginEncounter, Introduce
from rollbook_events.one_ring.health import SetCondition, Treat
from rollbook_events.one_ring.journey import Leg, TravelStage
from rollbook_events.one_ring.rolls import (
    CallRoll,
    InvokeTrait,
    MoveOn,
    Roll,
    RuleOnBlindRoll,
    Settle,
)
from rollbook_events.ring.combat import Band

STAGE = TravelStage((Leg(1, "easy"),), "summer", rolls="players")
FIGHT = [orc(), BeginCombat((Band("orc"),)), MoveOn()]


def seen_by_ana(table):
    refusal = table.refuses(InvokeTrait("ada", "Bold", "advancement"), "forbidden", by="ana")
    return table.reply, table.company(sees_hidden=False), table["ada"], refusal


@pytest.mark.parametrize("sheet", [{"invoke": "ask"}, {"invoke": "always"}, {"shadow": 10}])
@pytest.mark.parametrize(
    ("before", "roll", "success_dice"),
    [
        ([], Roll("ada", "craft", blind=True), []),
        ([CallRoll("craft", blind=True)], Roll("ada", "craft"), []),
        ([CallRoll(test="corruption", blind=True)], Roll("ada", "wisdom"), [1]),
        ([CallRoll(test="fear", blind=True, secret=True)], Roll("ada", "*"), [1]),
        ([STAGE], Roll("ada", "travel", blind=True), []),
        ([SetCondition("ada", "wounded")], Treat("ada", blind=True), []),
        ([BeginEncounter("Hosts")], Introduce("ada", "awe", blind=True), []),
        (FIGHT, Attack("ada", blind=True), [1, 1]),
    ],
)
def test_a_player_sees_the_same_however_a_blind_roll_went(sheet, before, roll, success_dice):
    seen = []
    for feat in (RUNE, 10, 1, EYE):
        table = Company(hero(**ARMED, **sheet, traits=("Bold",)), *before)
        table.when(roll, by="ana", dice=[feat, *success_dice])
        assert (table.audience, table.reply) == ([], [])
        seen.append(seen_by_ana(table))
    assert all(each == seen[0] for each in seen)


@pytest.mark.parametrize(("accept", "shadow"), [(True, 1), (False, 0)])
def test_the_game_master_says_when_and_whether_a_blind_roll_takes_effect(accept, shadow):
    table = Company(hero(), CallRoll(test="corruption", tn=99, blind=True))
    table.when(Settle(), dice=[1, 1])
    assert (table["ada"]["shadow"], table.waiting("blind_roll")) == (0, [None])
    table.when(RuleOnBlindRoll("ada", accept))
    assert (table["ada"]["shadow"], table.audience, table.game.pending) == (shadow, ["gm"], [])


def test_the_eye_on_a_blind_roll_brings_its_madness_and_its_hazard_when_it_takes_effect():
    table = Company(hero(shadow=10), STAGE, Roll("ada", "travel", blind=True, dice=(EYE,)))
    table.when(RuleOnBlindRoll("ada"))
    assert (table["ada"]["mad"], table.waiting("hazard")) == (True, [None])


def test_the_odds_of_a_blind_roll_count_on_no_hope():
    table = Company(hero(), CallRoll("lore", blind=True))
    assert "with_hope" not in [each.id for each in table.preview(Roll("ada", "lore")).chances]
