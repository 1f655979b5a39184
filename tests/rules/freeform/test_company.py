import pytest

from rollbook_events.freeform.company import (
    AddClock,
    AddCounter,
    AdjustCompany,
    RollTable,
    TableRolled,
    WriteTable,
)


def counters(table, by):
    return {each["id"]: each["current"] for each in table.company(by=by)["counters"]}


def test_players_move_the_companys_counters_but_not_its_clocks(table):
    table.given(AddCounter("gold", "Gold", 10), AddClock("doom", "Doom", 4))
    table.when(AdjustCompany("Gold", -3), by="ana")
    table.refuses(AdjustCompany("doom", 1), "forbidden", by="ana")
    told = table.told(table.when(AdjustCompany("doom", 9)))
    assert told == ["Doom: +4, now 4 of 4. The clock is full."]
    assert counters(table, "ben") == {"gold": 7, "doom": 4}


def test_a_secret_clock_ticks_in_secret(table):
    table.when(AddClock("doom", "Doom"), secret=True)
    table.given(AdjustCompany("doom", 1))
    assert table.audience == ["gm"]
    assert (counters(table, "gm"), counters(table, "ana")) == ({"doom": 1}, {})
    assert table.refuses(AdjustCompany("doom", 1), "invalid", by="ana") == "no counter 'doom'"


@pytest.mark.parametrize(
    ("entries", "formula", "dice", "text"),
    [
        (["Rain", " ", "Crows", "Fog"], None, [2], "Crows"),
        (["1 wolf", "2 wolves", "5 wolves"], None, [3], "5 wolves"),
        (["1-3 Rain", "4 Crows"], None, [4], "Crows"),
        (["1. Rain", "2. 10 crows"], None, [2], "10 crows"),
        (["01–60\tRain", "61–00\tCrows"], None, [100], "Crows"),
        (["Rain", "Crows", "Fog"], "2d2", [1, 2], "Crows"),
        (["3-6: Rain", "7: Crows"], "2d6", [6, 6], "Crows"),
    ],
)
def test_a_table_is_read_as_books_print_it(table, entries, formula, dice, text):
    table.given(WriteTable("omens", "Omens", entries, formula))
    assert table.when(RollTable("Omens"), dice=dice).one(TableRolled).text == text


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (["1-3: Rain", "5: Crows"], "the totals of 'Crows' must go up from 4"),
        (["1-3: Rain", "Crows"], "'Crows' needs its totals"),
        (["2: Rain", "3: Crows"], "needs a 'formula'"),
        ([" "], "cannot be empty"),
    ],
)
def test_a_table_with_a_gap_is_refused(table, entries, cause):
    assert cause in table.refuses(WriteTable("omens", "Omens", entries), "invalid")


def test_players_see_what_comes_up_and_never_the_table(table):
    table.given(WriteTable("omens", "Omens", ["Rain", "Crows"]))
    assert (table.audience, table.company(by="ana")["tables"]) == (["gm"], [])
    table.given(RollTable("omens"))
    assert table.audience is None
