import pytest

from harness.freeform_table import FreeformTable, move
from rollbook_events.freeform.characters import Adjust, Adjusted


def pip(**fields):
    return move("create_character", character="pip", name="Pip", **fields)


def test_a_sheet_is_shown_as_it_was_given(table):
    given = {"stats": {"cool": -1}, "counters": {"hp": {"current": 7, "max": 12}}}
    table.when(pip(**given), by="cleo")
    assert table.character("pip").items() >= given.items()


def test_what_is_given_goes_over_the_template(table):
    table.when(pip(template="D20", counters={"hp": {"max": 14}}), by="cleo")
    sheet = table.character("pip")
    assert sheet["counters"] == {"gold": {"current": 0}, "hp": {"current": 14, "max": 14}}
    assert sheet["stats"]["str"] == 10


@pytest.mark.parametrize(("by", "moved", "value"), [(-3, -3, 7), (5, 0, 10), (-25, -10, 0)])
def test_a_counter_stops_at_its_limits(table, by, moved, value):
    adjusted = table.when(Adjust("mara", "Hit Points", by), by="ana").one(Adjusted)
    assert (adjusted.by, adjusted.value) == (moved, value)


def test_a_counter_may_be_let_under_zero(table):
    table.when(pip(counters={"hp": {"max": 4, "min": -10}}))
    assert table.when(Adjust("pip", "hp", -7)).one(Adjusted).value == -3


def test_a_player_moves_only_their_own_counters(table):
    table.refuses(Adjust("mara", "hp", -1), "forbidden", by="ben")


def test_whatever_touches_a_hidden_sheet_is_secret(table):
    table.when(Adjust("ogre", "hp", -1))
    assert table.audience == ["gm"]
    assert [each["id"] for each in table.company(by="ana")["characters"]] == ["mara", "tobin"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"stats": {"hp": 1}, "counters": {"hp": {}}}, "only one of a stat"),
        ({"counters": {"hp": {"current": 5, "max": 4}}}, "past its limit of 4"),
        ({"counters": {"hp": {"max": -1}}}, "under its minimum"),
        ({"stats": {"str": 1}, "rolls": {"hit": {"formula": "1d20+@dex"}}}, "no '@dex'"),
        ({"rolls": {"a": {"formula": "d6", "outcomes": [{"name": "x"}] * 2}}}, "'from' of its own"),
        ({"stats": {"str": 1}, "sections": [{"title": "A", "rows": ["srt"]}]}, "no row 'srt'"),
    ],
)
def test_an_unsound_sheet_is_refused_with_its_cause(table, fields, cause):
    assert cause in table.refuses(pip(**fields), "invalid")


def test_a_players_lists_change_at_once_and_their_numbers_wait(table):
    wanted = {"stats": {"str": 18}, "lists": {"gear": ["Rope"]}}
    table.when(move("edit_sheet", character="mara", **wanted), by="ana")
    sheet = table.character("mara")
    assert (sheet["stats"]["str"], sheet["lists"]["gear"]) == (16, ["Rope"])
    table.when(move("rule_on_edit", character="mara", accept=True))
    assert table.roll(10, roll="attack").total == 16


def test_a_table_may_trust_its_players_with_their_numbers():
    table = FreeformTable(house_rules={"edits_need_consent": False})
    counters = {"hp": {"max": 6}, "luck": {"max": 3}}
    table.when(move("edit_sheet", character="mara", counters=counters), by="ana")
    assert table.game.characters["mara"].values == {"gold": 0, "hp": 6, "luck": 3}


def test_an_edit_removes_only_the_rows_that_its_sender_saw(table):
    was = {"stats": {"level": 1, "armour": 10}}
    table.when(move("edit_sheet", character="mara", stats={"armour": 12}, was=was))
    stats = table.character("mara")["stats"]
    assert (stats.get("level"), stats["armour"], stats["str"]) == (None, 12, 16)


def test_a_stat_that_a_roll_names_cannot_be_taken_away(table):
    assert "no '@" in table.refuses(move("edit_sheet", character="mara", stats={}), "invalid")


def test_a_hidden_sheet_that_is_handed_to_a_player_is_seen(table):
    table.when(move("edit_sheet", character="ogre", player="cleo"))
    assert not table.character("ogre")["hidden"]
