"""The odds of formulas, against icepool and against the dice themselves."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d, d4, d6, d8, d10, d20, d100

from rollbook_events import Rejection
from rollbook_projections.table.formula_odds import odds_of
from rollbook_projections.table.formula_preview import preview_formula
from rollbook_projections.table.words import Words
from rollbook_rules.table.dice import TableDice
from rollbook_rules.table.formula import read_formula

EXACT = {
    "1d20+(@str-10)/2": lambda: d20 + 3,
    "100d6": lambda: 100 @ d6,
    "10d100": lambda: 10 @ d100,
    "4d6dl": lambda: d6.highest(4, 3),
    "2d20kl-1d4": lambda: d20.lowest(2) - d4,
    "20d20kh10": lambda: d20.highest(20, 10),
    "5d8dldh": lambda: d8.middle(5, 3),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "2d66": lambda: 2 @ (10 * d6 + d6),
    "5d10>=8": lambda: 5 @ d10.map(lambda face: int(face >= 8)),
    "4d6r<3kh3": lambda: d6.reroll([1, 2], depth="inf").highest(4, 3),
    "2d6ro<3": lambda: 2 @ d6.reroll([1, 2], depth=1),
    "3d6min2max5": lambda: 3 @ d6.clip(2, 5),
    "(1d8-5)*1d4/1d3": lambda: (d8 - 5) * d4 // d(3),
    "(@none)d6kh": lambda: d6.lowest(2),
    "(@none)d6+2": lambda: Die([2]),
}
EXPLODING = {
    "3d6!": lambda: 3 @ d6.explode(depth=14),
    "2d10!>=9": lambda: 2 @ d10.explode([9, 10], depth=14),
    "5d10>=8!": lambda: (
        5
        @ d10.map(lambda face: 100 * (face >= 8) + (face == 10) * 1)
        .explode([101], depth=11)
        .map(lambda total: total // 100)
    ),
    "4d6!kh3": lambda: d6.explode_to_pool(4, depth=3).highest(3).sum(),
}


def chances(formula):
    return odds_of(read_formula(formula, {"str": 16, "none": 0})).chances()


@pytest.mark.parametrize("formula", EXACT)
def test_odds_are_icepools_to_the_last_digit(formula):
    die = EXACT[formula]()
    assert chances(formula) == dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize("formula", EXPLODING)
def test_exploding_dice_are_followed_to_one_in_a_billion(formula):
    die, ours = EXPLODING[formula](), chances(formula)
    assert sum(ours.values()) == 1
    assert all(abs(ours.get(t, 0) - die.probability(t)) < 1e-8 for t in {*ours, *die.outcomes()})


def test_the_chance_to_reach_a_number_with_an_exploding_die_is_a_plain_fraction():
    assert odds_of(read_formula("1d6!")).between(9, None) == Fraction(1, 9)


@pytest.mark.parametrize("text", ["2d4r1!kh2", "2d4ro4!dl", "2d4!<2kl2>=2", "2dF!dh", "1d4ro<5"])
def test_odds_are_those_of_rolling_every_run_of_faces(text):
    formula, found, runs = read_formula(text), Counter(), [[]]
    sides = formula.pools[0].sides
    while runs:
        dice = TableDice(faces := runs.pop())
        _, total = formula.roll(dice)
        if len(dice.faces) == len(faces):
            found[total] += Fraction(1, sides ** len(faces))
        elif len(faces) < 8:
            runs += [[*faces, face] for face in range(1, sides + 1)]
    ours, unexplored = chances(text), 1 - sum(found.values())
    assert unexplored < 0.01
    assert all(0 <= ours.get(total, 0) - found[total] <= unexplored for total in {*ours, *found})


@pytest.mark.parametrize("formula", ["100d1000", "60d1000kh30", "1d1000*1d1000", "30d1000!dl"])
def test_odds_that_cost_too_much_are_refused_and_a_preview_says_so(formula):
    with pytest.raises(Rejection, match="too many outcomes"):
        chances(formula)
    assert "too many outcomes" in preview_formula(read_formula(formula), Words("en")).text


def test_a_preview_gives_the_chance_of_each_named_outcome():
    outcomes = [("Strong hit", 10), ("Miss", None), ("Weak hit", 7)]
    preview = preview_formula(read_formula("2d6+@cool", {"cool": -1}), Words("en"), outcomes)
    assert preview.text == "2d6-1: 1 to 11, 6 on average."
    assert [(each.label, each.exact) for each in preview.chances] == [
        ("Miss", "7/12"),
        ("Weak hit", "1/3"),
        ("Strong hit", "1/12"),
    ]


@pytest.mark.parametrize(
    ("formula", "text", "first", "last"),
    [
        ("2d6", "2d6: de 2 a 12, con una media de 7.", "2", "12"),
        ("d20+5", "1d20+5: de 6 a 25, con una media de 15,5.", "de 6 a 7", "de 24 a 25"),
        ("d6!", "1d6!: 1 o más, con una media de 4,2.", "de 1 a 2", "17 o más"),
        ("2d6>=7", "2d6>=7: siempre 0.", "0", "0"),
    ],
)
def test_a_preview_shares_the_totals_out_among_a_few_ranges(formula, text, first, last):
    preview = preview_formula(read_formula(formula), Words("es"))
    assert (preview.text, preview.chances[0].label, preview.chances[-1].label) == (
        text,
        first,
        last,
    )
    assert sum(Fraction(each.exact) for each in preview.chances) == 1
