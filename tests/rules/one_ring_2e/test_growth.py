import pytest

from harness.one_ring_2e import Company, hero
from rollbook_events.one_ring_2e.growth import (
    Advance,
    AdventuringPhase,
    Award,
    EndChapter,
    FellowshipPhase,
    Undertake,
)
from rollbook_events.table.commands import Undo

BREE, YULE = FellowshipPhase("Bree"), FellowshipPhase("Bree", year_end=True)


def at_ease(phase=BREE, **sheet):
    return Company(hero(skill_points=40, adventure_points=40, **sheet), hero("bo"), phase)


def points(table, hero_id="ada"):
    return table.score("skill_points", hero_id), table.score("adventure_points", hero_id)


def test_a_session_earns_those_present_3_points_of_each_kind():
    table = Company(hero(), hero("bo"), EndChapter(absent=("bo",)), Award(1, 2, ("bo",)))
    assert (points(table), points(table, "bo")) == ((3, 3), (1, 2))


@pytest.mark.parametrize(("phase", "hope", "age", "earned"), [(BREE, 8, 30, 0), (YULE, 14, 31, 3)])
def test_a_phase_restores_heart_in_hope_and_yule_all(phase, hope, age, earned):
    worn = {"current_hope": 2, "current_endurance": 3, "fatigue": 4, "wound_days": 9}
    table = Company(hero(age=30, **worn), phase)
    ada = table["ada"]
    assert (ada["hope"]["current"], ada["sheet"]["age"], ada["skill_points"]) == (hope, age, earned)
    assert (ada["endurance"]["current"], ada["fatigue"], ada["conditions"]) == (25, 0, [])


def test_skill_points_buy_skills_and_adventure_points_the_rest():
    table = at_ease(skills={"song": 3})
    table.given(Advance("ada", "Cantar"), Advance("ada", "bows"), Advance("ada", "valour"))
    ada = table["ada"]
    assert (ada["skills"]["song"], ada["proficiencies"]["bows"], ada["valour"]) == (4, 1, 2)
    assert points(table) == (20, 28)
    assert table.refuses(Advance("bo", "song")) == "that takes 4 skill points, and Bo has 0"


def test_a_phase_gives_one_rank_in_anything_and_valour_or_wisdom():
    table = at_ease(skills={"lore": 6})
    table.given(Advance("ada", "song"), Advance("ada", "wisdom"))
    for each in ("song", "valour", "lore"):
        table.refuses(Advance("ada", each))
    offered = {each.value for each in table.form(Advance, hero="ada").fields["raise"].choices}
    assert offered.isdisjoint({"song", "valour", "wisdom", "lore"}) and "awe" in offered
    table.given(Undo("no"), Advance("ada", "valour"), AdventuringPhase())
    table.refuses(Advance("ada", "awe"))
    table.given(BREE, Advance("ada", "song"))


@pytest.mark.parametrize(
    ("virtue", "more", "field", "now"),
    [
        ("confidence", {}, "hope", 16),
        ("hardiness", {}, "endurance", 27),
        ("agilidad", {}, "parry", 16),
        ("prowess", {"attribute": "wits"}, "prowess", ["wits"]),
        ("mastery", {"skills": ("song", "awe")}, "favoured_skills", ["awe", "song"]),
        ("dour-handed", {}, "virtues", ["dour_handed"]),
        (
            "Bee-speech",
            {},
            "abilities",
            [{"id": "virtue1", "name": "Bee-speech", "kind": "virtue"}],
        ),
    ],
)
def test_a_rank_of_wisdom_brings_a_virtue(virtue, more, field, now):
    table = at_ease()
    table.when(Advance("ada", "wisdom", virtue, **more), by="ana")
    assert table["ada"]["sheet"][field] == now


def test_a_rank_of_valour_brings_a_reward_once_to_gear_that_can_take_it():
    table = at_ease(weapons=[{"id": "axe", "rewards": ["fell"]}], armour={"kind": "mail_shirt"})
    table.refuses(Advance("ada", "valour", "fell", "axe"), "invalid")
    table.refuses(Advance("ada", "valour", "keen", "armour"))
    table.refuses(Advance("ada", "valour", "hardiness"))
    form = table.form(Advance, hero="ada", **{"raise": "valour", "reward": "cunning_make"})
    assert [each.value for each in form.fields["item"].choices] == ["armour"]
    table.when(Advance("ada", "valour", "cunning_make", "armour"))
    assert table.score("load") == 2 + 7


@pytest.mark.parametrize("order", [1, -1])
def test_the_company_has_one_undertaking_and_one_that_a_calling_makes_free(order):
    table = at_ease(calling="Capitana")
    table.refuses(Undertake("ada", "heal_scars"))
    table.given(
        *(Undertake("bo", each) for each in ["ponder_maps", "strengthen_fellowship"][::order])
    )
    table.refuses(Undertake("ada", "meet_patron"))
    table.when(AdventuringPhase())
    assert table.company()["fellowship"]["max"] == 3
    table.when(BREE)
    assert table.company()["fellowship"]["max"] == 2


def test_at_yule_each_hero_has_one_and_only_those_of_yule_may_repeat():
    table = at_ease(YULE, scars=2)
    table.when(Undertake("bo", "gather_rumours"))
    table.refuses(Undertake("bo", "meet_patron"))
    table.refuses(Undertake("ada", "gather_rumours"))
    table.when(Undertake("ada", "heal_scars"))
    assert (table.score("scars"), table.score("shadow"), points(table)[1]) == (1, 1, 35)


@pytest.mark.parametrize(("before", "gain"), [(0, 5), (18, 2)])
def test_an_heir_gains_up_to_5_points_a_year_and_20_in_all(before, gain):
    table = at_ease(YULE, treasure=9, heir_points=before)
    table.refuses(Undertake("ada", "raise_an_heir", treasure=gain + 1))
    table.when(Undertake("ada", "raise_an_heir"))
    assert (table.score("heir_points"), table.score("treasure")) == (before + gain, 9 - gain)
    assert points(table)[1] == 40 - gain


def test_a_story_replaces_a_distinctive_feature():
    table = at_ease(YULE, traits=["Bold", "Merry"])
    table.when(Undertake("ada", "recount_a_story", "Wary", "bold"))
    assert table["ada"]["sheet"]["traits"] == ["Wary", "Merry"]
