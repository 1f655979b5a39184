import pytest

from harness.one_ring_2e import RUNE
from harness.one_ring_2e_combat import Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Attack,
    CombatTask,
    Complicate,
    FoeAttack,
    Protect,
    Reinforce,
)
from rollbook_events.one_ring_2e.combat_events import FoeRolled, FoesIntimidated
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.ring.combat import Band

SKILLS = dict.fromkeys(("awe", "enhearten", "athletics", "scan", "battle"), 2)
WITH_ICONS = [[RUNE, 1, 1], [RUNE, 6, 1], [RUNE, 6, 6]]
MISS = [1, 1, 1]


def trio(**how):
    heroes = (warrior(id, "sword", "bow", skills=SKILLS) for id in ("ada", "bo", "cy"))
    return Fight(*heroes, **how)


@pytest.mark.parametrize("icons", [0, 1, 2])
def test_intimidation_wearies_foes_by_their_might_for_one_attack(icons):
    fight = trio(stances={"ada": "forward"})
    fight.given(
        orc("chief", might=2), orc("troll", might=4), Reinforce((Band("chief"), Band("troll")))
    )
    events = fight.when(CombatTask("ada", "intimidate"), dice=WITH_ICONS[icons])
    assert events.one(FoesIntimidated).foes == ("orc", "chief", "troll")[: 1 + icons]
    strike = FoeAttack("orc", "bo", overrule=True)
    assert [fight.when(strike, dice=MISS).one(FoeRolled).weary for _ in "12"] == [True, False]


def test_a_task_needs_its_stance():
    assert trio().refuses(CombatTask("ada", "intimidate")) == "that task needs this stance: forward"


@pytest.mark.parametrize(("icons", "dice"), [(0, [4, 2, 1]), (1, [4, 3, 1]), (2, [4, 3, 2])])
def test_a_rally_gives_a_die_in_the_next_round_only(icons, dice):
    fight = trio(stances={"ada": "forward", "cy": "defensive"})

    def pools():
        return [fight.dice_for(Attack(hero)) for hero in ("ada", "bo", "cy")]

    fight.when(CombatTask("ada", "pass"))
    fight.when(CombatTask("bo", "rally"), dice=WITH_ICONS[icons])
    assert "only one hero a round" in fight.refuses(CombatTask("cy", "rally", overrule=True))
    assert pools() == [3, 2, 1]
    fight.next_round()
    assert pools() == dice
    fight.next_round()
    assert pools() == [3, 2, 1]


@pytest.mark.parametrize(
    ("rules", "skill"), [({}, "athletics"), ({"task_skills": {"protect": ["battle"]}}, "battle")]
)
def test_protection_takes_dice_from_the_next_attack_on_a_companion(rules, skill):
    fight = trio(stances={"ada": "defensive", "cy": "rearward"}, house_rules=rules)
    fight.when(CombatTask("bo", "pass"))
    assert "not in close combat" in fight.refuses(Protect("ada", "cy"))
    assert fight.when(Protect("ada", "bo"), dice=WITH_ICONS[1]).one(Rolled).skill == skill
    fight.when(FoeAttack("orc", "bo", overrule=True), dice=[1])
    assert fight.dice_for(FoeAttack("orc", "bo")) == 2


def test_a_prepared_shot_gains_dice_once():
    fight = trio(stances={"ada": "rearward"})
    fight.when(CombatTask("ada", "prepare_shot", overrule=True), dice=WITH_ICONS[2])
    fight.next_round()
    fight.when(Attack("ada", overrule=True), dice=[1] * 6)
    assert fight.dice_for(Attack("ada")) == 2


@pytest.mark.parametrize(("icons", "later"), [(0, 0), (1, 2)])
def test_battle_cancels_a_complication_for_an_attack_or_with_an_icon_for_the_fight(icons, later):
    fight = trio()
    assert "no complication" in fight.refuses(CombatTask("ada", "overcome"))
    fight.when(Complicate("Darkness", -2))
    fight.when(CombatTask("ada", "overcome"), dice=WITH_ICONS[icons])
    assert fight.badges("bo") == ["Open", "Darkness −2d"]
    fight.when(Attack("ada", overrule=True), dice=MISS)
    assert fight.dice_for(Attack("ada")) == later
    fight.when(Complicate("darkness", 0))
    assert fight.dice_for(Attack("bo")) == 2


@pytest.mark.parametrize(("icons", "later"), [(0, 2), (1, 3)])
def test_battle_gains_an_advantage_likewise(icons, later):
    fight = trio()
    fight.when(CombatTask("ada", "gain_advantage"), dice=WITH_ICONS[icons])
    fight.when(Attack("ada", overrule=True), dice=[*MISS, 1])
    assert fight.dice_for(Attack("ada")) == later


@pytest.mark.parametrize(("dice", "is_out"), [([RUNE, 6], True), ([9, 6], False)])
def test_escape_is_free_from_rearward_and_a_harmless_attack_from_defensive(dice, is_out):
    fight = trio(stances={"bo": "defensive", "cy": "rearward"})
    assert "escapes from" in fight.refuses(CombatTask("ada", "escape"))
    fight.when(CombatTask("ada", "pass"))
    fight.when(CombatTask("bo", "escape"), dice=dice)
    fight.when(CombatTask("cy", "escape"))
    assert [each["out"] for each in fight.combat["heroes"]] == [False, is_out, True]
    assert fight.foe()["endurance"]["current"] == 30
