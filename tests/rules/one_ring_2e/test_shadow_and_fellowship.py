import pytest

from harness.one_ring_2e import RUNE, Company, hero, settle
from rollbook_events.one_ring_2e.fellowship import Consent, DrawHope, NameFocus, NamePatron
from rollbook_events.one_ring_2e.growth import EndChapter, FellowshipPhase
from rollbook_events.one_ring_2e.health import PassTime, SetCondition, ShortRest
from rollbook_events.one_ring_2e.heroes import RetireHero
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll
from rollbook_events.one_ring_2e.shadow import BoutOfMadness, HardenWill, Misdeed
from rollbook_events.one_ring_2e.sheet import Effect

PATH = ["Idle", "Forgetful", "Uncaring", "Cowardly"]


def shadow_and_scars(table):
    return table.score("shadow"), table.score("scars")


@pytest.mark.parametrize(("test", "skill"), [("dread", "valour"), ("greed", "wisdom")])
@pytest.mark.parametrize(("dice", "shadow"), [([1, 6], 4), ([RUNE, 1], 3), ([RUNE, 6], 2)])
def test_a_shadow_test_cuts_the_gain_by_1_and_the_icons(test, skill, dice, shadow):
    table = Company(hero(), CallRoll(test=test, shadow=4))
    table.when(Roll("ada", skill), dice=dice)
    assert table.score("shadow") == shadow


def test_shadow_stops_at_maximum_hope_and_the_worst_misdeeds_scar():
    table = Company(hero(), Misdeed(("ada",), 4, scar=True))
    assert shadow_and_scars(table) == (5, 1)
    table.when(Misdeed(("ada",), 40, scar=True))
    assert shadow_and_scars(table) == (14, 2)


def test_hardening_ones_will_trades_shadow_for_a_scar_but_not_at_the_cap():
    table = Company(hero(shadow=9, scars=2), HardenWill("ada"))
    assert shadow_and_scars(table) == (3, 3)
    table.refuses(HardenWill("ada"))
    table.adjust(shadow=14)
    table.refuses(HardenWill("ada"))


def test_each_bout_of_madness_brings_the_next_flaw_and_the_fifth_never_comes():
    table = Company(hero(shadow_path=PATH, scars=1))
    table.refuses(BoutOfMadness("ada"))
    for _ in PATH:
        table.given(Misdeed(("ada",), 14), BoutOfMadness("ada"))
        assert shadow_and_scars(table) == (1, 1)
    assert table["ada"]["sheet"]["flaws"] == PATH
    table.when(Misdeed(("ada",), 14))
    assert table["ada"]["retired"]
    table.refuses(RetireHero("ada", back=True), by="ana")


def test_whoever_ends_an_adventuring_phase_at_the_cap_retires():
    table = Company(hero(shadow=14), hero("bo", shadow=13))
    assert "Ada will retire" in table.form(FellowshipPhase).text
    table.when(FellowshipPhase("Bree", shadow=3))
    assert (table.company()["heroes"], table.score("shadow", "bo")) == (["bo"], 10)


@pytest.mark.parametrize(
    "harm",
    [SetCondition("bo", "wounded"), BoutOfMadness("bo", "Idle"), EndChapter(harmed=("bo",))],
)
def test_harm_to_ones_focus_brings_shadow(harm):
    table = Company(hero(), hero("bo", shadow=14), hero("cy"), NameFocus("ada", "bo"), harm)
    assert (table.score("shadow"), table.score("shadow", "cy")) == (1, 0)


def test_the_rating_counts_heroes_patron_and_virtues():
    table = Company(hero(effects=[Effect(applies_to="fellowship", modifier=1)]), hero("bo"))
    table.when(NamePatron("Mistress Hale", 2))
    assert table.company()["fellowship"] == {"current": 5, "max": 5}


def test_a_lone_hero_has_a_rating_of_3_and_no_focus():
    table = Company(hero(), house_rules={"solo": True})
    assert table.company()["fellowship"]["max"] == 3
    table.refuses(NameFocus("ada"))


@pytest.fixture
def resting():
    return Company(hero(current_hope=5), hero("bo"), hero("cy"), ShortRest())


@pytest.mark.parametrize(("accept", "hope", "left"), [(True, 7, 1), (False, 5, 3)])
def test_the_pool_becomes_hope_only_if_every_other_player_consents(resting, accept, hope, left):
    resting.when(DrawHope("ada", 2), by="ana")
    resting.when(Consent("bo", "ada"), by="ben")
    assert resting.score("hope") == 5
    resting.when(Consent("cy", "ada", accept), by="cleo")
    assert (resting.score("hope"), resting.company()["fellowship"]["current"]) == (hope, left)
    assert resting.cards("consent") == []


def test_a_game_master_can_speak_for_the_table_and_a_session_refills_the_pool(resting):
    resting.when(DrawHope("ada"), by="ana")
    resting.given(settle(accept=True), DrawHope("ada", 2))
    assert resting.score("hope") == 8
    resting.refuses(DrawHope("ada"))
    resting.given(EndChapter(), DrawHope("ada", 3))


def test_the_pool_is_closed_once_the_rest_is_over(resting):
    resting.when(PassTime(1))
    assert resting.refuses(DrawHope("ada")) == "the pool is drawn on only at a rest"


def test_nobody_waits_for_the_consent_of_a_player_whose_hero_has_left(resting):
    hope = resting.score("hope")
    resting.when(DrawHope("ada", 2), by="ana")
    resting.when(Consent("bo", "ada"), by="ben")
    resting.when(RetireHero("cy"), by="cleo")
    assert (resting.score("hope"), resting.company()["pending"]) == (hope + 2, [])


def test_a_hero_who_falls_senseless_before_a_shadow_test_gains_it_all():
    table = Company(hero(), CallRoll(test="dread", shadow=3))
    table.adjust(endurance=-25)
    assert table.score("shadow") == 3
