import pytest

from harness.one_ring_2e import RUNE
from harness.one_ring_2e_combat import BOW, CLUB, Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Attack,
    Choose,
    CombatTask,
    FoeAttack,
    MoveOn,
    PlayRound,
    Warn,
)
from rollbook_events.one_ring_2e.combat_events import FoeRolled, SurpriseSettled, TurnTaken
from rollbook_events.one_ring_2e.gear import Shield
from rollbook_events.one_ring_2e.rolls import Roll

ARCHER = orc(weapons=(CLUB, BOW))
MISS = [1, 1, 1]


def test_whoever_fails_awareness_loses_the_volley_and_the_first_round():
    heroes = warrior("ada", "bow", "sword"), warrior("bo", "bow", "sword")
    fight = Fight(*heroes, opening={"opening": "ambushed"})
    fight.when(Roll("ada", "awareness"), dice=[1])
    assert fight.when(Roll("bo", "awareness"), dice=[RUNE]).one(SurpriseSettled).surprised == (
        "ada",
    )
    assert fight.up() == ["bo"]
    assert fight.when(MoveOn()).one(TurnTaken) == TurnTaken("ada", "surprised")
    assert fight.up() == ["bo"]
    fight.next_round()
    assert fight.up() == ["ada", "bo"]


def test_an_icon_warns_a_companion_and_with_too_few_the_player_chooses():
    fight = Fight(
        warrior(skills={"hunting": 1}),
        warrior("bo"),
        warrior("cy"),
        opening={"opening": "ambushed", "skill": "hunting"},
    )
    fight.when(Roll("ada", "hunting"), dice=[RUNE, 6])
    fight.when(Roll("bo", "hunting"), dice=[1])
    fight.when(Roll("cy", "hunting"), dice=[1])
    assert fight.when(Warn("ada", "cy"), by="ana").one(SurpriseSettled).surprised == ("bo",)


@pytest.mark.parametrize(("second", "foes_up"), [(RUNE, []), (1, ["orc"])])
def test_an_ambush_that_all_pass_costs_the_enemy_its_volley_and_first_round(second, foes_up):
    fight = Fight(warrior(), warrior("bo"), foe=ARCHER, opening={"opening": "ambushing"})
    fight.when(Roll("ada", "stealth"), dice=[RUNE])
    fight.when(Roll("bo", "stealth"), dice=[second])
    shots = fight.when(PlayRound(foes_only=True)).all(FoeRolled)
    assert [each.foe for each in shots] == foes_up
    fight.when(MoveOn())
    assert (fight.up(), fight.combat["round"]) == (foes_up or ["ada", "bo"], 1 if foes_up else 2)


def test_the_heroes_shoot_first_and_a_shield_counts_double():
    ada = warrior("ada", "spear", shield=Shield(kind="buckler"))
    fight = Fight(ada, foe=ARCHER, opening={"volleys": 1})
    assert fight.refuses(FoeAttack("orc")) == "it is not the turn of Orc, but of Ada"
    assert "tasks belong to the rounds" in fight.refuses(CombatTask("ada", "rally"))
    fight.when(Attack("ada"), dice=MISS)
    assert "ranged weapon" in fight.refuses(FoeAttack("orc", weapon="club"))
    assert fight.when(FoeAttack("orc"), dice=MISS).one(FoeRolled).tn == 17
    fight.when(MoveOn())
    assert fight.tn_for(FoeAttack("orc")) == 16


def test_the_surprised_do_not_see_a_volley_coming():
    ada = warrior(shield=Shield(kind="buckler"))
    fight = Fight(ada, foe=ARCHER, opening={"opening": "ambushed"})
    fight.when(Roll("ada", "awareness"), dice=[1])
    assert fight.tn_for(FoeAttack("orc")) == 16


def test_only_bows_reach_in_the_earlier_volleys():
    fight = Fight(warrior("ada", "bow"), warrior("bo", "spear"), opening={"volleys": 2})
    assert fight.up() == ["ada"]
    fight.when(MoveOn())
    assert (fight.combat["volley"], fight.up()) == (2, ["ada", "bo"])
    fight.when(PlayRound())
    assert fight.combat["round"] == 1


def test_volleys_that_an_answer_holds_up_go_on_by_themselves_into_the_first_round():
    sure = orc(weapons=(BOW,), effects=({"applies_to": "attack", "modifier": 50},))
    fight = Fight(warrior(endurance=90), foe=sure, count=2, opening={"volleys": 1}, asks=True)
    fight.when(PlayRound(foes_only=True, carry_on=True))
    while fight.combat["step"] == "volleys":
        [owed] = [each for each in fight.company()["pending"] if each["default"]]
        fight.when(owed["default"], by="ana")
        fight.wait()
    assert fight.combat["round"] == 1
    assert fight.score("endurance") <= 84
    assert "no offer" in fight.refuses(Choose("ada", True))
