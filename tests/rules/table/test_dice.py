from collections import Counter

import pytest

from harness.table import Table
from harness.tally import TALLY, Join, Throw
from rollbook_events.table.commands import ChangeHouseRules, OpenSession, RollDice
from rollbook_rules.table.dice import ServerDice
from rollbook_rules.table.play import LateRejection

SEED = "ab" * 32


def faces(seed=SEED, campaign="mirkwood", seq=7):
    return ServerDice(seed, campaign, seq).roll_many(20, 12)


def test_server_faces_depend_on_the_seed_the_campaign_and_the_entry():
    assert faces() == faces()
    assert faces() not in (faces(seed="cd" * 32), faces(campaign="other"), faces(seq=8))


def test_server_faces_are_even():
    counts = Counter(ServerDice(SEED, "mirkwood", 1).roll_many(12_000, 12))
    chi_square = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert sorted(counts) == list(range(1, 13))
    assert chi_square < 31.3  # 11 degrees of freedom, p = 0.001


@pytest.mark.parametrize(
    ("dice", "needed"),
    [([], "1d12,"), ([3, 3], "1d12,"), ([13], "no face 13"), ([12], "1d12, 1d6")],
)
def test_table_dice_must_be_used_up_exactly(table, dice, needed):
    assert needed in table.refuses(Throw("pip"), "wrong_dice", dice=dice)


def test_a_command_that_rolls_nothing_takes_no_dice(table):
    table.refuses(OpenSession(), "wrong_dice", dice=[1])


def test_a_campaign_can_forbid_table_dice():
    table = Table(TALLY, house_rules={"table_dice": False})
    table.refuses(RollDice("d6"), dice=[6])
    table.given(ChangeHouseRules({"table_dice": True}))
    assert table.when(RollDice("d6"), dice=[6])[0].total == 6


def test_a_house_rule_replaces_one_row_of_a_table():
    table = Table(TALLY, house_rules={"sides": {"large": 20}})
    table.given(Join("pip"))
    assert table.when(Throw("pip"), dice=[20])[0].points == 20
    assert table.company()["house_rules"]["sides"] == {"large": 20, "small": 6}


def test_a_misspelt_house_rule_is_refused_with_a_hint(table):
    message = table.refuses(ChangeHouseRules({"table_dise": False}), "invalid")
    assert "did you mean 'house_rules.table_dice'" in message


def test_refusing_after_a_server_die_is_a_bug_and_changes_nothing(table):
    before = table.state()
    with pytest.raises(LateRejection):
        table.when(Throw("pip", then_refuse=True))
    assert table.state() == before


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [
        ("2d6+1", [3, 4], 8),
        (" D20 - 2 ", [1], -1),
        ("1d12+2d6-1d4", [12, 1, 2, 4], 11),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("2d20kl", [17, 4], 4),
        ("d%", [100], 100),
        ("100d2", [2] * 100, 200),
    ],
)
def test_a_formula_adds_up(table, formula, dice, total):
    assert table.when(RollDice(formula), dice=dice)[0].total == total


@pytest.mark.parametrize("formula", ["", "7", "2d", "d1", "0d6", "2d6+", "2d6kh3", "٢d6", "2d6 1"])
def test_a_bad_formula_is_invalid(table, formula):
    table.refuses(RollDice(formula), "invalid")


@pytest.mark.parametrize("formula", ["101d6", "60d6+41d4", "9" * 900 + "d6"])
def test_a_formula_rolls_at_most_a_hundred_dice(table, formula):
    assert "100" in table.refuses(RollDice(formula), "too_large")
