"""Deadlines, declared actions, undo, secrets and blind rolls, as they meet a combat."""

from harness.one_ring_2e import GAME
from harness.one_ring_2e_combat import Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import Attack, FoeAttack, MoveOn, PlayRound, SetOrders
from rollbook_events.one_ring_2e.combat_events import FoeRolled, FoeSpared, Hit
from rollbook_events.one_ring_2e.sheet import Effect
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_events.table.turns import Declare, SetDeadline
from rollbook_rules import DAY

SURE = (Effect(applies_to="attack", modifier=50, extra_dice=6),)
WITH_AN_ICON = [9, 6, 5]


def own(verb, **fields):
    return {"type": f"{GAME.rulebook.game}.{verb}", **fields}


def sturdy(id):
    return warrior(id, endurance=900, effects=SURE, armour={"protection": 12})


def test_with_standing_orders_a_round_needs_one_visit_each():
    foe = orc(endurance=900, might=2, armour=12, effects=SURE)
    fight = Fight(sturdy("ada"), sturdy("bo"), foe=foe, stances={"ada": "forward"}, asks=True)
    for hero, player in (("bo", "ben"), ("ada", "ana")):
        fight.when(SetOrders(hero, "pierce", "at_need", "always"), by=player)
    for round in range(1, 7):
        fight.when(Declare("bo", own("attack", hero="bo", hope=True), ask=True), by="ben")
        fight.when(Attack("ada"), by="ana")
        assert [each.actor for each in fight.wait()] == ["ben"]
        fight.when(PlayRound(foes_only=True))
        assert fight.combat["round"] == round + 1


def test_a_deadline_spends_icons_the_usual_way_and_stands_firm_but_never_plays_a_foe():
    fight = Fight(asks=True)
    fight.given(SetDeadline(DAY))
    fight.when(Attack("ada"), dice=[8, 6, 5])
    [spent] = fight.wait(DAY)
    assert (spent.on, fight.wait(DAY), fight.up()) == (("heavy_blow",), [], ["orc"])
    fight.when(FoeAttack("orc"), dice=[7, 4, 4])
    assert [each.accept for each in fight.wait(DAY)] == [False]
    assert [type(each) for each in fight.wait(DAY)] == [Attack]


def test_a_foe_of_might_two_goes_on_after_an_answer():
    fight = Fight(sturdy("ada"), foe=orc(might=2, effects=SURE), asks=True)
    fight.given(SetOrders("ada", protection="never"), MoveOn())
    assert len(fight.when(PlayRound(foes_only=True, carry_on=True)).all(FoeRolled)) == 1
    fight.when(own("choose", hero="ada", accept=False), by="ana")
    assert [type(each) for each in fight.wait()] == [PlayRound]
    fight.when(own("choose", hero="ada", accept=False), by="ana")
    assert (fight.wait(), fight.combat["round"]) == ([], 2)


def test_an_action_that_the_stance_forbids_cannot_be_declared():
    fight = Fight(warrior(), warrior("bo"))
    protect = Declare("ada", own("protect", hero="ada", companion="bo"))
    assert "needs this stance" in fight.refuses(protect, by="ana")


def test_an_undo_brings_the_offer_back():
    fight = Fight(asks=True)
    fight.when(Attack("ada"), dice=WITH_AN_ICON)
    offered = fight.labels("icons")
    fight.given(own("special_damage", hero="ada"), Undo(reason="slip"))
    assert (fight.labels("icons"), fight.foe()["endurance"]["current"]) == (offered, 30)
    assert fight.state(fight.replayed()) == fight.state()


def test_settling_answers_every_offer_and_may_spare_a_foe():
    fight = Fight(asks=True)
    fight.when(Attack("ada"), dice=WITH_AN_ICON)
    assert fight.when(own("settle", waive=True)).all(FoeSpared)
    fight.when(FoeAttack("orc"), dice=[7, 4, 4])
    fight.when(own("settle", accept=True))
    assert fight.score("endurance") == 22


def test_a_blind_attack_lands_only_when_the_game_master_says():
    fight = Fight()
    assert not fight.when(Attack("ada", blind=True), by="ana", dice=[8, 4, 4]).all(Hit)
    assert (fight.reply, fight.up()) == ([], [])
    assert fight.when(own("rule_on_blind_roll", hero="ada")).one(Hit).damage == 4


def test_a_blind_attack_spends_its_icons_without_telling_its_player():
    fight = Fight(asks=True)
    fight.when(Attack("ada", blind=True), by="ana", dice=[8, 6, 5])
    assert fight.when(own("rule_on_blind_roll", hero="ada")).one(Hit).damage == 9
    assert fight.cards("icons", by="ana") == []


def test_a_fight_in_a_limited_scene_is_unknown_outside_it():
    fight = Fight(warrior(), warrior("bo"), asks=True)
    fight.given(own("end_combat"), OpenScene("cave", "Cave", members=("ana",)))
    foes = [{"adversary": "orc"}]
    fight.when(own("begin_combat", foes=foes, heroes=["ada"], volleys=0), scene="cave")
    fight.when(MoveOn())
    fight.when(Attack("ada"), by="ana", dice=WITH_AN_ICON)
    assert fight.audience == ["ana"]
    assert fight.cards("icons", by="ana")
    outside = fight.company(by="ben")
    assert (outside["combat"], outside["pending"]) == (None, [])
    assert fight.refuses(Attack("bo"), by="ben") == "there is no combat"
