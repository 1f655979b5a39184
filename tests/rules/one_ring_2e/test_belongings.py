import pytest

from harness.one_ring_2e import EYE, RUNE, Company, hero
from rollbook_events.one_ring_2e.growth import FellowshipPhase
from rollbook_events.one_ring_2e.heroes import ChangeHero
from rollbook_events.one_ring_2e.rolls import Roll
from rollbook_events.one_ring_2e.treasure import (
    Carry,
    FindHoard,
    FindRolled,
    Give,
    ShareTreasure,
    SpendTreasure,
    StowTreasure,
)

MAIL = {"armour": {"kind": "coat_of_mail"}}


def test_a_hoard_rolls_treasure_for_each_hero_and_finds_on_the_symbols():
    table = Company(hero(), hero("bo"))
    finds = table.when(FindHoard("greater"), dice=[2, 5, 3, EYE, 10, RUNE, 4, 6]).all(FindRolled)
    assert [(each.find, each.shadow) for each in finds if each.find] == [
        ("two_blessings", 2),
        ("famous_gear", 0),
    ]
    assert table.form(ShareTreasure).fields["points"].value == 14


def test_a_secret_hoard_is_not_shown_to_the_players():
    table = Company(hero())
    table.when(FindHoard(), secret=True)
    assert table.company()["unshared_treasure"] > table.company(by="ana")["unshared_treasure"] == 0


def test_nobody_takes_more_than_they_and_their_animals_can_bear():
    table = Company(hero(**MAIL), hero("bo", pack_animals=1), ShareTreasure(60))
    assert [table.score("treasure", each) for each in ("ada", "bo")] == [13, 30]
    assert (table.score("load", "bo"), table.company()["unshared_treasure"]) == (20, 17)
    assert (
        table.refuses(Give("bo", "ada", treasure=1))
        == "Ada would carry a Load of 26, and can bear 25"
    )
    table.given(Carry("ada", "armadura", leave=True), Give("bo", "ada", treasure=1))
    table.refuses(Carry("ada", "armour"))


def test_a_new_hero_carries_no_more_than_their_endurance():
    Company().refuses(hero(treasure=14, **MAIL))


@pytest.mark.parametrize(
    ("treasure", "living"), [(29, "frugal"), (30, "common"), (300, "very_rich")]
)
def test_treasure_lifts_the_standard_of_living_wherever_it_is_kept(treasure, living):
    table = Company(hero(treasure=5, treasure_at_home=treasure - 5))
    assert table["ada"]["standard_of_living"] == living


def test_treasure_is_spent_in_the_fellowship_phase_from_home_first():
    table = Company(hero(treasure=10), StowTreasure("ada", 4))
    table.refuses(SpendTreasure("ada", 5, "A pony"))
    table.given(FellowshipPhase("Bree"), SpendTreasure("ada", 5, "A pony"))
    assert (table.score("treasure"), table.score("treasure_at_home")) == (5, 0)


def test_gear_changes_hands_with_its_load():
    table = Company(hero(weapons=[{"id": "axe"}], **MAIL), hero("bo", **MAIL))
    table.refuses(Give("ada", "bo", "armour"))
    table.when(Give("ada", "bo", "Axe"), by="ana")
    assert (table.score("load"), table.score("load", "bo")) == (12, 14)


def test_after_a_roll_a_players_words_change_at_once_and_their_numbers_by_consent():
    table = Company(hero(shadow=9))
    table.when(ChangeHero("ada", skills={"Saber": 2}), by="ana")
    table.when(Roll("ada", "lore"))
    table.when(ChangeHero("ada", notes="Born in Bree", hope=8), by="ana")
    assert (table["ada"]["sheet"]["notes"], table.score("hope")) == ("Born in Bree", 14)
    table.when(table.cards("edit")[0]["answers"][0]["command"])
    assert (table["ada"]["skills"]["lore"], table.score("hope"), table.score("shadow")) == (2, 8, 8)
