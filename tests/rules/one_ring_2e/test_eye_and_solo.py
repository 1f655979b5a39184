import pytest

from harness.one_ring_2e import EYE, RUNE, Company, hero
from harness.one_ring_2e_combat import Fight
from harness.one_ring_2e_journey import PASS, Travellers, stage
from rollbook_events.one_ring_2e.eye import AdjustEye, Revelation
from rollbook_events.one_ring_2e.gear import Weapon
from rollbook_events.one_ring_2e.rolls import Roll
from rollbook_events.one_ring_2e.solo import (
    AskTellingTable,
    FortuneTurned,
    Milestone,
    TellingRolled,
)

WATCHED, SOLO = {"house_rules": {"eye": True}}, {"house_rules": {"solo": True}}


def eye(table, fact="awareness"):
    return table.company()["eye"][fact]


@pytest.mark.parametrize(
    ("sheet", "awareness"),
    [
        ({"culture": "Hobbit of the Shire", "valour": 3}, 0),
        ({"culture": "Dwarves of Durin's Folk"}, 1),
        ({"culture": "Elfa de Lindon"}, 2),
        ({"culture": "Dúnedain", "valour": 4}, 3),
        ({"weapons": (Weapon("sword", magical=True),)}, 2),
    ],
)
def test_eye_awareness_starts_by_the_peoples_and_the_fame_of_the_company(sheet, awareness):
    assert eye(Company(hero(**sheet), hero("bo"), **WATCHED)) == awareness


def test_it_rises_with_eyes_shadow_and_magic_and_only_game_masters_see_it():
    table = Company(hero(), **WATCHED)
    table.when(Roll("ada", "lore"), dice=[EYE])
    table.adjust(shadow=2)
    table.when(AdjustEye(3))
    assert table.audience == ["gm"]
    assert (eye(table), table.company(by="ana")["eye"]) == (6, None)


def test_it_does_not_rise_in_a_combat():
    table = Fight(**WATCHED)
    table.when(Roll("ada", "lore"), dice=[EYE])
    table.adjust(shadow=2)
    assert eye(table) == 0


def test_the_threshold_follows_the_land_and_the_hunt():
    table = Travellers(**WATCHED)
    assert eye(table, "threshold") == 16
    table.when(stage(3, region="dark"), dice=PASS)
    assert eye(table, "threshold") == 14
    table.when(AdjustEye(region="border", hunt=("protected", "renowned")))
    assert eye(table, "threshold") == 20


def test_reaching_the_threshold_calls_for_a_revelation_which_resets_it():
    table = Company(hero(culture="Elf"), AdjustEye(13), **WATCHED)
    assert table.cards("revelation") == []
    table.when(Roll("ada", "lore"), dice=[EYE])
    assert (len(table.cards("revelation")), table.cards("revelation", by="ana")) == (1, [])
    table.when(Revelation())
    assert (eye(table), table.cards("revelation")) == (2, [])


@pytest.mark.parametrize("command", [AdjustEye(1), AskTellingTable(), Milestone("ada", 1)])
def test_these_need_their_house_rule(command):
    Company(hero()).refuses(command)


@pytest.mark.parametrize(
    ("likelihood", "least"),
    [("certain", 1), ("likely", 4), ("middling", 6), ("doubtful", 8), ("unthinkable", 10)],
)
def test_the_telling_table_says_yes_from_its_number(likelihood, least):
    table, ask = Company(hero(), **SOLO), AskTellingTable(likelihood)
    told = [table.when(ask, by="ana", dice=[feat]).one(TellingRolled) for feat in range(1, 13)]
    assert [each.feat for each in told if each.yes] == [*range(least, 11), RUNE]
    assert [each.feat for each in told if each.twist] == [EYE, RUNE]


@pytest.mark.parametrize(
    ("dice", "ill"), [([RUNE, 1], [False]), ([EYE, 1], [True]), ([EYE, 5], []), ([1, 1], [])]
)
def test_a_rune_on_a_success_or_an_eye_on_a_failure_turns_fortune(dice, ill):
    events = Company(hero(skills={"awe": 1}), **SOLO).when(Roll("ada", "awe", 5), dice=dice)
    assert [each.ill for each in events.all(FortuneTurned)] == ill


def test_a_lone_hero_is_inspired_on_a_journey():
    table, hopeful = Company(hero(), **SOLO), Roll("ada", "travel", hope=True)
    assert table.preview(hopeful).facts["success_dice"] == 1
    table.when(stage(3, rolls="players"))
    assert table.preview(hopeful).facts["success_dice"] == 2


def test_a_milestone_is_worth_one_point_or_two():
    table = Company(hero(), **SOLO)
    table.refuses(Milestone("ada", 2, 1), by="ana")
    table.when(Milestone("ada", 1, 1), by="ana")
    assert (table.score("skill_points"), table.score("adventure_points")) == (1, 1)
