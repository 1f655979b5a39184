"""Formulas that name a sheet's numbers, and that are given advantage or a modifier."""

import pytest

from rollbook_events import Rejection
from rollbook_rules.table.dice import TableDice
from rollbook_rules.table.formula import read_formula

SHEET = {"str": 16, "cool": -1, "prowl": 2, "hunt": 0, "spot": 45, "hit-points": 7, "vision": 3}


@pytest.mark.parametrize(
    ("text", "notation", "faces", "total"),
    [
        ("1d20+(@str-10)/2", "1d20+(16-10)/2", [11], 14),
        ("2d6 + @Cool to defy", "2d6-1", [4, 4], 7),
        ("2d6-@cool", "2d6--1", [4, 4], 9),
        ("d6+@hit-points-1", "1d6+7-1", [1], 7),
        ("d6[fire]+@visión[sight]", "1d6+3", [1], 4),
        ("(@prowl)d6kh", "2d6kh", [2, 5], 5),
        ("(@prowl+1)d6>=@vision", "3d6>=3", [2, 5, 3], 2),
        ("(@hunt)d6kh", "2d6kl", [2, 5], 2),
        ("(@cool)d6!+1", "(0)d6+1", [], 1),
        ("(@prowl)d10kh@vision", "(2)d10kh3", [2, 5], 7),
        ("d100 <= @spot", "1d100<=45", [45], 1),
        ("d100<=(@spot/2)", "1d100<=22", [23], 0),
        ("d100<=@cool", "1d100<=0", [1], 0),
        ("-@cool+4dF<0*-2", "-(-1)+4dF<0*-2", [1, 1, 2, 3], -3),
        ("2d@str", "2d16", [16, 1], 17),
        ("2d6r1!>=6cs6 (fire)", "2d6r1cs6!>=6", [6, 2, 3], 1),
    ],
)
def test_a_name_stands_for_its_number(text, notation, faces, total):
    formula, dice = read_formula(text, SHEET), TableDice(faces)
    assert (formula.notation, formula.roll(dice)[1]) == (notation, total)
    dice.check_used_up()
    assert read_formula(notation).roll(TableDice(faces))[1] == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20+@dex-1", "no '@dex'; choose from @str, @cool, "),
        ("2d6@cool", "not a formula"),
        ("@str", "not a formula"),
        ("(1d4)d6", "not a formula"),
        ("d100<=(@spot)5", "not a formula"),
        ("1d6/@hunt", "divide by what may be zero"),
        ("(1/@hunt)d6", "divide by what may be zero"),
        ("(@spot*@spot*@spot*@spot*@spot)d6kh", "may roll 100 dice"),
        ("1d@hunt", "2 to 1000 sides"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(text, cause):
    with pytest.raises(Rejection, match=cause):
        read_formula(text, SHEET)


@pytest.mark.parametrize(
    ("text", "advantage", "disadvantage", "plus_two"),
    [
        ("1d20+5", "2d20kh+5", "2d20kl+5", "1d20+5+2"),
        ("2d6*2", "3d6kh2*2", "3d6kl2*2", "2d6*2+2"),
        ("2d20kh", "3d20kh", "1d20kh", "2d20kh+2"),
        ("@spot-d100", "45-2d100kl", "45-2d100kh", "45-1d100+2"),
        ("d100<=@spot", "2d100kl<=45", "2d100kh<=45", "1d100<=47"),
        ("d20>=15", "2d20kh>=15", "2d20kl>=15", "1d20>=13"),
        ("5d10>=8", "6d10kh5>=8", "6d10kl5>=8", "7d10>=8"),
        ("(@prowl)d6kh", "3d6kh", "1d6kh", "4d6kh"),
        ("(@prowl-1)d6kh", "2d6kh", "2d6kl", "3d6kh"),
        ("(@hunt)d6kh", "1d6kl", "3d6kl", "2d6kh"),
        ("1d6!", "2d6dl!", "2d6dh!", "1d6!+2"),
    ],
)
def test_advantage_and_a_modifier_suit_the_kind_of_roll(text, advantage, disadvantage, plus_two):
    assert read_formula(text, SHEET, edge="advantage").notation == advantage
    assert read_formula(text, SHEET, edge="disadvantage").notation == disadvantage
    assert read_formula(text, SHEET, modifier=2).notation == plus_two


def test_advantage_cannot_take_a_formula_past_its_limit():
    with pytest.raises(Rejection, match="may roll 100 dice"):
        read_formula("100d6", edge="advantage")
