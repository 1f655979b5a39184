import pytest

from harness.tally import Join, Throw
from rollbook_events.table.commands import (
    AddMember,
    ChangeMember,
    CloseSession,
    CreateCampaign,
    OpenSession,
    PostStory,
    RemoveMember,
    RollDice,
)


def test_a_player_acts_only_for_their_own_characters(table):
    assert table.when(Throw("pip"), by="ana")
    assert table.when(Throw("pip"), by="gm")
    assert "not yours" in table.refuses(Throw("pip"), "forbidden", by="ben")


@pytest.mark.parametrize("actor", ["sam", "stranger"])
def test_spectators_and_strangers_send_nothing(table, actor):
    table.refuses(RollDice("d6"), "forbidden", by=actor)
    table.refuses(PostStory(note="Hello"), "forbidden", by=actor)


def test_a_player_cannot_run_the_table(table):
    table.refuses(AddMember("dan", "gm"), "forbidden", by="ana")
    table.refuses(OpenSession(), "forbidden", by="ana")


def test_a_player_makes_characters_only_for_themselves(table):
    assert table.when(Join("sol"), by="ben")[0].player == "ben"
    table.refuses(Join("luna", player="ana"), "forbidden", by="ben")


def test_a_character_needs_a_free_id_and_a_seated_player(table):
    table.refuses(Join("pip"), "already_exists")
    table.refuses(Join("sol", player="nobody"), "not_found")
    table.refuses(Join("sol", player="sam"))


def test_a_hint_names_a_near_character_but_never_a_hidden_one(table):
    table.given(Join("traitor", hidden=True))
    assert "did you mean 'pip'" in table.refuses(Throw("pipp"), "not_found", by="ana")
    assert "'traitor'" not in table.refuses(Throw("traitr"), "not_found", by="ana")


def test_a_campaign_is_created_once(table):
    table.refuses(CreateCampaign("Again", "tally"), "already_exists", by="stranger")


def test_the_last_game_master_cannot_leave(table):
    table.refuses(RemoveMember("gm"))
    table.refuses(ChangeMember("gm", role="player"))
    table.given(ChangeMember("ana", role="gm"), RemoveMember("gm"))
    table.refuses(RollDice("d6"), "forbidden", by="gm")


def test_a_campaign_seats_two_hundred(table):
    table.given(*(AddMember(f"m{n}", "spectator") for n in range(195)))
    assert "200" in table.refuses(AddMember("late", "player"), "too_large")


def test_a_campaign_holds_five_hundred_characters(table):
    table.given(*(Join(f"c{n}") for n in range(499)))
    assert "500" in table.refuses(Join("late"), "too_large")


def test_expect_refuses_a_sender_who_is_behind(table):
    seq = table.campaign.seq
    table.refuses(Throw("pip"), "conflict", expect=seq - 1)
    assert table.when(Throw("pip"), expect=seq)


def test_sessions_alternate_and_closing_one_turns_the_seed(table):
    table.refuses(CloseSession())
    table.given(OpenSession("The ford"))
    table.refuses(OpenSession())
    closed, revealed, _committed = table.when(CloseSession())
    assert (closed.session, closed.title, revealed.seed) == (1, "The ford", table.seed)


def test_a_secret_is_shared_with_the_actor_and_those_named(table):
    table.when(Throw("pip"), by="ana", secret=True, to=["ben"])
    assert table.audience == ["ana", "ben"]


def test_secrecy_that_cannot_be_kept_is_refused(table):
    table.refuses(OpenSession(), "invalid", secret=True)
    table.refuses(Throw("pip"), "invalid", to=["ben"])
    table.refuses(Throw("pip"), "not_found", secret=True, to=["nobody"])
