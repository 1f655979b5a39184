import pytest

from rollbook_events.entry import DiceDrawn
from rollbook_projections.table.dice_statistics import DiceTally, chi_squared_tail


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (11.070, 5, 0.05),
        (24.725, 11, 0.01),
        (124.342, 100, 0.05),
    ],
)
def test_the_tail_matches_the_tables_of_critical_values(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_loaded_dice_stand_out_and_a_handful_is_not_judged():
    tally = DiceTally()
    tally.add("ana", DiceDrawn("table", [6] * 60, [1, 2, 3, 4, 5, 6] * 10))
    tally.add("ben", DiceDrawn("table", [6] * 60, [6, 6, 6, 5, 4, 1] * 10))
    tally.add("ben", DiceDrawn("server", [6, 6], [6, 6]))
    even, few, loaded = tally.spreads()
    assert (even.mean, even.expected_mean, even.p_value) == (3.5, 3.5, 1)
    assert (few.source, few.faces, few.p_value) == ("server", {6: 2}, None)
    assert loaded.p_value < 1e-9
