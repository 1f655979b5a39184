import pytest

from harness.freeform_table import move
from rollbook_events.freeform.characters import Adjust, CreateCharacter
from rollbook_events.freeform.rolls import CallRoll, Roll, Rolled
from rollbook_events.freeform.templates import LoadTemplate
from rollbook_events.table.turns import SetDeadline


def from_template(table, template, **stats):
    table.given(
        LoadTemplate(template), CreateCharacter("pip", "Pip", "cleo", template, stats=stats)
    )


def test_a_saved_roll_takes_the_sheets_numbers(table):
    rolled = table.roll(11, roll="Melee attack", by="ana")
    assert (rolled.formula, rolled.total, rolled.passed) == ("1d20+5", 16, None)


def test_a_formula_takes_a_counter_as_it_stands(table):
    table.given(Adjust("mara", "hp", -3))
    assert table.roll(2, formula="1d6+@hp").total == 9


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1d8[Cold]+(@str-10)/2+1d4 [fire]", "2d8kh[Cold]+3+1d4[fire]+1"),
        ("(1d8+2)[axe]*2-@hp[wounds]", "(2d8kh+2)[axe]*2-10[wounds]+1"),
        ("1d8+2+@hp: Élan, at dusk", "2d8kh+13 Élan, at dusk"),
        ("d8[#1] # Sword +1", "2d8kh[#1]+1 # Sword +1"),
        ("(1+1[gone])d8kh[Prowl]", "4d8kh[Prowl]"),
    ],
)
def test_labels_are_told_with_the_roll(table, typed, told):
    events = table.when(Roll("mara", formula=typed, edge="advantage", modifier=1))
    assert events.one(Rolled).formula == told


@pytest.mark.parametrize(("edge", "total"), [("advantage", 21), ("disadvantage", 7)])
def test_advantage_and_a_modifier(table, edge, total):
    assert table.roll(3, 17, roll="attack", edge=edge, modifier=-1).total == total


@pytest.mark.parametrize(
    ("dice", "outcome", "passed"),
    [([2, 3], "Miss", False), ([3, 3], "Weak hit", True), ([4, 5], "Strong hit", True)],
)
def test_outcomes_go_by_the_total(table, dice, outcome, passed):
    from_template(table, "moves", nerve=1)
    rolled = table.roll(*dice, who="pip", roll="nerve")
    assert (rolled.outcome, rolled.passed) == (outcome, passed)


@pytest.mark.parametrize(
    ("face", "outcome"), [(12, "Great success"), (13, "Success"), (60, "Success"), (61, "Failure")]
)
def test_an_outcome_may_begin_at_a_number_of_the_sheet(table, face, outcome):
    from_template(table, "percentile", search=60)
    assert table.roll(face, who="pip", roll="search").outcome == outcome


def test_where_low_is_good_advantage_and_a_bonus_lower_the_total(table):
    from_template(table, "percentile")
    assert table.roll(80, 30, who="pip", roll="search", edge="advantage", modifier=10).total == 20


def test_a_stat_may_be_a_number_of_dice(table):
    from_template(table, "pool", prowl=3)
    assert table.roll(2, 6, 1, who="pip", roll="prowl").outcome == "Clean success"


@pytest.mark.parametrize(
    "fields", [{}, {"roll": "atack"}, {"formula": "d6+@luck"}, {"roll": "str", "formula": "d6"}]
)
def test_what_cannot_be_rolled_is_refused(table, fields):
    table.refuses(Roll("mara", **fields), "invalid")


def test_a_hidden_sheet_rolls_in_secret_unless_it_rolls_openly(table):
    table.roll(5, who="ogre", roll="attack")
    assert table.audience == ["gm"]
    table.roll(5, who="ogre", roll="attack", openly=True)
    assert table.audience is None


def test_a_call_sets_the_target_and_its_advantage_meets_the_rollers_disadvantage(table):
    table.given(CallRoll("Stealth", edge="advantage", target=12))
    rolled = table.roll(11, roll="stealth", by="ana", edge="disadvantage", target=2)
    assert (rolled.target, rolled.passed) == (12, False)
    assert [each.character for each in table.game.pending] == ["tobin"]


def test_a_call_passes_over_whoever_has_no_such_roll(table):
    from_template(table, "moves")
    table.given(CallRoll("2d6+@nerve"))
    assert [each.character for each in table.game.pending] == ["pip"]
    table.refuses(CallRoll("nerve", ("mara",)), "invalid")


def test_a_blind_call_is_played_by_the_deadline_and_its_player_learns_nothing(table):
    table.given(SetDeadline(60), CallRoll("perception", ("mara",), blind=True))
    assert [each.roll for each in table.wait(60)] == ["perception"]
    assert (table.audience, table.game.pending) == ([], [])


def test_a_call_for_a_roll_that_the_sheet_has_lost_holds_up_no_other(table):
    table.given(CallRoll("lore"), move("edit_sheet", character="tobin", rolls={}), move("settle"))
    assert [each.character for each in table.game.pending] == ["tobin"]
    table.given(move("settle", waive=True))
    assert table.game.pending == []
