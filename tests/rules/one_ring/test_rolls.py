import pytest

from harness.one_ring import ARMED, EYE, RUNE, Company, hero
from rollbook_events.one_ring.health import PassTime, SetCondition
from rollbook_events.one_ring.rolls import (
    AttributeInvoked,
    CallRoll,
    ChoiceOffered,
    Choose,
    MadnessStruck,
    Roll,
    Rolled,
    Settle,
)
from rollbook_events.one_ring.sheet import Effect


def lore(table, *dice, **options):
    rolled = table.when(Roll("ada", "lore", **options), by="ana", dice=dice).one(Rolled)
    return rolled.total, rolled.outcome


@pytest.mark.parametrize(
    ("dice", "total", "outcome"),
    [
        ((7, 2, 2, 2), 13, "failure"),
        ((8, 2, 2, 2), 14, "success"),
        ((4, 6, 2, 2), 14, "great"),
        ((1, 6, 6, 1), 14, "extraordinary"),
        ((1, 6, 6, 6), 19, "extraordinary"),
        ((EYE, 6, 6, 1), 13, "failure"),
        ((EYE, 5, 5, 4), 14, "success"),
    ],
)
def test_a_roll_reaches_its_number_and_is_graded_by_its_sixes(dice, total, outcome):
    assert lore(Company(hero(skills={"lore": 3})), *dice) == (total, outcome)


def test_the_rune_always_succeeds_and_a_ten_does_not():
    table = Company(hero(skills={"lore": 1}))
    assert lore(table, RUNE, 6, tn=40) == (18, "great")
    assert lore(table, 10, 6, tn=40) == (16, "failure")


def test_a_modifier_is_added_to_the_total():
    assert lore(Company(hero()), 10, modifier=4) == (14, "success")


def test_a_weary_hero_counts_low_success_dice_as_zero():
    table = Company(hero(skills={"lore": 3}, treasure=19))
    assert lore(table, 3, 1, 3, 4)[0] == 11
    table.adjust(endurance=-1)
    assert lore(table, 3, 1, 3, 4)[0] == 7


@pytest.mark.parametrize(
    ("keep", "feat_dice", "total"),
    [
        ("better", (EYE, 1), 1),
        ("better", (10, RUNE), 12),
        ("worse", (1, EYE), 0),
        ("Peor", (RUNE, 10), 10),
    ],
)
def test_of_two_feat_dice_the_eye_is_the_worst_and_the_rune_the_best(keep, feat_dice, total):
    assert lore(Company(hero()), *feat_dice, feat_dice=keep)[0] == total


def test_a_sheet_adds_its_effect_to_one_skill_only():
    table = Company(hero(effects=(Effect("Saber", extra_dice=1, feat_dice="better"),)))
    assert lore(table, 2, 9, 4, 5, extra_dice=1)[0] == 18
    assert lore(table, 2, 4, feat_dice="worse")[0] == 6
    assert table.when(Roll("ada", "song"), dice=[5]).one(Rolled).total == 5


def test_the_unconscious_and_the_dead_cannot_roll_but_the_spent_can():
    table = Company(hero("ada"), hero("bo"), hero("cy"), SetCondition("cy", "dead"))
    table.adjust("ada", hope=-10, endurance=-19)
    table.adjust("bo", endurance=-20)
    assert lore(table, 5) == (5, "failure")
    assert "unconscious" in table.refuses(Roll("bo", "lore"))
    assert "dead" in table.refuses(Roll("cy", "lore"))


@pytest.mark.parametrize(
    ("shadow", "feat", "mad"), [(9, EYE, False), (10, EYE, True), (10, 1, False)]
)
def test_madness_takes_a_miserable_hero_who_rolls_the_eye(shadow, feat, mad):
    table = Company(hero(shadow=shadow, permanent_shadow=2))
    events = table.when(Roll("ada", "lore", modifier=20), dice=[feat])
    assert bool(events.all(MadnessStruck)) == mad
    ada = table["ada"]
    assert (ada["shadow"], ada["permanent_shadow"]) == ((3, 3) if mad else (shadow, 2))


@pytest.mark.parametrize(
    ("skill", "bonus"),
    [
        ("craft", 5),
        ("travel", 6),
        ("lore", 3),
        ("awe", 7),
        ("valour", 6),
        ("Sabiduria", 6),
        ("bow", 5),
        ("sword", 7),
    ],
)
def test_hope_adds_the_attribute_or_its_favoured_value(skill, bonus):
    table = Company(hero(**ARMED, invoke="always", favoured_skills=("awe", "sword")))
    dice = {"valour": 1, "Sabiduria": 1, "bow": 1, "sword": 2}.get(skill, 0)
    events = table.when(Roll("ada", skill, tn=3 + dice), dice=[1] + [1] * dice)
    assert events.one(AttributeInvoked).total == 1 + dice + bonus
    assert table.hope() == 9


@pytest.mark.parametrize(
    ("invoke", "hope", "feat", "offered"),
    [("ask", 1, 9, True), ("ask", 1, 8, False), ("ask", 0, 9, False), ("never", 1, 9, False)],
)
def test_hope_is_offered_only_when_there_is_some_and_it_would_do(invoke, hope, feat, offered):
    table = Company(hero(invoke=invoke))
    table.adjust(hope=hope - 10)
    assert bool(table.when(Roll("ada", "craft"), dice=[feat]).all(ChoiceOffered)) == offered


def test_after_hope_the_sixes_count_and_it_cannot_be_spent_twice():
    table = Company(hero(invoke="ask", skills={"lore": 1}))
    lore(table, 5, 6)
    table.refuses(Choose("ada", True), "forbidden", by="ben")
    assert table.when(Choose("ada", True), by="ana").one(AttributeInvoked).outcome == "great"
    table.refuses(Choose("ada", True))


def test_a_declined_offer_costs_nothing():
    table = Company(hero(invoke="ask", skills={"lore": 1}))
    lore(table, 5, 6)
    table.when(Choose("ada", False))
    assert (table.hope(), table["ada"]["pending"]) == (10, [])


def test_an_offer_on_a_plain_roll_lapses_when_that_hero_rolls_again():
    table = Company(hero("ada", invoke="ask", skills={"lore": 1}), hero("bo"))
    lore(table, 5, 6)
    table.when(Roll("bo", "lore"))
    assert table.waiting("hope") == ["ada"]
    lore(table, 1, 1)
    table.refuses(Choose("ada", True))


def test_an_offer_cannot_be_taken_once_the_hope_is_gone():
    table = Company(hero(invoke="ask", skills={"lore": 1}))
    lore(table, 5, 6)
    table.adjust(hope=-10)
    assert "cannot spend" in table.refuses(Choose("ada", True))


def test_a_roll_settles_the_oldest_debt_of_its_skill_against_the_called_number():
    table = Company(hero("ada"), hero("bo"))
    table.given(CallRoll("song"), CallRoll("lore", 5, ("ada",)), CallRoll("Saber", 9))
    assert lore(table, 6, tn=20) == (6, "success")
    assert lore(table, 6) == (6, "failure")
    assert table.waiting("roll") == ["ada", "bo", "bo"]


def test_who_fails_a_test_of_fear_spends_no_hope_until_the_scene_ends():
    table = Company(hero("ada", invoke="always"), hero("bo"), CallRoll(test="miedo"))
    table.when(Roll("ada", "valour"), dice=[1, 1])
    table.when(Roll("bo", "valour"), dice=[10, 4])
    assert (table.conditions("ada"), table.conditions("bo")) == (["afraid"], [])
    assert not table.when(Roll("ada", "craft"), dice=[10]).all(AttributeInvoked)
    table.when(PassTime(1))
    assert table.when(Roll("ada", "craft"), dice=[10]).all(AttributeInvoked)


def test_who_fails_a_test_of_corruption_gains_shadow_once_they_have_answered():
    table = Company(hero("ada", invoke="ask"), hero("bo"), CallRoll(test="corruption", shadow=2))
    table.when(Roll("bo", "wisdom"), dice=[10, 4])
    table.when(Roll("ada", "wisdom"), dice=[9, 4])
    table.when(Roll("ada", "song"), dice=[1])
    assert table["ada"]["shadow"] == 0
    table.when(Choose("ada", False))
    assert (table["ada"]["shadow"], table["bo"]["shadow"]) == (2, 0)


@pytest.mark.parametrize(
    ("settle", "dice", "shadow", "hope"),
    [
        (Settle(), [9, 4], 1, 10),
        (Settle(accept=True), [9, 4], 0, 9),
        (Settle(waive=True), [], 0, 10),
    ],
)
def test_the_game_master_settles_everything_at_once(settle, dice, shadow, hope):
    table = Company(hero(invoke="ask"), CallRoll(test="corruption"))
    table.when(settle, dice=dice)
    assert (table["ada"]["shadow"], table.hope(), table.game.pending) == (shadow, hope, [])


def test_the_game_master_settles_one_heros_part():
    table = Company(hero("ada"), hero("bo"), CallRoll("song"), Settle("bo"))
    assert table.waiting("roll") == ["ada"]


def test_a_hero_who_falls_unconscious_owes_no_roll():
    table = Company(hero(), CallRoll("song"))
    table.adjust(endurance=-20)
    assert table.game.pending == []


def test_only_a_game_master_overrules():
    Company(hero()).refuses(Roll("ada", "lore", overrule=True), "forbidden", by="ana")


def test_the_entry_of_a_roll_stays_small():
    table = Company(hero(invoke="ask", skills={"lore": 3}))
    for dice in [(5, 2, 2, 2), (10, 6, 6, 6)]:
        lore(table, *dice)
        assert len(table.log[-1]) < 1024
