from fractions import Fraction
from itertools import product

import pytest

from harness.one_ring_2e import GAME, Company, hero
from harness.ring_odds import FEAT, chance_of, chances, exact
from rollbook_events.one_ring_2e.fellowship import NameFocus
from rollbook_events.one_ring_2e.rolls import Roll, Rolled, Support
from rollbook_events.one_ring_2e.sheet import Effect


def passing(*roll):
    return chance_of(exact(*roll), lambda _, fell: fell != "failure")


@pytest.mark.parametrize("rank", [0, 2, 6])
@pytest.mark.parametrize("weary", [False, True])
@pytest.mark.parametrize("shadow", [0, 4, 5], ids=["hopeful", "on the brink", "miserable"])
@pytest.mark.parametrize(
    ("how", "feat"),
    [({}, FEAT), ({"favoured": True}, FEAT.highest(2)), ({"ill_favoured": True}, FEAT.lowest(2))],
)
def test_the_odds_with_and_without_help_are_those_that_icepool_finds(
    rank, weary, shadow, how, feat
):
    ada = hero(skills={"lore": rank}, fatigue=25 * weary, current_hope=5, shadow=shadow)
    table = Company(ada, hero("bo", skills={"lore": 1}), NameFocus("bo", "ada"))
    ours = chances(table.preview(Roll("ada", "lore", **how), by="ana"))
    plain = exact(rank, 17, feat, weary, shadow >= 5)
    for outcome in ("failure", "success", "great", "extraordinary"):
        assert ours[outcome] == chance_of(plain, lambda _, fell, wanted=outcome: fell == wanted)
    assert ours["passes"] == ours["without_hope"] == 1 - ours["failure"]
    assert ours["with_hope"] == passing(rank + 1, 17, feat, weary, shadow >= 4)
    assert ours["with_support"] == passing(rank + 2, 17, feat, weary, shadow >= 5)
    assert ours["with_both"] == passing(rank + 3, 17, feat, weary, shadow >= 4)


def test_the_rules_give_those_odds_over_every_fall_of_the_dice():
    table = Company(hero(skills={"lore": 2}, current_hope=5, shadow=5))
    falls = product(range(1, 13), range(1, 7), range(1, 7))
    played = [table.when(Roll("ada", "lore", 11), dice=dice).one(Rolled) for dice in falls]
    for outcome, ways in exact(2, 11, miserable=True).marginals[1].items():
        assert [each.outcome for each in played].count(outcome) == ways
    assert GAME.chance(table.game, played[0]) == passing(2, 11, FEAT, False, True)


def test_only_the_help_that_there_is_has_odds_and_an_offer_comes_first():
    helpers = [hero(each, skills={"lore": 1}) for each in ("bo", "cy")]
    table = Company(hero(current_hope=0), *helpers, NameFocus("bo", "ada"), Support("cy", "ada"))
    labels = [each.label for each in table.preview(Roll("ada", "lore")).chances[4:]]
    assert labels == ["Without Hope", "With Cy's support"]
    assert "with_support" not in chances(table.preview(Roll("ada", "awe")))


def test_a_magical_success_is_certain():
    table = Company(hero(effects=[Effect("lore", extra_dice=1, magical=True)], shadow=14))
    ours = chances(table.preview(Roll("ada", "lore", magical=True)))
    assert (ours["passes"], ours["great"]) == (1, Fraction(1, 6))
