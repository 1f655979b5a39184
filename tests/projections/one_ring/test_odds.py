import pytest

from harness.one_ring import ARMED, Company, hero
from harness.ring_odds import FEAT, chance_of, chances, exact
from rollbook_events.one_ring.combat import Attack, FoeAttack
from rollbook_events.one_ring.journey import Leg, TravelStage
from rollbook_events.one_ring.rolls import CallRoll, Roll, Rolled


@pytest.mark.parametrize("rank", [0, 1, 3, 6])
@pytest.mark.parametrize("weary", [False, True])
@pytest.mark.parametrize(
    ("keep", "feat"), [(None, FEAT), ("better", FEAT.highest(2)), ("worse", FEAT.lowest(2))]
)
def test_the_odds_of_a_roll_are_those_that_icepool_finds(rank, weary, keep, feat):
    table = Company(hero(skills={"lore": rank}, treasure=20 * weary))
    ours = chances(table.preview(Roll("ada", "lore", tn=16, modifier=1, feat_dice=keep), by="ana"))
    plain, hoping = exact(rank, 15, feat, weary), exact(rank, 12, feat, weary)
    for outcome in ("failure", "success", "great", "extraordinary"):
        assert ours[outcome] == chance_of(plain, lambda _, fell, wanted=outcome: fell == wanted)
    assert ours["passes"] == 1 - ours["failure"]
    assert ours["with_hope"] == chance_of(hoping, lambda _, fell: fell != "failure")


def test_the_rules_give_those_odds_over_every_fall_of_the_dice():
    table = Company(hero(skills={"lore": 2}))
    falls = [(feat, a, b) for feat in range(1, 13) for a in range(1, 7) for b in range(1, 7)]
    played = [table.when(Roll("ada", "lore"), dice=dice).one(Rolled).outcome for dice in falls]
    for outcome, ways in exact(2, 14).marginals[1].items():
        assert played.count(outcome) == ways


@pytest.mark.parametrize(("command", "tn"), [(Attack("ada"), 13), (FoeAttack("orc"), 14)])
def test_the_odds_of_an_attack_include_a_piercing_blow(command, tn):
    ours = chances(Company(hero(**ARMED)).fight().preview(command))
    assert ours["passes"] == chance_of(exact(2, tn), lambda _, fell: fell != "failure")
    assert ours["piercing"] == chance_of(
        exact(2, tn), lambda feat, fell: fell != "failure" and feat >= 10
    )


def test_a_called_shot_counts_only_the_falls_with_a_six():
    ours = chances(Company(hero(**ARMED)).fight().preview(Attack("ada", called_shot=True)))
    assert ours["passes"] == ours["piercing"] == ours["great"] + ours["extraordinary"]


def test_an_owed_roll_is_previewed_against_the_called_number():
    table = Company(hero(), CallRoll("lore", 9))
    assert table.preview(Roll("ada", "lore")).text == "Lore against 9: 25.0% to succeed."


def test_a_route_is_previewed_without_setting_out():
    table = Company(hero())
    before = table.state()
    preview = table.preview(TravelStage((Leg(6, "very_easy"), Leg(4, "hard")), "winter"))
    assert preview.facts == {"km": 176, "days": 6, "tests": 2, "tn": 14}
    assert table.state() == before
