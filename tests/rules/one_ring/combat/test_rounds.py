import pytest

from harness.one_ring import ARMED, CLUB, SLING, Company, hero, orc
from rollbook_events.one_ring.combat import (
    AdjustFoe,
    Attack,
    BeginCombat,
    CombatTask,
    EndCombat,
    Engage,
    FoeAttack,
    PlayRound,
    Reinforce,
    TakeStance,
)
from rollbook_events.one_ring.combat_events import CombatEnded, FoeRolled, HeroEscaped
from rollbook_events.one_ring.rolls import MoveOn, Rolled
from rollbook_events.ring.combat import Band

MISS = [1, 1, 1]


def company(count=3, **sheet):
    return Company(*(hero(name, **ARMED | sheet) for name in ("ada", "bo", "cy", "di")[:count]))


def stances(table):
    return [each["stance"] for each in table.company()["combat"]["heroes"]]


def turns(table):
    order = []
    while table.company()["combat"]["round"] == 1:
        order.append(table.up())
        table.when(MoveOn())
    return order


@pytest.mark.parametrize("opening", ["defending", "attacking"])
def test_the_side_with_the_initiative_acts_first_and_heroes_by_stance(opening):
    table = company(4).fight(opening=opening, ada="rearward", bo="Defensiva", di="vanguardia")
    heroes = [["di"], ["cy"], ["bo"], ["ada"]]
    assert turns(table) == ([*heroes, ["orc"]] if opening == "defending" else [["orc"], *heroes])


def test_acting_out_of_turn_takes_the_game_masters_word():
    table = company().fight(bo="forward")
    assert "but of Bo" in table.refuses(Attack("ada"), by="ana")
    table.refuses(FoeAttack("orc"))
    table.when(Attack("ada", overrule=True), dice=MISS)
    table.when(Attack("bo"), by="ben", dice=MISS)
    assert table.up() == ["cy"]


def test_a_stance_is_kept_and_changes_only_at_the_start_of_a_round():
    table = company(2).fight(bo="defensive")
    table.when(TakeStance("ada", "forward"), by="ana")
    table.when(Attack("ada"), dice=MISS)
    table.when(TakeStance("bo", "open"), by="ben")
    assert stances(table) == ["forward", "defensive"]
    turns(table)
    assert stances(table) == ["forward", "open"]


@pytest.mark.parametrize(
    ("heroes", "foes", "allowed"), [(3, 6, True), (3, 7, False), (2, 1, False)]
)
def test_rearward_needs_two_close_companions_and_few_enough_enemies(heroes, foes, allowed):
    table = company(heroes).fight(count=foes)
    (table.when if allowed else table.refuses)(TakeStance("ada", "rearward"))


def test_a_hero_who_can_no_longer_stay_back_is_brought_forward():
    table = company().fight(ada="rearward")
    table.refuses(TakeStance("bo", "rearward"))
    table.adjust("bo", endurance=-20)
    turns(table)
    assert stances(table)[0] == "defensive"


def test_rearward_uses_and_suffers_only_ranged_attacks():
    table = company().fight(orc(weapons=(CLUB, SLING)), ada="rearward")
    table.refuses(Attack("ada", weapon="sword", overrule=True))
    table.refuses(FoeAttack("orc", "ada", "club", overrule=True))
    assert table.when(Attack("ada", overrule=True), dice=[1, 1]).one(Rolled).skill == "bow"
    shot = table.when(FoeAttack("orc", "ada", overrule=True), dice=[1, 1]).one(FoeRolled)
    assert (shot.skill, shot.tn) == ("sling", 12 + 3 + 2)


def test_up_to_three_heroes_engage_one_foe():
    table = company(4).fight()
    assert table.foe()["engaged"] == ["ada", "bo", "cy"]
    assert "three" in table.refuses(Attack("di"))
    table.refuses(Engage("orc", ("ada", "bo", "cy", "di")))
    table.when(Engage("orc", ("ada", "bo", "di")))
    table.when(Attack("di"), dice=MISS)


def test_up_to_three_foes_engage_one_hero():
    table = company(1).fight(count=4, opening="attacking")
    table.when(FoeAttack("orc-3"), dice=MISS)
    assert "three" in table.refuses(FoeAttack("orc-4"))
    table.refuses(Engage("orc-4", ("ada",)))


def test_a_spent_hero_can_only_flee():
    table = company(1, skills={"athletics": 0}).fight()
    table.adjust(hope=-10)
    assert "flee" in table.refuses(Attack("ada"))
    table.refuses(CombatTask("ada", "rally"))
    assert table.when(PlayRound(), dice=[12]).one(HeroEscaped)


def test_a_round_is_played_out_for_everyone_or_for_the_foes():
    table = company(2).fight(opening="attacking")
    assert table.when(PlayRound(foes_only=True), dice=MISS).one(FoeRolled)
    assert table.up() == ["ada", "bo"]
    assert len(table.when(PlayRound(), dice=MISS * 2).all(Rolled)) == 2
    assert table.company()["combat"]["round"] == 2


def test_playing_a_round_is_harmless_with_no_fight_to_play():
    table = company(1)
    assert table.when(PlayRound()) == []
    table.fight().when(AdjustFoe("orc", "It flees", leaves=True))
    assert table.when(PlayRound()) == []


def test_a_decided_fight_waits_for_its_end_or_for_more_foes():
    table = company(1).fight()
    table.when(AdjustFoe("orc", "A rockfall", endurance=-30))
    assert (table.up(), table.waiting("combat")) == ([], [None])
    table.refuses(Attack("ada"))
    table.refuses(BeginCombat((Band("orc"),)))
    table.when(Reinforce((Band("orc"),)))
    assert table.up() == ["ada"]
    assert table.when(EndCombat()).one(CombatEnded).victor is None
