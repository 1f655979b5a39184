"""Grips, weapon groups, range, and what a called shot does."""

import pytest
from msgspec.structs import replace

from harness.one_ring import ARMED, BOW, CLUB, EYE, SWORD, Company, hero, orc
from rollbook_events.one_ring.combat import Attack, BeginCombat, FoeAttack
from rollbook_events.one_ring.combat_events import FoeRolled, Hit
from rollbook_events.one_ring.growth import Advance, FellowshipPhase
from rollbook_events.one_ring.heroes import Carry
from rollbook_events.one_ring.rolls import ChoiceOffered, MoveOn, Roll, Rolled
from rollbook_events.one_ring.sheet import Grip, WeaponSkill
from rollbook_events.ring.combat import Band

AXE = replace(SWORD, id="axe", two_handed=Grip(damage=7, injury=20))
MISS, SIX = [1, 1, 1], [9, 6, 1]


@pytest.mark.parametrize(
    ("sheet", "hands", "damage", "number"),
    [
        ({}, None, 5, 14),
        ({}, 2, 7, 12),
        ({"shield": None}, None, 7, 12),
        ({"weapons": (replace(SWORD, needs_two_hands=True),)}, None, 5, 12),
    ],
)
def test_two_hands_have_their_own_numbers_and_mean_no_shield(sheet, hands, damage, number):
    table = Company(hero(**ARMED | {"weapons": (AXE,)} | sheet)).fight()
    assert table.when(Attack("ada", hands=hands), dice=[9, 2, 2]).one(Hit).damage == damage
    assert table.when(FoeAttack("orc"), dice=MISS).one(FoeRolled).tn == number


def test_a_weapon_is_held_only_as_it_can_be_and_only_if_carried():
    table = Company(hero(**ARMED), Carry("ada", "bow", leave=True)).fight()
    table.refuses(Attack("ada", hands=2))
    assert table.refuses(Attack("ada", weapon="bow")) == "Ada is not carrying bow"


def test_one_skill_serves_a_group_of_weapons():
    weapons = (replace(SWORD, rank=0, group="blades"), replace(BOW, rank=0))
    sheet = {"weapons": weapons, "weapon_skills": (WeaponSkill("blades", 1),), "experience": 4}
    table = Company(hero(**sheet, favoured_skills=("blades",), invoke="ask"))
    table.given(FellowshipPhase("Home"), Advance("ada", "blades"))
    assert table.when(Roll("ada", "sword"), dice=[5, 1, 1]).one(ChoiceOffered).points == 7
    assert table.when(Roll("ada", "bow")).one(Rolled).faces == ()


def test_the_damage_bonus_at_range_is_not_that_of_close_combat():
    table = Company(hero(weapons=(BOW,), ranged_damage_bonus=9), orc(), BeginCombat((Band("orc"),)))
    volley = table.when(Attack("ada", modifier=9), dice=[9, 6]).one(Hit)
    table.when(MoveOn())
    assert (volley.damage, table.when(Attack("ada"), dice=[9, 6]).one(Hit).damage) == (13, 9)


def striking(effect):
    return Company(hero(weapons=(replace(SWORD, called_effect=effect),))).fight()


def struck(effect, dice=SIX, **sheet):
    foe = orc(weapons=(replace(CLUB, called_effect=effect),))
    table = Company(hero(**ARMED | sheet), hero("bo")).fight(foe, opening="attacking")
    return table, table.told(table.when(FoeAttack("orc", "ada", called_shot=True), dice=dice))


def test_the_disarmed_spend_one_turn_on_their_weapon():
    table = striking("disarm")
    told = table.told(table.when(Attack("ada", called_shot=True), dice=SIX))
    assert told[-3:] == [
        "Orc is disarmed.",
        "Orc spends the turn recovering its weapon.",
        "Round 2.",
    ]
    table, told = struck("disarm")
    assert (told[-1], table.up()) == ("Ada spends the turn recovering their weapon.", ["bo"])
    table.given(MoveOn(), MoveOn())
    assert table.up() == ["ada", "bo"]


def test_a_broken_shield_adds_nothing():
    table = striking("break_shield")
    table.when(Attack("ada", called_shot=True), dice=SIX)
    assert table.preview(Attack("ada")).facts["tn"] == 12
    table, _ = struck("romper el escudo")
    assert table.preview(FoeAttack("orc", "ada")).facts["tn"] == 12
    assert table["ada"]["sheet"]["shield"]["broken"]


def test_poison_counts_as_a_wound_and_one_blow_as_no_more_than_one():
    table = striking("poison")
    table.when(Attack("ada", called_shot=True), dice=SIX)
    assert table.foe()["out"]
    table, _ = struck("poison", dice=[10, 6, 1], endurance=40)
    table.when(Roll("ada", "protection"), dice=[1, 1])
    assert table.conditions() == ["poisoned", "wounded"]


def test_free_text_that_reads_like_an_effect_is_still_only_text():
    table = Company(hero(weapons=(replace(SWORD, called_shot="disarm"),))).fight()
    table.when(Attack("ada", called_shot=True), dice=SIX)
    assert table.up() == ["orc"]


@pytest.mark.parametrize("invites", [True, False])
def test_by_a_house_rule_a_miss_with_the_eye_invites_one_called_shot(invites):
    table = Company(hero(**ARMED), house_rules={"eye_invites_called_shot": invites}).fight()
    table.when(Attack("ada"), dice=[EYE, 1, 1])
    attacks = [table.when(FoeAttack("orc", overrule=True), dice=MISS) for _ in range(2)]
    assert [each.one(FoeRolled).called for each in attacks] == [invites, False]
