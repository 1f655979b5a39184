import pytest

from harness.one_ring import ARMED, Company, hero
from rollbook_events.one_ring.fellowship import Give, ShareTreasure, SpendTreasure, StowTreasure
from rollbook_events.one_ring.growth import FellowshipPhase
from rollbook_events.one_ring.health import SetCondition


@pytest.fixture
def table():
    return Company(hero("ada", **ARMED), hero("bo"), hero("cy"))


def purse(table, name):
    return table[name]["treasure"], table[name]["treasure_at_home"]


def test_a_hoard_is_shared_to_the_last_point(table):
    table.given(ShareTreasure(8), ShareTreasure(1, ("cy", "ada")))
    assert [table[name]["treasure"] for name in ("ada", "bo", "cy")] == [3, 3, 3]


def test_a_hoard_is_worth_one_to_a_hundred_thousand(table):
    table.when(ShareTreasure(100_000))
    table.refuses(ShareTreasure(100_001), "invalid")
    table.refuses(ShareTreasure(0), "invalid")


def test_treasure_left_at_home_weighs_nothing(table):
    table.when(ShareTreasure(20, ("bo",)))
    assert table.conditions("bo") == ["weary"]
    table.refuses(StowTreasure("bo", 21))
    table.given(StowTreasure("bo", 20), StowTreasure("bo", -3))
    assert (purse(table, "bo"), table["bo"]["fatigue"]) == ((3, 17), 3)
    table.fight().refuses(StowTreasure("bo", 1))


def test_treasure_is_spent_in_the_fellowship_phase_from_home_first(table):
    table.adjust("bo", treasure=5, treasure_at_home=4)
    table.refuses(SpendTreasure("bo", 1, "A pony"))
    table.when(FellowshipPhase("Home"))
    table.refuses(SpendTreasure("bo", 10, "A pony"))
    table.when(SpendTreasure("bo", 6, "A pony"), by="ben")
    assert purse(table, "bo") == (3, 0)


def test_a_weapon_changes_hands_but_the_skill_does_not(table):
    table.when(Give("ada", "bo", "sword"), by="ana")
    assert (table["ada"]["fatigue"], table["bo"]["fatigue"]) == (14, 2)
    assert "rank" not in table["bo"]["sheet"]["weapons"][0]
    table.when(Give("bo", "ada", "sword"), by="ben")
    assert table["ada"]["sheet"]["weapons"][-1]["rank"] == 2


def test_the_gear_and_treasure_of_the_dead_are_handed_down(table):
    table.adjust(treasure=4)
    table.given(SetCondition("ada", "dead"), Give("ada", "bo", "escudo", treasure=4))
    assert table["bo"]["fatigue"] == 3 + 4
    table.refuses(Give("ada", "cy", "shield"))
    table.refuses(Give("ada", "cy", treasure=1))


def test_nobody_wears_two_helms():
    Company(hero("ada", **ARMED), hero("bo", **ARMED)).refuses(Give("ada", "bo", "helm"))
