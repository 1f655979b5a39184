"""The rules that revision 2 corrected."""

import asyncio

import msgspec
import pytest

from harness.fixtures import FOLDER
from harness.games import GAMES
from harness.one_ring import ARMED, BOW, EYE, RUNE, SWORD, Company, hero, orc
from rollbook.audit.auditor import audit_lines
from rollbook_events.one_ring.combat import (
    Attack,
    BeginCombat,
    CombatTask,
    EndCombat,
    Engage,
    FoeAttack,
    PlayRound,
    Protect,
    TakeStance,
)
from rollbook_events.one_ring.combat_events import FoeRolled
from rollbook_events.one_ring.fellowship import NameFocus
from rollbook_events.one_ring.growth import EndChapter, FellowshipPhase, Undertake
from rollbook_events.one_ring.health import EndMadness, PassTime, SetCondition, Treat
from rollbook_events.one_ring.heroes import ChangeHero
from rollbook_events.one_ring.journey import Leg, TravelStage
from rollbook_events.one_ring.rolls import CallRoll, Choose, MoveOn, Roll, Rolled
from rollbook_events.ring.combat import Band
from rollbook_events.table.commands import Undo


def answers(table, kind):
    pending = table.company()["pending"]
    return {a["label"]: a["command"] for p in pending if p["kind"] == kind for a in p["answers"]}


def test_a_released_log_in_which_rally_ended_dying_is_sound_and_plays_on_by_the_new_rule():
    entries = (FOLDER / "corrected" / "one_ring-1-rally.jsonl").read_bytes().splitlines(True)
    table = Company.carrying_on(entries)
    assert (table.endurance(), table.conditions()) == (2, ["wounded"])

    table.given(MoveOn(), MoveOn())
    table.adjust(endurance=-2)
    table.when(CombatTask("bo", "rally"), by="ben", dice=[6, 4, 4])
    assert (table.endurance(), table.conditions()) == (2, ["dying", "wounded"])
    table.given(EndCombat(), PassTime(12))
    assert table.conditions() == ["dead"]

    report = asyncio.run(audit_lines(GAMES, iter(table.log)))
    assert (report.verdict, report.decided_again) == ("sound", len(table.log))
    rules = [msgspec.json.decode(each)["body"]["rules"] for each in table.log]
    assert (rules[len(entries) - 1], rules[-1]) == ("one_ring/1", "one_ring/3")


@pytest.mark.parametrize(
    ("help", "lives"),
    [
        (Treat("bo", "ada", dice=(RUNE,)), True),
        (SetCondition("ada", "dying", lift=True), True),
        (Treat("bo", "ada", dice=(1,)), False),
    ],
)
def test_only_treatment_or_a_ruling_stops_the_twelve_hours(help, lives):
    table = Company(hero(conditions=("wounded",), current_endurance=0), hero("bo"))
    table.adjust(endurance=9)
    assert table.conditions() == ["dying", "wounded"]
    table.given(help, PassTime(12))
    assert table.conditions() == (["wounded"] if lives else ["dead"])


WOUND, TO_BO, TO_CY = SetCondition("bo", "wounded"), NameFocus("ada", "bo"), NameFocus("ada", "cy")


@pytest.mark.parametrize(
    ("chapter", "harmed", "hope", "shadow"),
    [
        ([TO_BO, WOUND, TO_CY], (), 5, 1),
        ([TO_BO, WOUND, NameFocus("ada")], (), 5, 1),
        ([TO_BO, WOUND, TO_CY, SetCondition("cy", "poisoned")], (), 5, 2),
        ([TO_BO, WOUND, SetCondition("bo", "dead"), TO_CY], (), 5, 3),
        ([TO_BO, TO_CY, WOUND], (), 6, 0),
        ([WOUND, TO_BO], (), 5, 0),
        ([TO_BO, TO_CY], ("bo",), 5, 0),
    ],
)
def test_a_chapter_settles_the_harm_of_whoever_was_the_focus_then(chapter, harmed, hope, shadow):
    table = Company(
        hero(current_hope=5), hero("bo"), hero("cy"), *chapter, EndChapter(harmed=harmed)
    )
    assert (table.hope(), table["ada"]["shadow"]) == (hope, shadow)
    table.when(EndChapter())
    assert table["ada"]["shadow"] == shadow


@pytest.mark.parametrize(
    ("focus", "dice", "hope"), [("bo", [1, 1, 1], 10), ("bo", [9, 5, 5], 9), (None, [1, 1, 1], 9)]
)
def test_hope_spent_to_protect_the_focus_returns_if_the_attack_misses(focus, dice, hope):
    table = Company(hero(), hero("bo"), NameFocus("ada", focus))
    table.fight(opening="attacking", ada="defensive").given(Protect("ada", "bo"))
    table.when(FoeAttack("orc", "bo"), dice=dice)
    assert table.hope() == hope


def test_a_thrown_weapon_engages_from_a_close_stance_and_makes_no_fourth():
    heroes = [hero(id, weapons=(BOW,)) for id in ("ada", "bo", "cy", "di")]
    table = Company(*heroes).fight(count=2)
    table.given(Engage("orc-1", ("bo", "cy", "di")), Engage("orc-2"))
    assert table.refuses(Attack("ada", "orc-1")) == "no more than three may engage one"
    table.when(Attack("ada", "orc-2"), dice=[1, 1])
    assert table.foe("orc-2")["engaged"] == ["ada"]


def test_a_weapon_that_only_shoots_serves_in_volleys_and_not_in_close_combat():
    bow = msgspec.structs.replace(BOW, ranged=False, only_shoots=True)
    table = Company(hero(weapons=(bow,)), hero("bo", weapons=(bow, SWORD)), orc())
    table.given(BeginCombat((Band("orc"),)), Attack("ada", dice=(1, 1)), MoveOn())
    assert table.refuses(Attack("ada")) == "bow is no use in close combat"
    assert table["ada"]["pending"][0]["answers"][0]["label"] == "Rally"
    assert table.when(Attack("bo")).one(Rolled).skill == "sword"


def test_protection_stays_owed_after_table_dice_and_a_choice_of_knockback():
    table = Company(hero(**ARMED, knockback="ask")).fight(opening="attacking")
    table.when(FoeAttack("orc"), dice=[10, 4, 4])
    assert table.when(Choose("ada", False), by="ana").all(Rolled) == []
    assert table.waiting("roll") == ["ada"]


@pytest.mark.parametrize("dice", [(RUNE, 1), None])
def test_a_volley_s_protection_is_owed_only_if_it_was_rolled_at_the_table(dice):
    table = Company(hero(weapons=(msgspec.structs.replace(BOW, edge=1),)), orc())
    table.given(BeginCombat((Band("orc"),)), Attack("ada", modifier=30, dice=dice))
    assert len(table.when(MoveOn()).all(FoeRolled)) == (dice is None)


def test_a_foe_s_protection_takes_table_dice_and_settles_nothing_else():
    table = Company(hero(**ARMED, invoke="ask"), hero("bo", invoke="ask")).fight()
    table.when(Roll("bo", "craft"), dice=[10])
    table.when(Attack("ada"), dice=[10, 1, 1])
    table.when(Choose("ada", True), by="ana")
    roll = table.when(answers(table, "foe_protection")["Roll"], dice=[10, 6]).one(FoeRolled)
    assert (roll.total, roll.outcome, table.waiting("hope")) == (16, "great", ["bo"])


@pytest.mark.parametrize("opening", ["attacking", "defending"])
def test_knockback_costs_the_next_change_of_stance_whoever_has_the_initiative(opening):
    table = Company(hero(knockback="always"), hero("bo")).fight(opening=opening)
    if opening == "defending":
        table.when(MoveOn())
    table.when(FoeAttack("orc", "ada"), dice=[9, 5, 5])
    table.when(TakeStance("ada", "forward"), by="ana")
    stances = {}
    while (combat := table.game.combat).round < 4:
        stances[combat.round] = table["ada"]["stance"]
        assert combat.round != 2 or "ada" not in table.waiting("stance")
        table.when(MoveOn())
    assert (stances[2], stances[3]) == ("open", "forward")


def test_a_mad_hero_is_the_game_master_s_until_the_bout_ends_and_gains_a_flaw():
    table = Company(hero(shadow=10))
    table.when(Roll("ada", "awe"), by="ana", dice=[EYE])
    table.when(CallRoll("lore"))
    assert (table["ada"]["mad"], table["ada"]["pending"][0]["player"]) == (True, None)
    table.refuses(Roll("ada", "lore"), "forbidden", by="ana")
    table.when(EndMadness("ada", "Spiteful"))
    assert (table["ada"]["mad"], table["ada"]["sheet"]["flaws"]) == (False, ["Spiteful"])
    table.refuses(EndMadness("ada"))

    table.given(Undo("no name yet"))
    table.when(answers(table, "madness")["End the bout"])
    assert "Flaws yet to be named" in str(table["ada"]["display"])
    table.when(ChangeHero("ada", flaws=("Idle",)), by="ana")
    assert "Flaws yet to be named" not in str(table["ada"]["display"])


@pytest.mark.parametrize(
    "idle",
    [
        Undertake("bo", "heal_corruption"),
        Undertake("bo", "open_sanctuary"),
        Undertake("bo", "open_sanctuary", text="CASA"),
        Undertake("bo", "change_trait"),
        Undertake("bo", "change_trait", trait="Bold", text="bold"),
    ],
)
def test_an_undertaking_that_would_change_nothing_is_refused(idle):
    table = Company(hero(), hero("bo", permanent_shadow=2, traits=("Bold",)))
    table.given(FellowshipPhase("Casa"), Undertake("ada", "open_sanctuary"))
    table.refuses(idle)


def test_the_foes_volleys_are_offered_once_whether_or_not_they_can_shoot():
    table = Company(hero(), orc(), BeginCombat((Band("orc"),)))
    assert answers(table, "combat")["Play the foes"]["foes_only"]
    table.when(PlayRound(foes_only=True))
    assert list(answers(table, "combat")) == ["Move on"]


def test_no_roll_is_offered_while_it_waits_for_an_answer_about_hope():
    stage = TravelStage((Leg(12, "easy"),), "winter", rolls="players")
    table = Company(hero(invoke="ask"), stage, Roll("ada", "travel", dice=(10,)))
    assert (table.waiting("roll"), answers(table, "roll")) == (["ada"], {})


def test_a_secret_stage_names_who_shares_it():
    table, route = Company(hero()), (Leg(1, "easy"),)
    table.refuses(TravelStage(route, "summer", secret=True, shared_with=("zed",)), "not_found")
    table.when(TravelStage(route, "summer", to="ben", secret=True, shared_with=("ana",)))
    assert table.audience == ["ana", "gm"]
