import pytest

from harness.one_ring import ARMED, Company, hero, orc
from rollbook_events.one_ring.combat import (
    Attack,
    CombatTask,
    Engage,
    FoeAttack,
    PlayRound,
    Protect,
    Reinforce,
)
from rollbook_events.one_ring.combat_events import FoeRolled, HeroEscaped, Hit
from rollbook_events.one_ring.rolls import MoveOn, Rolled
from rollbook_events.ring.combat import Band

FAIL, PASS, GREAT, BEST = [5, 4, 4], [6, 4, 4], [4, 6, 4], [2, 6, 6]
SKILLS = {"awe": 2, "song": 2, "athletics": 2}


def company(**sheet):
    return Company(*(hero(name, **ARMED, skills=SKILLS, **sheet) for name in ("ada", "bo", "cy")))


def next_round(table):
    this = table.company()["combat"]["round"]
    while table.company()["combat"]["round"] == this:
        table.when(MoveOn())


@pytest.mark.parametrize("task", ["intimidate", "rally", "prepare_shot"])
def test_a_task_belongs_to_its_stance(task):
    table = Company(hero()).fight(ada="defensive")
    assert "stance" in table.refuses(CombatTask("ada", task))


@pytest.mark.parametrize(
    ("dice", "valour", "lost"),
    [(FAIL, 5, 0), (PASS, 5, 2), (GREAT, 5, 3), (BEST, 3, 4), (BEST, 5, 5)],
)
def test_intimidation_costs_the_enemy_hate(dice, valour, lost):
    table = company(valour=valour).fight(ada="forward")
    table.refuses(CombatTask("ada", "intimidate", "song"))
    table.when(CombatTask("ada", "intimidate"), by="ana", dice=dice)
    assert (table.foe()["hate"]["current"], table.up()) == (5 - lost, ["bo", "cy"])


@pytest.mark.parametrize(("foe", "hate"), [(None, [3, 4]), ("chief", [5, 2])])
def test_intimidation_is_against_the_strongest_and_is_shared_unless_aimed(foe, hate):
    table = company().fight(ada="forward")
    table.given(orc("chief", attribute_level=7), Reinforce((Band("chief"),)))
    assert table.when(CombatTask("ada", "intimidate", foe=foe), dice=[7, 6, 4]).one(Rolled).tn == 17
    assert [table.foe(each)["hate"]["current"] for each in ("orc", "chief")] == hate


@pytest.mark.parametrize(
    ("dice", "heart", "regained"),
    [(FAIL, 6, 0), (PASS, 6, 2), (GREAT, 6, 3), (BEST, 3, 4), (BEST, 6, 6)],
)
def test_a_rally_gives_back_only_what_was_lost_in_this_fight(dice, heart, regained):
    table = company(attributes={"body": 5, "heart": heart, "wits": 3})
    table.adjust("cy", endurance=-8)
    table.fight()
    table.adjust("bo", endurance=-10)
    table.adjust("cy", endurance=-1)
    table.when(CombatTask("ada", "rally"), dice=dice)
    assert (table.endurance("bo"), table.endurance("cy")) == (10 + regained, 11 + bool(regained))


def test_a_protector_spends_hope_takes_one_attack_and_keeps_their_own():
    table = company().fight(opening="attacking", ada="defensive")
    table.when(Protect("ada", "bo"), by="ana")
    rolled = table.when(FoeAttack("orc", "bo"), dice=[9, 4, 4]).one(FoeRolled)
    assert (rolled.hero, rolled.tn, table.hope(), table.endurance()) == ("ada", 17, 9, 15)
    assert (
        table.when(FoeAttack("orc", "bo", overrule=True), dice=[1, 1, 1]).one(FoeRolled).hero
        == "bo"
    )
    table.when(MoveOn())
    assert table.up() == ["ada"]


def test_only_the_defensive_protect_and_only_the_forward_or_open():
    table = company().fight(ada="defensive", bo="defensive")
    table.refuses(Protect("cy", "ada"))
    table.refuses(Protect("ada", "bo"))
    table.adjust(hope=-10)
    table.refuses(Protect("ada", "cy"))


@pytest.mark.parametrize("protected", [True, False])
def test_an_unconscious_hero_who_is_attacked_dies_unless_protected(protected):
    table = company().fight(opening="attacking", ada="defensive")
    table.adjust("bo", endurance=-20)
    table.given(*[Protect("ada", "bo")] * protected)
    table.when(FoeAttack("orc", "bo"), dice=[1, 1, 1] * protected)
    assert (table.conditions("bo") == ["dead"]) != protected


def test_foes_left_to_themselves_spare_the_unconscious():
    table = Company(hero()).fight(opening="attacking")
    table.adjust(endurance=-20)
    table.when(PlayRound(), dice=[])
    assert "dead" not in table.conditions()


@pytest.mark.parametrize(("rounds", "injury"), [(1, 14), (2, None)])
def test_after_preparing_a_hit_in_the_next_round_counts_as_a_called_shot(rounds, injury):
    table = company().fight(ada="rearward")
    table.given(MoveOn(), CombatTask("ada", "prepare_shot"))
    for _ in range(rounds):
        next_round(table)
    table.when(MoveOn())
    assert table.when(Attack("ada", modifier=5), dice=[7, 4]).one(Hit).injury == injury


def test_a_rearward_hero_escapes_freely():
    table = company().fight(ada="rearward")
    table.when(MoveOn())
    assert table.when(CombatTask("ada", "escape"), dice=[]).one(HeroEscaped)
    table.refuses(Attack("ada", overrule=True))


@pytest.mark.parametrize(
    ("foes", "dice", "escapes"),
    [(1, FAIL, False), (1, PASS, True), (2, PASS, False), (2, GREAT, True)],
)
def test_escape_is_against_those_engaged_and_harder_from_several(foes, dice, escapes):
    table = Company(hero(skills=SKILLS)).fight(count=2)
    table.given(orc("chief", attribute_level=9), Reinforce((Band("chief"),)))
    table.given(*[Engage("orc-2")] * (foes == 1))
    assert bool(table.when(CombatTask("ada", "huir"), dice=dice).all(HeroEscaped)) == escapes
