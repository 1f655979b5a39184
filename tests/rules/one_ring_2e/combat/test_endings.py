from harness.one_ring_2e_combat import Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import (
    Choose,
    EndCombat,
    FoeAttack,
    MoveOn,
    PlayRound,
    SetOrders,
)
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.one_ring_2e.sheet import Effect
from rollbook_rules.table.automatic import upcoming


def test_the_foes_do_not_carry_on_after_the_answer_that_fells_the_last_hero():
    sure = orc(effects=(Effect(applies_to="attack", modifier=50),))
    fight = Fight(warrior(endurance=3), foe=sure, count=3, asks=True)
    fight.given(SetOrders("ada", protection="never"), MoveOn())
    fight.when(PlayRound(foes_only=True, carry_on=True))
    fight.when(Choose("ada", False), by="ana")
    assert (fight.score("endurance"), upcoming(fight.campaign)) == (0, [])


def test_a_blow_that_has_hit_lands_though_the_combat_is_ended():
    fight = Fight(asks=True)
    fight.to_foes()
    fight.when(FoeAttack("orc"), dice=[10, 5, 5])
    assert (fight.score("endurance"), len(fight.cards("knockback"))) == (25, 1)
    assert not fight.games.form(
        fight.campaign, "gm", {"type": "one_ring_2e.end_combat"}, "en"
    ).closed
    assert fight.when(EndCombat()).one(Rolled)
    assert (fight.score("endurance"), fight.game.pending, fight.game.combat) == (20, [], None)
