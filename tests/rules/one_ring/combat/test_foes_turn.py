"""One command plays all the foes, however often a hero's answer holds them up."""

import pytest

from harness.one_ring import ARMED, Company, hero, orc
from rollbook_events.one_ring.combat import FoeAttack, PlayRound
from rollbook_events.one_ring.combat_events import FoesHeldUp
from rollbook_events.one_ring.rolls import Choose
from rollbook_events.table.commands import CloseScene, OpenScene, Undo
from rollbook_rules.table.automatic import upcoming

PLAY_THE_FOES = PlayRound(foes_only=True, carry_on=True)
HEROES = ("ada", "bo", "cy")


@pytest.fixture
def table():
    """Three orcs who act first, and who hit with all but an Eye. No blow of theirs pierces."""
    sheet = ARMED | {"knockback": "ask", "endurance": 90}
    table = Company(*(hero(name, **sheet) for name in HEROES))
    return table.fight(orc(effects=[{"applies_to": "attack", "modifier": 20}]), 3, "attacking")


def answer(table):
    [asked] = table.waiting("knockback")
    table.when(Choose(asked, False))
    return table.wait()


def test_the_foes_go_on_after_each_answer_and_nobody_is_answered_for(table):
    assert table.when(PLAY_THE_FOES).one(FoesHeldUp).foes == ["orc-2", "orc-3"]
    assert table.wait() == []
    for _ in range(2):
        [played] = answer(table)
        assert (type(played), played.actor, played.automatic) == (PlayRound, "gm", "declared")
    assert (answer(table), table.up()) == ([], list(HEROES))
    assert table.state(table.replayed()) == table.state()


def test_after_an_undo_the_foes_are_the_game_masters_to_play(table):
    table.when(PLAY_THE_FOES)
    answer(table)
    table.when(Undo("By hand"))
    assert table.wait() == []
    table.when(FoeAttack("orc-2"), dice=[9, 5, 5])
    assert answer(table) == []


def test_what_was_played_in_secret_does_not_go_on_in_the_open(table):
    assert table.when(PLAY_THE_FOES, secret=True).all(FoesHeldUp) == []


@pytest.mark.parametrize("is_closed", [False, True])
def test_the_foes_go_on_in_their_scene_or_not_at_all(table, is_closed):
    table.given(OpenScene("cellar", "The cellar", members=("ana", "ben", "cleo")))
    table.when(PLAY_THE_FOES, scene="cellar")
    if is_closed:
        table.given(CloseScene(scene="cellar"))
    assert [each.scene for each in answer(table)] == ([] if is_closed else ["cellar"])


def test_nothing_follows_the_answer_that_fells_the_last_hero():
    table = Company(hero("ada", **ARMED | {"knockback": "ask", "endurance": 1}))
    table.fight(orc(effects=[{"applies_to": "attack", "modifier": 20}]), 3, "attacking")
    assert table.when(PLAY_THE_FOES).one(FoesHeldUp)
    table.when(Choose("ada", False))
    assert upcoming(table.campaign) == []
