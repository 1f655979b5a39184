from rollbook_lantern import GAME
from rollbook_lantern.vocabulary import Delve, Delved, Enter, GoHome

from rollbook.testing import Table, check_answers, play_at_random


def test_a_pick_adds_to_each_find():
    table = Table(GAME)
    table.given(Enter("pip", "Pip", player="ana", pick=2))
    events = table.when(Delve("pip"), by="ana", dice=[4])
    assert events.one(Delved).carried == 6
    assert table.told(events) == ["Pip rolls 4 and now carries 6 coins."]


def test_nobody_goes_home_twice():
    table = Table(GAME)
    table.given(Enter("pip", "Pip"))
    assert table.refuses(GoHome("pip")) == "Pip is already at home"


def test_random_play():
    seen = play_at_random(GAME, seed=1, steps=300, check=check_answers)
    assert seen["lantern.went_home"] > 0
