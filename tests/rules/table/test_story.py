import pytest

from harness.tally import Join, Throw
from rollbook_events.record import read_raw_record
from rollbook_events.table.commands import (
    AmendStory,
    EraseText,
    OpenScene,
    PostStory,
    Reveal,
    RollDice,
    SetPortrait,
    Undo,
)
from rollbook_events.table.events import TextErased
from rollbook_rules.table.story import MAX_AMENDMENTS
from rollbook_rules.table.turn import Cited


def cite(table, seq, *, has_text=True):
    return Cited.of(read_raw_record(table.log[seq - 1]).body, has_text=has_text)


def post(table, by="ana", **fields):
    table.when(PostStory(note="Hello"), by=by, **fields)
    return table.campaign.seq


def amend(table, seq, by="ana"):
    table.when(AmendStory(seq, note="Better"), by=by, cited=cite(table, seq))
    return table.campaign.seq


@pytest.mark.parametrize(
    ("fields", "english", "spanish"),
    [
        ({}, "ana tells:", "ana narra:"),
        ({"character": "pip"}, "ana, as Pip:", "ana, como Pip:"),
        ({"aside": True}, "ana, out of character:", "ana, fuera de personaje:"),
    ],
)
def test_a_post_says_who_speaks(table, fields, english, spanish):
    events = table.when(PostStory(note="Hello", **fields), by="ana")
    assert (table.told(events), table.told(events, "es")) == ([english], [spanish])


def test_a_player_speaks_only_as_their_own_and_learns_of_no_hidden_character(table):
    table.given(Join("traitor", hidden=True))
    table.refuses(PostStory(character="pip", note="Hi"), "forbidden", by="ben")
    table.refuses(PostStory(character="traitor", note="Hi"), "not_found", by="ben")


def test_a_hidden_character_speaks_to_game_masters_alone(table):
    table.given(Join("traitor", hidden=True), OpenScene("den", "Den", ("ana",)))
    words = PostStory(character="traitor", speaker="A voice", note="Hi")
    for how in ({}, {"scene": "den"}, {"secret": True, "to": ["ana"]}):
        assert "Traitor is hidden" in table.refuses(words, **how)
    assert table.when(words, secret=True)[0].character == "traitor"


def test_a_post_needs_words_or_a_picture(table):
    table.refuses(PostStory(), "invalid")
    assert table.when(PostStory(pictures=("map", "map")))[0].pictures == ("map",)


def test_only_its_author_amends_a_post(table):
    seq = post(table)
    for other in ("ben", "gm"):
        table.refuses(AmendStory(seq, note="No"), "forbidden", by=other, cited=cite(table, seq))
    table.refuses(AmendStory(seq), "invalid", by="ana", cited=cite(table, seq))
    table.refuses(AmendStory(99, note="No"), "not_found", by="ana")
    assert (amend(table, seq), table.audience) == (seq + 1, None)


def test_neither_a_roll_nor_an_amendment_is_amended(table):
    amendment = amend(table, post(table))
    table.when(RollDice("d6", note="For luck"), by="ana")
    for seq in (amendment, amendment + 1):
        refusal = table.refuses(AmendStory(seq, note="No"), by="ana", cited=cite(table, seq))
        assert "not a post" in refusal


def test_a_post_is_amended_only_so_often(table):
    seq = post(table)
    for _ in range(MAX_AMENDMENTS):
        amend(table, seq)
    table.refuses(AmendStory(seq, note="Again"), "too_large", by="ana", cited=cite(table, seq))


def test_an_amendment_takes_its_posts_audience_whatever_it_asks_for(table):
    whisper, public = post(table, secret=True, to=["ben"]), post(table)
    wider = AmendStory(whisper, note="Psst", secret=True, to=("cleo",))
    table.when(wider, by="ana", cited=cite(table, whisper))
    assert table.audience == ["ana", "ben"]
    narrower = AmendStory(public, note="Psst", secret=True)
    table.refuses(narrower, "invalid", by="ana", cited=cite(table, public))


def test_amendments_are_revealed_with_their_post_and_never_alone(table):
    whisper = post(table, secret=True)
    amendment = amend(table, whisper)
    table.refuses(Reveal(amendment), cited=cite(table, amendment))
    table.when(Reveal(whisper), cited=cite(table, whisper))
    assert table.campaign.table.revealed == {whisper, amendment}
    amend(table, whisper)
    assert table.audience is None


@pytest.mark.parametrize("named", range(3))
def test_erasing_any_wording_erases_them_all(table, named):
    seq = post(table, pictures=["map"])
    wordings = [seq, amend(table, seq), amend(table, seq)]
    events = table.when(EraseText(wordings[named]), by="ana", cited=cite(table, wordings[named]))
    assert events == [*map(TextErased, wordings)]
    assert table.campaign.table.pictures == {}
    gone = cite(table, seq, has_text=False)
    assert "erased" in table.refuses(AmendStory(seq, note="Back"), by="ana", cited=gone)
    assert table.state() == table.state(table.replayed())


def test_a_post_of_pictures_alone_is_erased_once(table):
    table.when(PostStory(pictures=("map",)), by="ana")
    seq = table.campaign.seq
    assert table.campaign.table.pictures == {seq: ("map",)}
    table.when(EraseText(seq), cited=cite(table, seq, has_text=False))
    table.refuses(EraseText(seq), cited=cite(table, seq, has_text=False))


def test_a_portrait_is_its_players_to_set_and_take_away(table):
    table.refuses(SetPortrait("pip", "face"), "forbidden", by="ben")
    table.when(SetPortrait("pip", "face"), by="ana")
    assert (table.campaign.table.portraits, table.audience) == ({"pip": "face"}, None)
    table.when(SetPortrait("pip"), by="ana")
    assert table.campaign.table.portraits == {}


def test_a_hidden_characters_portrait_is_secret_and_goes_with_them_in_an_undo(table):
    table.given(SetPortrait("pip", "face"), Throw("pip"), Join("traitor", hidden=True))
    table.when(SetPortrait("traitor", "mask"))
    assert table.audience == ["gm"]
    table.given(Undo("Not yet", 2))
    assert table.campaign.table.portraits == {"pip": "face"}
    assert table.state() == table.state(table.replayed())
