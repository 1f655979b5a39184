import pytest

from harness.one_ring import ARMED, Company, hero
from rollbook_events.one_ring.growth import AdventuringPhase, AwardMark, FellowshipPhase
from rollbook_events.one_ring.rolls import CallRoll, Choose, InvokeTrait, Roll, RuleOnTrait

FAILURE, SUCCESS, GREAT = [1, 1], [10, 4], [10, 6]


def company(**settings):
    skills = {"travel": 1, "stealth": 1, "song": 1}
    return Company(hero(**ARMED, skills=skills, traits=("Montañés",)), **settings)


@pytest.mark.parametrize(
    ("marks", "dice", "trait", "earned"),
    [
        (0, FAILURE, False, False),
        (0, SUCCESS, False, True),
        (1, SUCCESS, False, False),
        (1, GREAT, False, True),
        (1, SUCCESS, True, True),
        (1, FAILURE, True, False),
        (2, GREAT, False, False),
        (2, SUCCESS, True, False),
        (2, GREAT, True, True),
        (3, GREAT, True, False),
    ],
)
def test_each_mark_of_a_group_asks_more_than_the_last(marks, dice, trait, earned):
    table = company()
    table.given(*[AwardMark("ada", "stealth")] * marks)
    table.when(Roll("ada", "travel"), dice=dice)
    if trait:
        (table.when if earned else table.refuses)(InvokeTrait("ada", "montanes", "advancement"))
    assert table["ada"]["advancement"] == table["ada"]["marks"]["movement"] == marks + earned


def test_one_roll_earns_one_mark():
    table = company()
    table.when(Roll("ada", "travel"), dice=GREAT)
    table.refuses(InvokeTrait("ada", "Montañés", "advancement"))


def test_groups_are_marked_apart_and_only_common_skills_count():
    table = company()
    for skill in ("travel", "song", "valour", "bow"):
        table.when(Roll("ada", skill), dice=SUCCESS)
    assert table["ada"]["advancement"] == 2


def test_a_success_bought_with_hope_earns_its_mark():
    table = Company(hero(invoke="ask"))
    table.when(Roll("ada", "song"), dice=[9])
    table.when(Choose("ada", True))
    assert table["ada"]["advancement"] == 1


def test_the_fellowship_phase_clears_the_marks_and_gives_none():
    table = company()
    table.given(*[AwardMark("ada", "travel")] * 3)
    table.refuses(AwardMark("ada", "travel"))
    table.when(FellowshipPhase("Home"))
    table.when(Roll("ada", "travel"), dice=SUCCESS)
    assert table["ada"]["advancement"] == 3
    table.when(AdventuringPhase())
    table.when(Roll("ada", "travel"), dice=SUCCESS)
    assert table["ada"]["advancement"] == 4


def test_a_house_rule_leaves_the_marks_to_the_game_master():
    table = company(house_rules={"automatic_marks": False})
    table.when(Roll("ada", "travel"), dice=GREAT)
    assert table["ada"]["advancement"] == 0


@pytest.mark.parametrize("allowed", [True, False])
def test_a_trait_passes_an_owed_roll_only_with_consent(allowed):
    table = company()
    table.when(CallRoll(test="corruption"))
    table.when(InvokeTrait("ada", "Montañés"), by="ana")
    assert (table.waiting("roll"), table.waiting("trait")) == (["ada"], [None])
    table.refuses(RuleOnTrait("ada", True), "forbidden", by="ana")
    table.when(RuleOnTrait("ada", allowed))
    assert table.waiting("roll") == ([] if allowed else ["ada"])
    assert (table["ada"]["shadow"], table.waiting("trait")) == (0, [])


def test_a_trait_gives_a_roll_but_only_a_trait_on_the_sheet():
    table = company()
    table.refuses(InvokeTrait("ada", "Sailor", "roll", "travel"), "invalid")
    table.when(InvokeTrait("ada", "Montañés", "roll", "travel"))
    assert table.waiting("roll") == ["ada"]
