import pytest

from harness.one_ring_2e import RUNE, Company, hero
from rollbook_events.one_ring_2e.councils import (
    BeginCouncil,
    BeginEndeavour,
    CouncilEnded,
    EndCouncil,
    EndeavourEnded,
    Introduce,
)
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll

PASS, GREAT, FAIL = [RUNE, 1], [RUNE, 6], [1, 1]
SKILLS = {"awe": 1, "song": 1, "craft": 1}


def company(*commands, **settings):
    return Company(hero(skills=SKILLS), hero("bo", skills=SKILLS), *commands, **settings)


def council(introduction=PASS, house_rules=None, **fields):
    table = company(BeginCouncil("The elders", **fields), house_rules=house_rules)
    table.when(Introduce("ada", "awe"), by="ana", dice=introduction)
    return table


def attempts(table, *rolls):
    """The two heroes take turns. Gives the events of the last roll."""
    for n, dice in enumerate(rolls):
        events = table.when(Roll(("ada", "bo")[n % 2], "song"), dice=dice)
    return events


@pytest.mark.parametrize(
    ("request_", "dice", "rule", "resistance", "limit"),
    [
        ("reasonable", PASS, "by_resistance", 3, 3),
        ("bold", GREAT, "by_resistance", 6, 7),
        ("outrageous", [1, 6], "by_resistance", 9, 9),
        ("bold", GREAT, "fixed", 6, 5),
        ("bold", FAIL, "fixed", 6, 3),
    ],
)
def test_the_introduction_fixes_the_time_limit(request_, dice, rule, resistance, limit):
    table = council(dice, {"council_limit": rule}, request=request_)
    view = table.company(by="sam")["council"]
    assert (view["resistance"], view["limit"], view["successes"]) == (resistance, limit, 0)
    table.refuses(Introduce("bo", "awe"))


@pytest.mark.parametrize(
    ("introduction", "rolls", "ending"),
    [
        (PASS, [GREAT, PASS], "won"),
        (FAIL, [PASS, PASS, PASS], "won"),
        (PASS, [PASS, PASS, FAIL], "lost"),
        (FAIL, [PASS, PASS, FAIL], "disaster"),
        (PASS, [FAIL, FAIL, [1, 6]], "disaster"),
    ],
)
def test_a_council_ends_at_its_resistance_or_its_limit(introduction, rolls, ending):
    table = council(introduction)
    assert attempts(table, *rolls).one(CouncilEnded).ending == ending
    assert table.company()["council"] is None


@pytest.mark.parametrize(("attitude", "dice"), [("reluctant", 0), ("open", 1), ("friendly", 2)])
def test_the_hosts_attitude_changes_every_roll_after_the_introduction(attitude, dice):
    table = council(attitude=attitude)
    assert table.preview(Roll("bo", "song")).facts["success_dice"] == dice
    assert table.preview(Roll("bo", "song", extra_dice=2)).facts["success_dice"] == dice + 2


def test_only_the_skill_rolls_of_those_present_count():
    table = council(heroes=("ada",))
    table.given(Roll("bo", "song"), Roll("ada", "valour"), Roll("ada", "song", uncounted=True))
    table.refuses(Roll("ada", "song", support="bo"))
    assert table.company()["council"]["attempts"] == 0


def test_rolls_that_were_called_for_count_and_end_with_the_council():
    table = council()
    table.when(CallRoll("song"))
    attempts(table, GREAT)
    assert table.company()["council"]["text"] == "2 of 3 successes, 2 attempts left"
    assert table.when(EndCouncil(failed=True)).one(CouncilEnded).ending == "lost"
    assert table.cards("roll") == []


@pytest.mark.parametrize(
    ("time", "limit"), [(None, None), ("short", 6), ("enough", 7), ("plentiful", 8)]
)
def test_an_endeavours_time_adds_to_its_resistance(time, limit):
    assert company(BeginEndeavour("A raft", 6, time)).company()["endeavour"]["limit"] == limit


@pytest.mark.parametrize(
    ("fields", "rolls", "ending"),
    [
        ({}, [FAIL] * 5 + [GREAT, PASS], "won"),
        ({"time": "enough"}, [FAIL, PASS, PASS, PASS], "won"),
        ({"time": "short"}, [FAIL, PASS, PASS], "lost"),
        ({"risk": "foolish"}, [GREAT, FAIL], "disaster"),
    ],
)
def test_an_endeavour_ends_by_its_successes_its_time_or_its_risk(fields, rolls, ending):
    table = company(BeginEndeavour("A raft", **fields))
    assert attempts(table, *rolls).one(EndeavourEnded).ending == ending


def test_a_failure_in_a_hazardous_endeavour_harms():
    table = company(BeginEndeavour("A raft", risk="hazardous", severity="severe"))
    attempts(table, [*FAIL, 7])
    assert (table.score("endurance"), table.company()["endeavour"]["attempts"]) == (18, 1)


def test_an_endeavour_may_name_the_skills_that_count():
    table = company(BeginEndeavour("A raft", skills=("craft",)))
    attempts(table, GREAT)
    table.when(Roll("ada", "craft"), dice=PASS)
    assert table.company()["endeavour"]["successes"] == 1
