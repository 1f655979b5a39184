import pytest

from harness.one_ring import Company, hero
from rollbook_events.one_ring.encounter import BeginEncounter, EndEncounter, Introduce
from rollbook_events.one_ring.journey import BeginJourney, EndJourney
from rollbook_events.one_ring.rolls import Choose, GiveBonusDie, Prepare, Roll, Rolled


@pytest.fixture
def table():
    return Company(hero("ada", skills={"lore": 2}), hero("bo", invoke="ask"), BeginJourney())


@pytest.mark.parametrize(
    ("dice", "earned"), [([5, 4, 4], 0), ([6, 4, 4], 1), ([4, 6, 4], 2), ([2, 6, 6], 3)]
)
def test_a_preliminary_roll_earns_dice_by_its_outcome_and_is_made_once(table, dice, earned):
    table.when(Prepare("ada"), by="ana", dice=dice)
    assert table["ada"]["bonus_dice"] == earned
    table.refuses(Prepare("ada"))


def test_a_roll_takes_at_most_one_bonus_die(table):
    table.when(Prepare("ada"), dice=[4, 6, 4])
    table.refuses(Roll("ada", "song", bonus_dice=2))
    for _ in range(2):
        assert table.when(Roll("ada", "song", bonus_dice=1), dice=[3, 4]).one(Rolled).total == 7
    table.refuses(Roll("ada", "song", bonus_dice=1))


def test_a_bonus_die_may_be_given_to_a_companion(table):
    table.when(Prepare("ada"), dice=[6, 4, 4])
    table.when(GiveBonusDie("ada", "bo"), by="ana")
    assert (table["ada"]["bonus_dice"], table["bo"]["bonus_dice"]) == (0, 1)
    table.refuses(GiveBonusDie("ada", "bo"))


def test_bonus_dice_serve_only_their_venture_and_lapse_with_it(table):
    table.when(Prepare("ada"), dice=[6, 4, 4])
    table.when(BeginEncounter("A ferryman"))
    table.refuses(Introduce("ada", "awe", bonus_dice=1))
    assert table.when(Prepare("ada"), dice=[1]).one(Rolled).skill == "insight"
    table.when(EndEncounter())
    assert table["ada"]["bonus_dice"] == 1
    table.given(EndJourney(), BeginJourney())
    assert table["ada"]["bonus_dice"] == 0


def test_an_offer_on_a_preliminary_roll_lapses_with_the_venture(table):
    table.when(Prepare("bo", modifier=2), dice=[10])
    assert table.waiting("hope") == ["bo"]
    table.when(EndJourney())
    table.refuses(Choose("bo", True))
    table.refuses(Prepare("ada"))
