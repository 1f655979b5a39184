import pytest

from harness.one_ring_2e import EYE, RUNE, Company, hero
from rollbook_events.one_ring_2e.health import Harm, PassTime, Rest, SetCondition, ShortRest, Treat
from rollbook_events.one_ring_2e.rolls import Roll, Rolled

WOUND = SetCondition("ada", "wounded")


def wounded(severity, **sheet):
    table = Company(hero(**sheet), hero("bo", skills={"healing": 2}), hero("cy"))
    table.when(WOUND, dice=[severity])
    return table


@pytest.mark.parametrize(("endurance", "total"), [(13, 11), (12, 8)])
def test_a_hero_is_weary_once_endurance_falls_to_load(endurance, total):
    gear = {"armour": {"protection": 2, "load": 6}, "treasure": 4, "fatigue": 2}
    table = Company(hero(skills={"lore": 2}, current_endurance=endurance, **gear))
    assert table.score("load") == 12
    assert table.when(Roll("ada", "lore"), dice=[4, 3, 4]).one(Rolled).total == total


def test_the_unconscious_wake_after_an_hour_unless_wounded():
    table = wounded(3)
    for each in ("ada", "bo"):
        table.adjust(each, endurance=-25)
    table.when(PassTime(1))
    assert (table.score("endurance"), table.score("endurance", "bo")) == (0, 1)


@pytest.mark.parametrize(("severity", "hours"), [(RUNE, 3), (1, 24), (10, 240)])
def test_a_wound_mends_in_as_many_days_as_its_die_shows(severity, hours):
    table = wounded(severity)
    table.when(PassTime(hours - 1))
    assert table["ada"]["conditions"] == ["wounded"]
    table.when(PassTime(1))
    assert table["ada"]["conditions"] == []


def test_the_eye_means_dying_and_an_hour_means_death():
    table = wounded(EYE)
    assert table["ada"]["conditions"] == ["dying", "unconscious", "weary", "wounded"]
    assert "will die" in table.form(ShortRest).text
    table.when(ShortRest())
    assert table["ada"]["conditions"] == ["dead"]


def test_a_second_wound_rolls_nothing_and_the_saved_hero_mends_slowly():
    table = wounded(4)
    table.when(WOUND, dice=[])
    table.when(Treat("cy", "ada"), dice=[1])
    assert table.refuses(Treat("cy", "ada")) == "Cy has already tried to save Ada"
    assert [each["character"] for each in table.cards("treatment")] == ["bo"]
    table.when(Treat("bo", "ada"), dice=[10, 6, 1])
    assert (table.score("wound_days"), table.score("endurance")) == (4 + 10 - 2, 0)
    table.when(PassTime(1))
    assert table.score("endurance") == 1


@pytest.mark.parametrize(("severity", "left"), [(7, 4), (2, 1)])
def test_one_success_of_first_aid_counts_and_leaves_at_least_a_day(severity, left):
    table = wounded(severity)
    table.when(Treat("bo", "ada"), dice=[10, 6, 6])
    assert table.score("wound_days") == left
    table.refuses(Treat("bo", "ada"))


def test_after_failed_first_aid_everyone_waits_a_day():
    table = wounded(7)
    table.when(Treat("ada"), dice=[1])
    table.when(PassTime(23))
    table.refuses(Treat("bo", "ada"))
    table.given(PassTime(1), Treat("bo", "ada"))


def test_a_short_rest_gives_strength_to_the_unwounded_once_a_day():
    table = wounded(5, current_endurance=10)
    table.adjust("bo", endurance=-15)
    table.when(ShortRest())
    assert (table.score("endurance"), table.score("endurance", "bo")) == (10, 15)
    table.refuses(ShortRest())
    table.given(Rest(), ShortRest())


@pytest.mark.parametrize(("severity", "nights", "now"), [(2, 2, 12), (2, 3, 25), (RUNE, 1, 25)])
def test_a_night_gives_the_wounded_strength_and_the_others_all(severity, nights, now):
    table = wounded(severity, current_endurance=2)
    table.when(Rest(nights))
    assert (table.score("endurance"), table.company()["day"]) == (now, nights)


@pytest.mark.parametrize(("at", "fatigue"), [("camp", 5), ("refuge", 2)])
def test_nights_lift_hope_from_0_and_in_a_refuge_ease_fatigue(at, fatigue):
    table = Company(hero(current_hope=0, fatigue=5), Rest(3, at))
    assert (table.score("hope"), table.score("fatigue")) == (1, fatigue)


@pytest.mark.parametrize(
    ("severity", "dice", "left"),
    [
        ("moderate", [3, 8], 17),
        ("severe", [RUNE], 25),
        ("grievous", [3, 8], 22),
        ("severe", [EYE], 0),
    ],
)
def test_other_harm_costs_what_the_kept_feat_die_shows(severity, dice, left):
    table = Company(hero())
    table.when(Harm(("ada",), severity), dice=dice)
    assert table.score("endurance") == left


@pytest.mark.parametrize(
    ("source", "dice", "end"), [("fire", [EYE, 2], "wounded"), ("cold", [EYE], "dying")]
)
def test_what_harm_does_at_0_depends_on_its_source(source, dice, end):
    table = Company(hero())
    table.when(Harm(("ada",), "severe", source), dice=dice)
    assert set(table["ada"]["conditions"]) == {end, "unconscious", "weary"}


def poisoned():
    table = Company(hero(), hero("bo", skills={"healing": 2}))
    table.when(Harm(("ada",), "severe", "poison"), dice=[4])
    return table


def test_poison_prevents_rest_and_rolls_daily_until_a_rune():
    table = poisoned()
    table.when(Rest(2), dice=[5, RUNE])
    assert (table.score("endurance"), table["ada"]["conditions"]) == (16, [])


def test_healing_cures_a_severe_poison_with_a_die_less():
    table = poisoned()
    table.when(Treat("bo", "ada"), dice=[10, 4])
    assert table["ada"]["conditions"] == []


@pytest.mark.parametrize("wait", [Rest(5), PassTime(120)])
def test_waiting_breaks_off_when_a_poison_leaves_someone_dying(wait):
    table = poisoned()
    table.when(wait, dice=[EYE])
    assert "dying" in table["ada"]["conditions"]
    assert table.company()["day"] == 1
