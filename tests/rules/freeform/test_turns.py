import msgspec
import pytest

from harness.freeform_table import move
from rollbook_events.freeform.rolls import Rolled
from rollbook_events.freeform.turns import (
    AddToTurns,
    BeginTurns,
    EndTurn,
    LeaveTurns,
    NextTurn,
    RollInitiative,
)
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_events.table.turns import Declare, GoAway


@pytest.fixture
def fight(table):
    """Tobin, the rats, then Mara. It is Tobin's turn."""
    table.given(BeginTurns(), AddToTurns("Rats", "12"))
    table.when(RollInitiative("mara"), by="ana", dice=[9])
    table.when(NextTurn(), dice=[15])
    return table


def awaited(table, by="gm"):
    return [(each["kind"], each["player"]) for each in table.company(by=by)["pending"]]


def order(table, by="gm"):
    return [each["name"] + "*" * each["up"] for each in table.company(by=by)["order"]]


def test_each_player_is_asked_for_initiative_and_rolls_it_once(table):
    table.given(BeginTurns())
    assert awaited(table) == [("initiative", "ana"), ("initiative", "ben")]
    table.when(RollInitiative("mara"), by="ana")
    table.refuses(RollInitiative("mara"), "forbidden", by="ana")
    table.refuses(RollInitiative("tobin", total=30), "forbidden", by="ben")


def test_turns_go_round_and_each_player_is_told_of_their_own(fight):
    assert (order(fight), awaited(fight)) == (["Tobin*", "Rats", "Mara"], [("turn", "ben")])
    fight.refuses(EndTurn("mara"), by="ana")
    fight.when(EndTurn("tobin"), by="ben")
    assert awaited(fight) == [("turn", None)]
    fight.given(NextTurn())
    assert fight.told(fight.when(NextTurn())) == ["Round 2. It is the turn of Tobin."]
    fight.given(Undo("slip"))
    assert (fight.company()["round"], order(fight)[-1]) == (1, "Mara*")


def test_a_latecomer_does_not_move_the_turn(fight):
    fight.given(AddToTurns("Bats", "30"))
    assert order(fight) == ["Bats", "Tobin*", "Rats", "Mara"]


def test_the_turn_passes_on_when_its_holder_leaves_and_the_last_ends_the_order(fight):
    fight.given(LeaveTurns("tobin"))
    assert order(fight) == ["Rats*", "Mara"]
    fight.given(LeaveTurns("RATS"), LeaveTurns("Mara"))
    assert fight.game.order is None


def test_players_are_never_told_who_holds_a_hidden_place(fight):
    fight.given(RollInitiative("ogre", total=16))
    fight.when(AddToTurns("Assassin", "14"), secret=True)
    seen = []
    for command in (NextTurn(), NextTurn(), LeaveTurns(str(-fight.campaign.seq))):
        seen += [fight.when(command), fight.company(by="ana")]
        assert fight.audience is None
    assert order(fight) == ["Tobin", "Ogre", "Rats*", "Mara"]
    text = msgspec.json.encode(seen).lower()
    assert b"ogre" not in text
    assert b"assassin" not in text


def test_a_hidden_sheet_is_not_named_as_the_turns_begin(table):
    assert "joins afterwards" in table.refuses(BeginTurns(("mara", "ogre")))


def test_an_order_that_began_in_secret_stays_so(table):
    table.refuses(BeginTurns(("tobin",)), secret=True, to=["ana"])
    table.when(BeginTurns(), secret=True, to=["ana"])
    assert awaited(table) == [("initiative", "ana")]
    table.given(AddToTurns("Rats"))
    assert table.audience == ["ana", "gm"]
    assert (order(table, "ana"), table.company(by="ben")["round"]) == (["Rats"], None)


def test_a_declared_roll_is_made_when_the_turn_comes_and_ends_it(fight):
    action = move("roll", character="mara", roll="attack", ends_turn=True)
    fight.when(Declare("mara", action), by="ana")
    fight.given(NextTurn())
    assert fight.wait() == []
    fight.given(NextTurn())
    assert len(fight.wait()) == 1
    assert any(isinstance(each, Rolled) for each in fight.campaign.history.plays[-1].events)
    assert (fight.company()["round"], awaited(fight)) == (2, [("turn", "ben")])


def test_an_absent_table_passes_one_round_and_then_waits(fight):
    fight.given(LeaveTurns("rats"), GoAway(member="ana"), GoAway(member="ben"))
    assert [each.character for each in fight.wait()] == ["tobin", "mara"]


def test_the_sheets_own_initiative_roll_takes_a_place_once(table):
    table.given(BeginTurns())
    table.roll(19, roll="initiative", by="ana", blind=True)
    table.roll(19, roll="stealth", by="ana")
    assert order(table) == []
    table.roll(9, roll="Initiative", by="ana")
    table.roll(12, who="ogre", roll="initiative")
    table.roll(20, roll="initiative", by="ana")
    assert (order(table), order(table, "ana")) == (["Ogre", "Mara"], ["Mara"])
    assert awaited(table) == [("initiative", "ben")]


def test_an_initiative_roll_that_was_called_for_takes_a_place_unless_it_is_blind(table):
    table.given(BeginTurns(), move("call_roll", roll="initiative", characters=["mara"]))
    table.given(move("call_roll", roll="initiative", characters=["tobin"], blind=True))
    table.roll(9, roll="initiative", by="ana")
    table.roll(19, who="tobin", roll="initiative", by="ben")
    assert (order(table), awaited(table)) == (["Mara"], [("initiative", "ben")])


def test_an_initiative_roll_in_a_limited_scene_shows_nobody_else_its_total(table):
    cellar = {"type": "scene.open", "scene": "cellar", "title": "Cellar", "members": ["ana"]}
    table.given(BeginTurns(), cellar)
    table.roll(9, roll="initiative", by="ana", scene="cellar")
    assert order(table, "ben") == []


@pytest.mark.parametrize("how", [{"secret": True}, {"scene": "cellar"}])
def test_no_initiative_that_is_kept_from_the_table_shows_in_its_order(table, how):
    table.given(BeginTurns(), OpenScene("cellar", "Cellar", ("ana",)))
    assert "where the turns began" in table.refuses(RollInitiative("mara"), by="ana", **how)
    assert "where the turns began" in table.refuses(NextTurn(), **how)
    table.when(RollInitiative("ogre", openly=True), **how)
    assert (order(table), order(table, "ben")) == (["Ogre"], [])


def test_an_order_in_a_limited_scene_takes_only_what_that_scene_sees(table):
    table.given(OpenScene("cellar", "Cellar", ("ana", "ben")))
    table.when(BeginTurns(), scene="cellar")
    table.refuses(RollInitiative("mara"), by="ana", secret=True)
    table.when(RollInitiative("mara"), by="ana")
    assert order(table, "ben") == ["Mara"]
