import pytest

from rollbook_events.table.commands import Reveal
from rollbook_events.yokai_senso.burdens import DescribeTrouble, Hinder, Unhinder
from rollbook_events.yokai_senso.checks import Check, Checked, Save
from rollbook_events.yokai_senso.scenes import Impose, NextRound, PassTime, StartActivity
from rollbook_events.yokai_senso.sheets import Adjust, EditCharacter
from rollbook_projections.table.roster import PUBLIC, Reader
from rollbook_rules.table.turn import Cited

ABOUT_THE_ONI = [
    Check("oni", "atletismo", cd=30),
    Save("oni", "fue"),
    Hinder("oni", "fue", "chains"),
    Adjust("oni", "health", 3),
    EditCharacter("oni", attributes={"fue": 5}),
    StartActivity("oni", "instinto", days=1),
    Impose("instinto", ("oni",)),
]


def public(table):
    return table.company(sees_hidden=False) | table.character("kaede") | {"seq": 0}


@pytest.mark.parametrize("command", ABOUT_THE_ONI, ids=lambda command: command.type_name())
def test_an_entry_about_a_hidden_sheet_is_secret_and_shows_in_no_public_view(table, command):
    table.given(NextRound())
    before = table.company(sees_hidden=False)
    table.when(command)
    assert table.audience == ["gm"]
    assert table.company(sees_hidden=False) | {"seq": 0} == before | {"seq": 0}


def test_a_hidden_opponents_passive_number_is_never_told(table):
    opposed = Check("kaede", "atletismo", opponent="oni")
    events = table.when(opposed, by="ana", dice=[2])
    assert (table.audience, events.one(Checked).cd) == (None, None)
    assert table.told(events) == [
        "Kaede tries Atletismo against Oni: [2] + 3 = 5. Complete Failure."
    ]
    preview = table.preview(opposed, by="ana")
    assert (preview.success, preview.chances, preview.facts) == (None, [], {})
    assert table.preview(opposed).facts["cd"] == 13


def test_a_refusal_lists_no_action_of_a_hidden_sheet(table):
    probe = Check("kaede", "atletismo", opponent="oni", opponent_action="instint")
    assert table.refuses(probe, "invalid", by="ana") == "no action 'instint'"


def test_a_check_behind_the_players_back_shows_only_once_it_is_worded(table):
    table.given(NextRound())
    table.check(5, reaction=True)
    before = public(table)
    table.check(opponent="oni", passive=True)
    assert public(table) == before
    table.given(DescribeTrouble("kaede", "You were followed."))
    assert table.character("kaede")["troubles"][-1]["text"] == "You were followed."


def test_secret_words_for_a_trouble_stay_with_the_game_master(table):
    table.check(10)
    table.when(DescribeTrouble("kaede", "The tea was poisoned."), secret=True)
    assert "poisoned" in str(table.company())
    assert "poisoned" not in str([public(table), table.company(sees_hidden=False)])


def test_a_secret_check_leaves_its_effect_but_not_what_it_was_for(table):
    table.when(Check("kaede", "instinto"), by="ana", dice=[4], secret=True)
    assert table.character("kaede")["pending"] == []
    sheet = table.character("kaede", reader=Reader("ana"))
    assert sheet["troubles"] == [{"number": 1, "kind": "consequence", "source": None, "text": None}]
    assert sheet["pending"][0]["text"] == "Kaede may still pass by taking a Complication."


def test_a_secret_activity_is_resolved_in_an_entry_as_secret(table):
    forgery = StartActivity("kaede", "instinto", days=1, title="Forge the seal")
    table.when(forgery, by="ana", secret=True)
    table.given(StartActivity("oni", "instinto", days=1))
    assert "Forge" not in str([public(table), table.company(sees_hidden=False)])
    assert table.when(PassTime(days=1)).all(Checked) == []
    assert table.character("kaede")["pending"] == []
    [owed] = table.company(by="ana")["pending"]
    assert "Forge" not in str(owed)
    assert "instinto" not in str(owed).lower()
    assert table.when(owed["answers"][0]["command"]).one(Checked).action == "instinto"
    assert table.audience == ["ana", "gm"]


def causes(table, reader):
    view = table.games.views(table.campaign).character(table.game.characters["kaede"], reader)
    assert ("curse" in str(view)) == (view["hindrances"][0]["cause"] == "curse")
    return [each["cause"] for each in view["hindrances"]]


def test_the_cause_of_a_secret_hindrance_is_as_secret_as_its_entry(table):
    table.given(Hinder("kaede", "fue", "curse", secret=True, to=("ben",)))
    seq = table.campaign.seq
    readers = [PUBLIC, Reader("ana"), Reader("ben"), Reader("gm")]
    assert [causes(table, each) for each in readers] == [[None], [None], ["curse"], ["curse"]]
    assert table.character("kaede")["display"]["badges"][0]["label"] == "Fue hindered"
    table.when(Reveal(seq), cited=Cited("gm", secret=True, has_text=False))
    assert causes(table, PUBLIC) == ["curse"]


def test_lifting_a_secret_hindrance_does_not_tell_its_cause(table):
    table.given(Hinder("kaede", "fue", "curse", secret=True, to=("ben",)))
    table.given(Unhinder("kaede", "fue", "curse"))
    assert (table.audience, table.character("kaede")["hindrances"]) == (["ben", "gm"], [])


def test_previews_do_not_tell_which_action_a_secret_event_asks_for(table):
    table.given(Impose("instinto", ("kaede",), secret=True))
    checks = [
        Check("kaede", action, task=task)
        for action in ("atletismo", "instinto")
        for task in (None, table.game.tasks()[0].number)
    ]
    assert [table.preview(each, by="ana").success for each in checks] == [None] * 4
    assert table.preview(checks[2]).success is not None
