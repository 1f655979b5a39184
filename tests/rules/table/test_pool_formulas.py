"""Counted successes, rerolls, thresholds for exploding, and labels on terms."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d4

from harness.logs import WrittenLog, audited
from rollbook_events.table.commands import RollDice
from rollbook_projections.table.chronicle import roll_in
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.dice import TableDice
from rollbook_rules.table.notation import mentions_dice, parse

ROLLS = [
    ("5d10>=8", [8, 7, 10, 1, 9], 3),
    ("5d10>8", [8, 7, 10, 1, 9], 2),
    ("5d10≥8", [8, 7, 10, 1, 9], 3),
    ("5d10 CS >= 8 to hit", [8, 7, 10, 1, 9], 3),
    ("1d100<=45", [45], 1),
    ("d% < 45", [45], 0),
    ("2d6cs6", [6, 3], 1),
    ("2d6=3", [6, 3], 1),
    ("2d6>=7", [6, 6], 0),
    ("2d6>=4+1", [4, 3], 2),
    ("3d6>=4kl2", [6, 5, 1], 1),
    ("4dF>0", [1, 2, 3, 3], 2),
    ("3d10!>=9", [9, 8, 2, 10, 4], 33),
    ("3d10!>=9>=8", [9, 8, 2, 10, 4], 3),
    ("1d6>=4!", [6, 3], 1),
    ("2d6! >= 4", [6, 4, 5], 3),
    ("4d6r1", [1, 4, 5, 6, 1, 3], 18),
    ("4d6 r1dl", [1, 4, 5, 6, 1, 3], 15),
    ("4d6kl1r1", [1, 4, 5, 6, 3], 3),
    ("2d8r<3", [2, 3, 1, 8], 11),
    ("2d6ro<2", [1, 5, 1], 6),
    ("1d6ro<7", [6, 2], 2),
    ("2d6r1!", [6, 1, 6, 1, 2], 15),
    ("1d6ro6!", [6, 6, 2], 8),
    ("d6r1+d4", [1, 2, 4], 6),
    ("2d6[fire]+1d4[cold]", [3, 4, 2], 9),
    ("(d8 [frío] + 3[str])[all] x2 to the troll", [5], 16),
    ("d8[#+1 sword]+d4[room #2] # and 2d6", [5, 2], 7),
    ("d6[a]-d6[b]", [5, 2], 3),
    ("/r 1d20+1", [7], 8),
    (" /ROLL 2 d6", [1, 2], 3),
    ("2xdF", [3], 2),
    ("\uff12\uff44\uff16\uff1e\uff1d\uff14", [4, 3], 1),
]


@pytest.mark.parametrize(("formula", "dice", "total"), ROLLS)
def test_a_pool_is_read_as_people_type_it(table, formula, dice, total):
    assert table.when(RollDice(formula), dice=dice)[0].total == total
    assert mentions_dice(formula)


def test_a_name_is_not_taken_for_dice():
    assert not mentions_dice("Steadfast")


def test_a_log_of_such_rolls_is_sound():
    log = WrittenLog()
    log.play("campaign.create", name="Pools", game="one_ring")
    for formula, dice, _ in ROLLS:
        log.play("dice.roll", formula=formula)
        log.play("dice.roll", formula=formula, dice=dice)
    log.play("dice.rotate")
    assert audited(log.entries).verdict == "sound"


@pytest.mark.parametrize(
    ("formula", "dice", "english", "spanish"),
    [
        (
            "/r 3d10>7",
            [8, 7, 10],
            "rolls 3d10>7 (3d10, counting the dice that show 8 or more): [8, (7), 10] = 2.",
            "tira 3d10>7 (3d10, contando los dados que sacan 8 o más): [8, (7), 10] = 2.",
        ),
        (
            "d6ro<3 + d4r1!>=3",
            [2, 1, 1, 3, 2],
            "(1d6, rerolling any 2 or less once; 1d4, rerolling any 1 every time, "
            "adding a die for each 3 or more): [(2), 1, (1), 3, 2] = 6.",
            "(1d6, repitiendo una vez cada 2 o menos; 1d4, repitiendo siempre cada 1, "
            "añadiendo un dado por cada 3 o más): [(2), 1, (1), 3, 2] = 6.",
        ),
    ],
)
def test_the_sentence_says_how_the_formula_was_read(table, formula, dice, english, spanish):
    events = table.when(RollDice(formula), dice=dice)
    assert table.told(events)[0].endswith(english)
    assert table.told(events, "es")[0].endswith(spanish)


def test_rerolled_and_failing_dice_are_drawn_as_dropped(table):
    [rolled] = table.when(RollDice("2d10r1>=8"), dice=[1, 7, 9])
    shown = roll_in(table.system, table.games.words(Roster.of(table.campaign), None), rolled)
    dice = [(die.value or die.face, die.void) for die in shown.dice]
    assert (dice, shown.total) == ([(1, True), (7, True), (9, False)], 1)


@pytest.mark.parametrize("formula", ["1d6r<7", "1d6!>=1", "dFr<2"])
def test_a_roll_that_could_never_end_is_refused(table, formula):
    assert "could never end" in table.refuses(RollDice(formula), "invalid")


def test_rerolls_count_towards_the_limit_on_dice(table):
    for formula in ("d20r<20", "d1000!>1", "90d6ro1", "51d6ro<7", "45d6r<6!"):
        table.refuses(RollDice(formula), "too_large")
    table.given(RollDice("d6r<6"), RollDice("50d6ro<7"), RollDice("d2!+50d100r1"))
    assert table.when(RollDice("d6r1"), dice=[1] * 100)[0].total == 1


def test_a_missing_table_die_is_not_supposed_to_need_another(table):
    assert "needs 3d6," in table.refuses(RollDice("2d6r<4"), "wrong_dice", dice=[1, 5])


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("3d4>2", 3 @ (d4 > 2)),
        ("2d4ro<3", 2 @ d4.reroll([1, 2], depth=1)),
        ("2d4ro1kh", d4.reroll([1], depth=1).highest(2)),
        ("2d4ro4<=2", 2 @ (d4.reroll([4], depth=1) <= 2)),
    ],
    ids=range(4),
)
def test_every_total_is_as_likely_as_icepool_finds(formula, die):
    [pool], _ = parse(formula)
    throws = list(product(range(1, 5), repeat=4))
    totals = Counter(pool.total_of(pool.roll(TableDice(faces), 4)) for faces in throws)
    chances = {total: Fraction(ways, len(throws)) for total, ways in totals.items()}
    assert chances == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}
