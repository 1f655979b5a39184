import json

import pytest

from harness.freeform_table import move
from harness.table import Table
from harness.wording import gaps_in
from rollbook_events import Rejection
from rollbook_events.freeform.characters import Adjust, CreateCharacter
from rollbook_events.freeform.rolls import CallRoll, Roll
from rollbook_events.freeform.templates import LoadTemplate
from rollbook_projections.freeform import GAME
from rollbook_projections.table.chronicle import lines_of
from rollbook_projections.table.roster import OPERATOR, Roster
from rollbook_projections.table.sheet_files import save_character


def rows(table, id):
    panels = table.character(id)["display"]["panels"]
    return {row["label"]: row.get("value") for panel in panels for row in panel["rows"]}


def test_everything_is_worded_in_both_languages():
    assert gaps_in(GAME) == []


@pytest.mark.parametrize(
    ("language", "told"),
    [
        (
            "en",
            "Mara rolls Stealth with advantage, 2d20kh: [(4), 9] = 9 against 9. Success.",
        ),
        ("es", "Mara tira Stealth con ventaja, 2d20kh: [(4), 9] = 9 frente a 9. Éxito."),
    ],
)
def test_a_roll_is_told_with_its_arithmetic(table, language, told):
    events = table.when(Roll("mara", "stealth", edge="advantage", target=9), dice=[4, 9])
    assert table.told(events, language) == [told]


def test_a_natural_twenty_is_marked_only_if_it_counted(table):
    words = table.games.words(Roster.of(table.campaign))
    for edge, cues in (("advantage", ["natural_twenty"]), ("disadvantage", [])):
        [line] = lines_of(GAME, words, table.when(Roll("mara", "attack", edge=edge), dice=[20, 7]))
        assert (line.cues, bool(line.roll.dice[0].mark)) == (cues, bool(cues))


def test_a_row_shows_its_stat_its_dice_and_its_chance(table):
    table.given(
        LoadTemplate("moves"), CreateCharacter("pip", "Pip", None, "moves", stats={"wits": 1})
    )
    assert rows(table, "pip")["Wits"] == "1 (2d6+1, 72%)"
    assert rows(table, "mara")["Strength"] == "16 (1d20+3)"
    chances = table.preview(Roll("pip", "wits")).chances
    assert [(each.label, each.exact) for each in chances] == [
        ("Miss", "5/18"),
        ("Weak hit", "4/9"),
        ("Strong hit", "5/18"),
    ]


def test_a_roll_that_cannot_be_made_just_now_spoils_no_sheet(table):
    rolls = {"strain": {"formula": "1d6/@luck"}}
    table.given(
        move("create_character", character="pip", name="Pip", counters={"luck": {}}, rolls=rolls)
    )
    assert rows(table, "pip") == {"Strain": "1d6/@luck"}


def test_the_odds_of_a_called_roll_are_against_its_target(table):
    table.given(CallRoll("attack", target=16))
    assert table.preview(Roll("mara", "attack", edge="advantage"), by="ana").success.exact == "3/4"


def test_no_odds_or_form_tells_a_player_which_secret_roll_they_owe(table):
    def told():
        form = table.form("roll", by="ana", character="mara", roll="stealth")
        return form, table.preview(Roll("mara", "stealth"), by="ana")

    before = told()
    table.when(CallRoll("stealth", ("mara",), edge="advantage", target=16), secret=True)
    assert told() == before
    with pytest.raises(Rejection, match="no preview"):
        table.preview(Roll("mara", "*"), by="ana")


def test_a_saved_sheet_makes_the_same_character_elsewhere(table):
    table.given(Adjust("mara", "hp", -4))
    [command] = save_character(GAME, table.campaign, "mara", OPERATOR).sheets
    elsewhere = Table(GAME)
    elsewhere.when(command, by="ana")
    assert elsewhere.game.characters["mara"] == table.game.characters["mara"]


def test_no_command_of_the_demo_is_refused_whatever_the_dice_do():
    commands = [json.loads(line) for line in GAME.demo.read_text("utf-8").splitlines()]
    for seed in range(10):
        table = Table(GAME, seed=seed, seated=False)
        table.given(*commands)
    assert table.company()["round"] == 1


def test_an_edit_is_told_row_by_row(table):
    rows = {"stats": {"str": 0}, "counters": {"hp": {"max": 14}}, "lists": {"gear": ["Rope"]}}
    events = table.when(move("edit_sheet", character="mara", tags=["Elf"], **rows))
    told = "Gear: + Rope; Hit points: 10 → 14; Strength: 16 → 0; Tags: + Elf."
    assert table.told(events)[1] == told
    events = table.when(move("edit_sheet", character="mara", tags=list("abcdefghijklm")), by="ana")
    assert table.told(events)[1].startswith("Tags: − Elf; Tags: + a;")
    assert table.told(events, "es")[1].endswith("+ k; y 2 más.")
