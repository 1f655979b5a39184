import pytest

from harness.one_ring import EYE, RUNE, Company, hero
from rollbook_events.one_ring.growth import FellowshipPhase
from rollbook_events.one_ring.health import Rest
from rollbook_events.one_ring.journey import (
    AbandonStage,
    BeginJourney,
    DismissHazard,
    EndJourney,
    HazardTriggered,
    Leg,
    StagePlanned,
    TakeRole,
    TravelStage,
)
from rollbook_events.one_ring.rolls import Choose, Roll, Rolled


def stage(hexes=12, terrain="easy", season="winter", **options):
    """By default six days and two tests."""
    return TravelStage((Leg(hexes, terrain),), season, **options)


def planned(command):
    return Company().when(command).one(StagePlanned)


@pytest.fixture
def table():
    return Company(hero("ada"), hero("bo"))


def day(table):
    return table.company()["day"]


@pytest.mark.parametrize(
    ("terrain", "km"),
    [
        ("Muy fácil", 8),
        ("easy", 16),
        ("moderate", 24),
        ("hard", 32),
        ("severe", 48),
        ("daunting", 80),
    ],
)
def test_a_hex_is_longer_in_hard_country(terrain, km):
    assert planned(stage(1, terrain)).km == km


@pytest.mark.parametrize(
    ("by", "hexes"), [("foot", 2), ("horse", 4), ("boat_downstream", 2), ("rio arriba", 1)]
)
def test_days_are_rounded_up(by, hexes):
    assert [planned(stage(each, by=by)).days for each in (hexes, hexes + 1)] == [1, 2]


@pytest.mark.parametrize(
    ("season", "days"), [("winter", 3), ("spring", 5), ("summer", 6), ("OTONO", 4)]
)
def test_tests_are_rounded_up(season, days):
    assert [planned(stage(2 * each, season=season)).tests for each in (days, days + 1)] == [1, 2]


def test_the_region_sets_the_number_unless_one_is_stated():
    regions = ("free", "border", "wild", "shadow", "dark")
    assert [planned(stage(region=region)).tn for region in regions] == [12, 14, 16, 18, 20]
    assert (planned(stage()).tn, planned(stage(region="dark", tn=9)).tn) == (14, 9)


def test_house_rules_replace_the_tables():
    table = Company(house_rules={"days_a_test": {"winter": 1}, "region_tn": {"border": 15}})
    plan = table.when(stage()).one(StagePlanned)
    assert (plan.tests, plan.tn) == (6, 15)


def test_a_route_cannot_be_endless(table):
    table.refuses(stage(1000, "daunting"), "too_large")
    table.refuses(stage(terrain="swamp"), "invalid")


@pytest.mark.parametrize(
    ("season", "gear"), [("winter", 3), ("spring", 2), ("summer", 2), ("autumn", 3)]
)
def test_a_failed_test_adds_the_travelling_gear(season, gear):
    table = Company(hero("ada"), hero("bo"), hero("cy", travelling_gear=1))
    table.when(stage(1, season=season), dice=[10, RUNE, 10])
    assert [table[name]["fatigue"] for name in ("ada", "bo", "cy")] == [gear, 0, 1]


def test_fatigue_comes_at_once_so_the_next_test_may_be_weary():
    table = Company(hero(treasure=17, skills={"travel": 1}))
    assert [each.total for each in table.when(stage(), dice=[5, 3, 5, 3]).all(Rolled)] == [8, 5]


def test_everyone_makes_the_first_test_before_the_second_and_the_road_gives_its_rest(table):
    table.adjust(endurance=-15)
    rolls = table.when(stage(), dice=[1, 2, 3, 4]).all(Rolled)
    assert [(each.hero, each.feat) for each in rolls] == [
        ("ada", 1),
        ("bo", 2),
        ("ada", 3),
        ("bo", 4),
    ]
    assert (day(table), table.endurance(), table.company()["journey"]) == (6, 5 + 12, None)


def test_the_absent_and_the_unconscious_make_no_test():
    table = Company(hero("ada"), hero("bo"), hero("cy"))
    table.adjust("cy", endurance=-20)
    assert table.when(stage(1, absent=("ada",)), dice=[1]).one(Rolled).hero == "bo"


def test_the_stage_waits_for_the_last_offer_and_hazard_and_then_goes_on():
    table = Company(hero("ada", invoke="ask"), hero("bo"))
    table.when(stage(), dice=[9, EYE])
    table.when(DismissHazard(), dice=[])
    assert (table["ada"]["fatigue"], day(table)) == (0, 0)
    for other in (Rest(), stage(), FellowshipPhase("Home"), EndJourney()):
        table.refuses(other)
    table.when(Choose("ada", False), by="ana", dice=[RUNE, RUNE])
    assert (table["ada"]["fatigue"], day(table)) == (3, 6)


def test_each_test_with_an_eye_brings_one_hazard_pass_or_fail():
    table = Company(hero("ada", skills={"travel": 3}), hero("bo"))
    first = table.when(stage(), dice=[EYE, 5, 5, 5, EYE])
    assert first.one(HazardTriggered).hero == "ada"
    second = table.when(DismissHazard(), dice=[1, 1, 1, 1, EYE])
    assert (second.one(HazardTriggered).test, day(table)) == (2, 0)
    table.when(DismissHazard())
    assert day(table) == 6
    table.refuses(DismissHazard())


def test_players_may_roll_their_own_tests_in_any_order(table):
    table.when(stage(rolls="players", region="wild"), dice=[])
    assert table.waiting("roll") == ["ada", "bo", "ada", "bo"]
    for name, feat in [("bo", EYE), ("bo", 1), ("ada", EYE)]:
        assert table.when(Roll(name, "travel"), dice=[feat]).one(Rolled).tn == 16
    table.when(DismissHazard())
    assert day(table) == 0
    table.when(Roll("ada", "travel"), dice=[RUNE])
    assert (day(table), table["ada"]["fatigue"], table["bo"]["fatigue"]) == (6, 3, 6)


def test_the_next_test_waits_for_the_answer_about_the_last():
    table = Company(hero(invoke="ask"), stage(rolls="players"))
    table.when(Roll("ada", "travel"), dice=[9])
    assert "first answer" in table.refuses(Roll("ada", "travel"))


def test_a_hero_makes_two_rolls_of_their_own_a_day(table):
    table.given(stage(4, rolls="players"), Roll("ada", "travel", dice=(RUNE,)))
    table.given(*[Roll("ada", "hunting")] * 4)
    table.refuses(Roll("ada", "hunting"))
    table.given(Roll("bo", "hunting"), Roll("ada", "hunting", overrule=True))


def test_only_one_hero_is_the_guide_and_each_has_one_role(table):
    table.given(BeginJourney(), TakeRole("ada", "Guía"))
    table.refuses(TakeRole("bo", "guide"))
    table.given(TakeRole("ada", "scout"), TakeRole("bo", "scout"), TakeRole("bo", "guide"))
    assert table.company()["journey"]["roles"] == {"ada": "scout", "bo": "guide"}


def test_a_journey_adds_up_its_stages_even_one_abandoned(table):
    table.when(BeginJourney("The sea"))
    table.when(stage(2), dice=[RUNE, RUNE])
    table.when(stage(rolls="players"))
    table.refuses(AbandonStage(7))
    table.when(AbandonStage(3))
    journey = table.company()["journey"]
    assert (journey["km"], journey["days"], day(table), table.game.pending) == (32 + 96, 4, 4, [])
    table.when(EndJourney())
    table.refuses(EndJourney())
