import pytest

from harness.one_ring import RUNE, Company, hero
from rollbook_events.one_ring.combat import EndCombat
from rollbook_events.one_ring.health import PassTime, Rest, SetCondition, ShortRest, Treat

WOUND, POISON = SetCondition("ada", "wounded"), SetCondition("ada", "poisoned")


@pytest.fixture
def table():
    return Company(hero("ada"), hero("bo", skills={"healing": 1}))


def treat(table, dice=(10, 4)):
    table.when(Treat("bo", "ada"), by="ben", dice=dice)


def test_a_hero_is_weary_while_endurance_is_at_or_below_fatigue(table):
    table.adjust(fatigue=19)
    assert table.conditions() == []
    table.adjust(endurance=-1)
    assert table.conditions() == ["weary"]
    table.adjust(endurance=1)
    assert table.conditions() == []


def test_a_hero_is_miserable_at_or_below_shadow_and_spent_at_no_hope(table):
    table.adjust(hope=-8, shadow=1)
    assert table.conditions() == []
    table.adjust(hope=-1)
    assert table.conditions() == ["miserable"]
    table.adjust(hope=-1)
    assert table.conditions() == ["miserable", "spent"]


def test_a_hero_at_no_endurance_is_unconscious_until_a_point_is_regained(table):
    table.adjust(endurance=-20)
    assert table.conditions() == ["unconscious", "weary"]
    table.adjust(endurance=1)
    assert table.conditions() == []


@pytest.mark.parametrize("first", [WOUND, POISON])
def test_a_second_wound_knocks_a_hero_out_until_a_point_is_regained(table, first):
    table.adjust(endurance=-5)
    table.when(first)
    assert table.conditions() == [first.condition]
    table.given(WOUND, Rest(1, "road"))
    assert "unconscious" in table.conditions()
    table.when(Rest(1, "camp"))
    assert "unconscious" not in table.conditions()


def test_with_no_endurance_missing_a_night_wakes_them(table):
    table.given(WOUND, WOUND, PassTime(2))
    assert "unconscious" in table.conditions()
    table.when(PassTime(22))
    assert table.conditions() == ["wounded"]


@pytest.mark.parametrize("harm", [WOUND, POISON])
@pytest.mark.parametrize("wounded_first", [True, False])
def test_the_wounded_at_no_endurance_die_in_twelve_hours(table, harm, wounded_first):
    table.given(PassTime(5), *[harm] * wounded_first)
    table.adjust(endurance=-20)
    table.given(*[harm] * (not wounded_first), PassTime(11))
    assert "dying" in table.conditions()
    table.when(PassTime(1))
    assert table.conditions() == ["dead"]


def test_a_nights_rest_comes_too_late_for_the_dying(table):
    table.when(WOUND)
    table.adjust(endurance=-20)
    table.when(Rest(1, "sanctuary"))
    assert table.conditions() == ["dead"]


def test_treatment_saves_the_dying(table):
    table.when(WOUND)
    table.adjust(endurance=-20)
    table.refuses(Treat("ada"))
    treat(table)
    table.when(PassTime(48))
    assert table.conditions() == ["unconscious", "weary", "wounded"]


def test_after_a_failed_treatment_nobody_tries_again_for_a_full_day(table):
    table.when(WOUND)
    treat(table, (9, 4))
    table.when(PassTime(23))
    assert "full day" in table.refuses(Treat("ada"))
    table.when(PassTime(1))
    table.when(Treat("ada"), dice=[RUNE])
    assert table["ada"]["treated"]
    table.refuses(Treat("ada"))


@pytest.mark.parametrize(
    ("at", "unwounded", "treated", "untreated", "fatigue"),
    [
        ("road", 2, 1, 0, 5),
        ("camp", 8, 2, 1, 5),
        ("Refugio", 8, 2, 1, 3),
        ("sanctuary", 8, 2, 1, 0),
    ],
)
def test_a_rest_gives_back_so_much_a_night(at, unwounded, treated, untreated, fatigue):
    names = ("ada", "bo", "cy", "di")
    table = Company(*map(hero, names))
    for name in names:
        table.adjust(name, endurance=-19, fatigue=5)
    table.given(
        SetCondition("bo", "wounded"), SetCondition("cy", "poisoned"), SetCondition("di", "sick")
    )
    table.when(Treat("bo"), dice=[RUNE])
    table.when(Rest(2, at))
    nightly = [(table.endurance(name) - 1) / 2 for name in names]
    assert nightly == [unwounded, treated, untreated, untreated]
    assert (table["ada"]["fatigue"], table.company()["day"]) == (fatigue, 2)


def test_a_wound_ends_after_a_rest_that_leaves_endurance_whole(table):
    table.adjust(endurance=-2)
    table.given(WOUND, Rest())
    assert table.conditions() == ["wounded"]
    table.when(Rest())
    assert table.conditions() == []


def test_half_an_hour_after_a_combat_gives_the_unwounded_their_heart_once(table):
    table.refuses(ShortRest())
    table.fight().when(WOUND)
    for name in ("ada", "bo"):
        table.adjust(name, endurance=-10)
    table.refuses(ShortRest())
    table.refuses(Rest())
    table.given(EndCombat(), ShortRest())
    assert (table.endurance("ada"), table.endurance("bo"), table.game.clock) == (10, 16, 1800)
    table.refuses(ShortRest())


def test_the_game_master_lifts_a_condition_even_death(table):
    table.refuses(SetCondition("ada", "dead", lift=True))
    table.given(SetCondition("ada", "Muerta"), SetCondition("ada", "dead", lift=True))
    assert table.conditions() == []


def test_the_clock_keeps_the_date():
    table = Company(PassTime(47), house_rules={"start_date": "2946-02-28"})
    assert (table.company()["day"], table.company()["date"]) == (1, "2946-03-01")
