from harness.one_ring_2e_combat import Fight, orc, warrior
from rollbook_events.one_ring_2e.combat import Choose, MoveOn, PlayRound, SetOrders
from rollbook_events.one_ring_2e.sheet import Effect
from rollbook_rules.table.automatic import upcoming


def test_the_foes_do_not_carry_on_after_the_answer_that_fells_the_last_hero():
    sure = orc(effects=(Effect(applies_to="attack", modifier=50),))
    fight = Fight(warrior(endurance=3), foe=sure, count=3, asks=True)
    fight.given(SetOrders("ada", protection="never"), MoveOn())
    fight.when(PlayRound(foes_only=True, carry_on=True))
    fight.when(Choose("ada", False), by="ana")
    assert (fight.score("endurance"), upcoming(fight.campaign)) == (0, [])
