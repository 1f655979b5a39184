"""The chapters that any game takes, as a game gets them by declaring them."""

import pytest

from harness.errands import CHAPTERS, ERRANDS, Hire, Ran, Run, Send, Sheet, Tool
from harness.tally import Game as GameWithoutTheDebts
from rollbook.testing import Moves, Table, check_answers, play_at_random
from rollbook_events import HouseRules
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_events.table.turns import SetDeadline
from rollbook_projections.table.roster import OPERATOR
from rollbook_projections.table.sheet_files import save_bestiary, save_character
from rollbook_rules import Rulebook

ROPE = {"id": "rope", "name": "Rope", "bonus": 1}


@pytest.fixture
def table():
    table = Table(ERRANDS)
    table.given(
        Hire("pip", "Pip", {"climb": 1, "swim": 2}, "ana", (Tool(**ROPE),), "Onward"),
        Hire("bo", "Bo", {"climb": 3}, "ben"),
        Hire("spy", "Spy", {"climb": 3}),
    )
    yield table
    table.check_rebuilt()


def command(verb, **fields):
    return {"type": f"errands.{verb}"} | fields


def edit(**fields):
    return command("edit_sheet", runner="pip", **fields)


def allow(accept=True):
    return command("rule_on_edit", runner="pip", accept=accept)


def owed(table, by="gm", language=None):
    return [each["text"] for each in table.company(language, by=by)["pending"]]


def pip(table):
    return table.game.characters["pip"]


def test_a_called_roll_is_owed_until_its_button_is_pressed(table):
    assert table.told(table.when(Send(("pip", "bo"), "climb", 2))) == [
        "Pip and Bo must roll climb."
    ]
    assert owed(table, language="es")[1] == "Bo debe una tirada de climb."
    table.when(table.company()["pending"][0]["answers"][0]["command"], by="ana", dice=[4])
    assert (pip(table).coins, owed(table)) == (2, ["Bo owes a roll of climb."])
    table.when(Undo("again"))
    assert (pip(table).coins, len(owed(table))) == (0, 2)


def test_a_secret_call_names_no_roll_to_its_player_and_is_nothing_to_the_others(table):
    table.when(Send(("pip",), "swim"), secret=True)
    assert (owed(table, "ana"), owed(table, "ben")) == (["Pip owes a secret roll."], [])
    assert "swim" not in str(table.company(by="ana"))
    assert table.when(Run("pip", "*"), by="ana").one(Ran).skill == "swim"
    assert table.audience == ["ana"]
    assert table.refuses(Run("pip", "*"), by="ana") == "Pip owes no secret roll"


def test_an_open_call_is_answered_before_an_older_secret_one(table):
    table.when(Send(("pip",), "swim"), secret=True)
    table.when(Send(("pip",), "swim"))
    table.when(Run("pip", "swim"), by="ana")
    assert (table.audience, owed(table)) == (None, ["Pip owes a secret roll."])


def test_a_deadline_makes_a_called_roll(table):
    table.given(SetDeadline(60), Send(("pip",), "climb"))
    assert [each.skill for each in table.wait(60)] == ["climb"]
    assert owed(table) == []


@pytest.mark.parametrize(("accept", "coins"), [(True, 5), (False, 0)])
def test_what_hangs_on_a_blind_roll_waits_for_the_game_master(table, accept, coins):
    table.when(Send(("pip",), "climb", 5, blind=True))
    table.when(Run("pip", "climb"), by="ana", dice=[6])
    assert (table.reply, pip(table).coins) == ([], 0)
    table.when(command("rule_on_blind_roll", character="pip", accept=accept))
    assert (pip(table).coins, owed(table)) == (coins, [])


def test_settling_makes_each_roll_and_leaves_what_cannot_be_made_or_is_newly_held(table):
    table.given(Send(("bo", "pip"), "swim"), Send(("bo",), "climb", blind=True))
    table.when(edit(skills={"climb": 5, "swim": 2}), by="ana")
    assert [each.runner for each in table.when(command("settle")).all(Ran)] == ["pip", "bo"]
    kinds = [each["kind"] for each in table.company()["pending"]]
    assert kinds == ["roll", "blind_roll", "edit"]
    assert table.when(command("settle", character="bo", waive=True)).all(Ran) == []
    assert len(table.game.pending) == 1


def test_a_roll_that_is_refused_while_settling_stays_owed_and_spoils_no_other(table):
    table.given(
        Send(("pip", "bo"), "climb"), command("lay_condition", character="bo", text="Asleep")
    )
    assert table.when(command("settle")).one(Ran).runner == "pip"
    assert owed(table) == ["Bo owes a roll of climb."]


def test_a_player_changes_words_at_once_and_numbers_with_consent(table):
    tools = [ROPE | {"name": "Cord", "bonus": 3}, {"id": "map"}]
    table.when(edit(name="Pippa", motto=None, skills={"climb": 2}, tools=tools), by="ana")
    free = (Tool("rope", "Cord", 1), Tool("map"))
    assert (pip(table).name, pip(table).sheet) == ("Pippa", Sheet({"climb": 1, "swim": 2}, free))
    assert owed(table)[0] == (
        "Pippa's player asks to change the sheet. "
        "Skills, Climb: 1 → 2; Skills, Swim: 2 → –; Cord, Bonus: 1 → 3."
    )
    table.when(allow())
    assert pip(table).sheet == Sheet({"climb": 2}, (Tool("rope", "Cord", 3), Tool("map")))


def test_a_row_that_is_called_as_a_free_field_is_still_a_number(table):
    table.when(edit(skills={"climb": 1, "swim": 2, "motto": 9}), by="ana")
    assert "motto" not in pip(table).sheet.skills


def test_proposals_add_up_and_keep_what_changed_while_they_waited(table):
    table.when(edit(skills={"climb": 2, "swim": 2}), by="ana")
    table.when(edit(tools=[ROPE | {"bonus": 2}]), by="ana")
    table.when(edit(skills={"climb": 1, "swim": 4}))
    table.when(allow())
    assert pip(table).sheet == Sheet({"climb": 2, "swim": 4}, (Tool("rope", "Rope", 2),), "Onward")


def test_two_people_who_edit_at_once_lose_nothing(table):
    was = {"skills": {"climb": 1, "swim": 2}}
    table.when(edit(skills={"climb": 3, "swim": 2}, was=was))
    table.when(edit(skills={"climb": 1, "swim": 5}, was=was))
    assert pip(table).sheet.skills == {"climb": 3, "swim": 5}


def test_a_proposal_that_no_longer_fits_can_only_be_refused(table):
    table.when(edit(tools=[ROPE, {"id": "axe", "bonus": 2}]), by="ana")
    table.when(edit(tools=[ROPE, {"id": "map"}, {"id": "pot"}]))
    assert [each["label"] for each in table.company()["pending"][0]["answers"]] == ["Refuse"]
    table.refuses(allow(), "invalid")


def test_a_player_withdraws_a_change_of_their_own(table):
    table.when(edit(skills={}), by="ana")
    withdraw = command("withdraw_edit", runner="pip")
    table.refuses(withdraw, "forbidden", by="ben")
    events = table.when(withdraw, by="ana")
    assert table.told(events, "es") == ["Se retira el cambio en la hoja de Pip."]
    assert table.refuses(allow()) == "no change to Pip's sheet is waiting"


def test_only_a_game_master_hands_a_character_over(table):
    table.refuses(edit(player="ben"), "forbidden", by="ana")
    table.refuses(edit(player="sam"))
    table.when(edit(player="ben"))
    assert pip(table).player == "ben"


def test_what_is_added_to_a_proposal_from_a_limited_scene_stays_there(table):
    table.when(OpenScene("attic", "Attic", members=("ana",)))
    table.when(edit(skills={"climb": 7, "swim": 2}), by="ana", scene="attic")
    table.when(edit(tools=[]), by="ana")
    assert (owed(table, "ben"), "ben" in table.audience) == ([], False)
    table.when(allow(False))
    assert "ben" not in table.audience


@pytest.mark.parametrize(
    "about_the_spy",
    [
        command("edit_sheet", runner="spy", motto="Hush"),
        command("lay_condition", character="spy", text="Lost"),
        Send(("spy",), "climb"),
    ],
)
def test_what_befalls_a_hidden_character_is_secret(table, about_the_spy):
    table.when(about_the_spy)
    assert (table.audience, owed(table, "ana")) == (["gm"], [])


def test_a_condition_is_laid_once_and_lifted_however_it_is_spelt(table):
    lay = command("lay_condition", character="pip", text="Aturdído")
    table.when(lay)
    assert [each["label"] for each in table.character("pip")["display"]["badges"]] == ["Aturdído"]
    table.refuses(lay)
    assert table.told(table.when(lay | {"text": "aturdido", "lift": True})) == [
        "Pip is no longer: Aturdído."
    ]


def test_the_editor_starts_from_the_sheet_and_a_ruling_offers_only_those_who_wait(table):
    form = table.offer(edit(), by="ana")
    assert (form.fields["motto"].value, form.fields["player"].unused) == ("Onward", True)
    ruling = command("rule_on_edit")
    assert table.offer(ruling).closed
    table.when(edit(skills={}), by="ana")
    choices = table.offer(ruling).fields["runner"].choices
    assert [each.value for each in choices] == ["pip"]


def test_a_saved_sheet_makes_the_same_character_elsewhere(table):
    other = Table(ERRANDS)
    other.given(*save_character(ERRANDS, table.campaign, "pip", OPERATOR).sheets)
    assert (pip(other).sheet, pip(other).player) == (pip(table).sheet, None)
    assert [each["name"] for each in save_bestiary(ERRANDS, table.campaign, OPERATOR).sheets] == [
        "Spy"
    ]


def test_random_play_from_the_declarations_reaches_every_command_and_event():
    def check(table):
        if table.campaign.seq % 10 == 0:
            check_answers(table)

    moves, own = Moves(["climb", "swim", "rope"], often=["skills", "blind"]), ERRANDS.rulebook.own
    seen = play_at_random(ERRANDS, steps=600, propose=moves, check=check)
    assert [kind for kind in [*own.rules, *own.effects] if not seen[kind.type_name()]] == []


def test_a_state_with_no_room_for_a_chapters_debt_is_refused_by_name():
    with pytest.raises(TypeError, match="keeps the debt Errand: add it to those that Game"):
        Rulebook(
            game="errands",
            revision=1,
            state=GameWithoutTheDebts,
            house_rules=HouseRules,
            chapters=CHAPTERS,
        )
