import pytest

from harness.one_ring_2e_combat import BOW, CLUB, Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Attack,
    CombatTask,
    Engage,
    FoeAttack,
    MoveOn,
    PlayRound,
    Reinforce,
    TakeStance,
)
from rollbook_events.one_ring_2e.combat_events import FoeRolled, StanceTaken
from rollbook_events.ring.combat import Band

MISS = [1, 1, 1]


def company(size, *weapons):
    return [warrior(id, *weapons) for id in ["ada", "bo", "cy", "di", "ed", "fa", "gil"][:size]]


@pytest.mark.parametrize(
    ("stance", "foes", "own", "against"),
    [("forward", 1, 3, 3), ("open", 1, 2, 2), ("defensive", 1, 1, 1), ("defensive", 3, 0, 1)],
)
def test_a_stance_gives_and_takes_dice(stance, foes, own, against):
    fight = Fight(count=foes, stances={"ada": stance})
    assert fight.dice_for(Attack("ada")) == own
    assert fight.dice_for(FoeAttack(fight.combat["foes"][0]["id"])) == against


def test_heroes_act_by_stance_and_then_foes_by_the_stances_of_their_targets():
    heroes = [warrior(id, "sword", "bow", endurance=90) for id in ("ada", "bo", "cy")]
    fight = Fight(*heroes, count=2, stances={"ada": "rearward", "bo": "defensive", "cy": "forward"})
    fight.given(orc("archer", weapons=(BOW,)), Reinforce((Band("archer"),)))
    fight.given(Engage("orc-1", ("bo",)), Engage("orc-2", ("cy",)))
    assert fight.refuses(Attack("ada")) == "it is not the turn of Ada, but of Cy"
    for hero in ("cy", "bo", "ada"):
        assert fight.up() == [hero]
        fight.when(CombatTask(hero, "pass"))
    attacks = [each for each in fight.when(PlayRound()).all(FoeRolled) if each.hero]
    assert [each.foe for each in attacks] == ["orc-2", "orc-1", "archer"]


def test_once_someone_has_acted_a_stance_is_for_the_next_round():
    fight = Fight(*company(2))
    fight.when(Attack("ada"), dice=MISS)
    assert fight.when(TakeStance("bo", "forward")).one(StanceTaken).later
    assert fight.dice_for(Attack("bo")) == 2
    fight.next_round()
    assert fight.dice_for(Attack("bo")) == 3


def test_each_rearward_hero_needs_two_in_close_combat_and_few_enough_foes():
    fight = Fight(*company(5, "bow"), stances={"ada": "rearward"})
    assert "needs 2 companions" in fight.refuses(TakeStance("bo", "rearward"))
    Fight(*company(6, "bow"), stances={"ada": "rearward", "bo": "rearward"})
    fight = Fight(*company(3, "bow"), count=6, stances={"ada": "rearward"})
    fight.when(Reinforce((Band("orc"),)))
    fight.next_round()
    assert fight.combat["heroes"][0]["stance"] == "defensive"


def test_rearward_makes_and_suffers_only_ranged_attacks():
    fight = Fight(
        *company(3, "sword", "bow"), foe=orc(weapons=(CLUB, BOW)), stances={"ada": "rearward"}
    )
    assert "does not reach" in fight.refuses(Attack("ada", weapon="sword", overrule=True))
    assert "no use in close combat" in fight.refuses(Attack("bo", weapon="bow"))
    assert "is rearward" in fight.refuses(FoeAttack("orc", "ada", "club", overrule=True))
    assert (
        fight.when(FoeAttack("orc", "ada", overrule=True), dice=MISS).one(FoeRolled).skill == "bow"
    )


def test_heroes_who_are_not_outnumbered_choose_their_foes_the_free_ones_first():
    fight = Fight(*company(3), count=2)
    fight.when(Attack("ada", "orc-2"), dice=MISS)
    assert fight.refuses(Attack("bo", "orc-2")) == "Bo must first face Orc 1"
    fight.when(Attack("bo"), dice=MISS)
    fight.when(Attack("cy", "orc-2"), dice=MISS)
    assert [each["engaged"] for each in fight.combat["foes"]] == [["bo"], ["ada", "cy"]]


@pytest.mark.parametrize(("large", "facing"), [(False, 3), (True, 2)])
def test_foes_who_outnumber_the_heroes_close_at_once_as_far_as_there_is_room(large, facing):
    fight = Fight(*company(2), foe=orc(large=large), count=8)
    assert [len(each["engaged"]) for each in fight.combat["heroes"]] == [facing, facing]


@pytest.mark.parametrize(("large", "room"), [(False, 3), (True, 6)])
def test_a_foe_has_room_for_three_heroes_or_six_if_it_is_large(large, room):
    heroes = company(room + 1)
    fight = Fight(*heroes, foe=orc(large=large))
    fight.when(Engage("orc", tuple(each.hero for each in heroes[:room])))
    assert "no more than" in fight.refuses(Attack(heroes[-1].hero))


def test_a_foe_that_is_held_back_shoots_or_waits():
    fight = Fight(warrior(endurance=90), foe=orc(weapons=(CLUB, BOW)), count=2)
    fight.given(
        orc("brute"), Reinforce((Band("brute"),)), Engage("orc-2"), Engage("brute"), MoveOn()
    )
    attacks = [each for each in fight.when(PlayRound()).all(FoeRolled) if each.hero]
    assert [(each.foe, each.skill) for each in attacks] == [("orc-1", "club"), ("orc-2", "bow")]


def test_the_skirmish_stance_of_solo_play():
    assert Fight().refuses(TakeStance("ada", "skirmish")) == "only in solo play"
    ada = warrior("ada", "sword", "bow", skills={"scan": 1})
    fight = Fight(ada, stances={"ada": "skirmish"}, house_rules={"solo": True})
    assert "does not reach" in fight.refuses(Attack("ada", weapon="sword"))
    deeds = Attack("ada"), FoeAttack("orc"), CombatTask("ada", "escape")
    assert list(map(fight.dice_for, deeds)) == [1, 1, 2]
    fight.when(CombatTask("ada", "gain_ground"), dice=[10, 6])
    assert fight.dice_for(Attack("ada")) == 3
