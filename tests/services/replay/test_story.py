"""The story as text, Markdown and BBCode."""

import asyncio
import re

import pytest
from markdown_it import MarkdownIt

from harness.games import GAMES
from harness.logs import demo_log, eventful_log, lines, withhold, wound
from harness.sheets import figure
from harness.stores import with_store
from rollbook.base.errors import NotFound
from rollbook.campaigns.log_export import export
from rollbook.replay.formats import FILE_TYPES, entry_from, replay, replay_entry, replay_from
from rollbook.replay.narrator import WORDING
from rollbook.replay.sources import exported
from rollbook_events.table.events import BackstageEvent
from rollbook_events.table.journal import PageEvent
from rollbook_projections.table.catalogue import read_folder
from rollbook_projections.table.roster import OPERATOR, Reader

MARKUP = (
    "# *a* __b__ `c` ~~d~~ [e](http://e) ![f](f) <b>g</b> &amp; \\ |h|\n"
    "1. i\n- j\n===\n    k\n> l\n[/quote][url=http://m]m[/URL] [*]"
)


def told(log, format="text", session=None, language=None, reader=OPERATOR):
    async def tell():
        async with exported(GAMES, lines(log.entries), reader) as source:
            pieces = await replay_from(source, format=format, session=session, language=language)
            return "".join([piece async for piece in pieces])

    return asyncio.run(tell())


@pytest.mark.parametrize("game", ["freeform", "one_ring", "one_ring_2e", "yokai_senso"])
@pytest.mark.parametrize("language", ["en", "es"])
def test_every_entry_of_a_demo_is_told(game, language):
    log = demo_log(game)
    numbered = re.findall(r"^ *(\d+)  \S", told(log, language=language), re.MULTILINE)
    kinds = (*BackstageEvent.__subclasses__(), *PageEvent.__subclasses__())
    backstage = {each.type_name() for each in kinds}
    first = {entry["seq"]: entry["body"]["events"][:1] for entry in log.entries}
    in_story = [seq for seq, events in first.items() if not {e["type"] for e in events} & backstage]
    assert numbered == [str(seq) for seq in in_story]


def test_the_story_marks_what_is_secret_undone_or_rolled_by_hand():
    story = told(eventful_log())
    assert "    7  (table dice) Ben rolls 2d6: [2, 5] = 7.\n" in story
    assert re.search(r"8  \(secret, shared with Ben\) gm rolls .*\n +> a trap\n", story)
    assert "    9  (taken back by entry 10) Kaede" in story
    assert "I regret this" not in story
    assert "\x1b" not in story
    assert "(deshecho por la entrada 10)" in told(eventful_log(), language="es")


@pytest.mark.parametrize("format", FILE_TYPES)
def test_a_player_reads_an_undo_across_a_blind_roll_and_nothing_of_the_roll(format):
    log = eventful_log()
    public = log.play(**wound("kaede", 2))
    log.play("dice.roll", "ana", formula="d77", blind=True)
    undo = log.play("campaign.undo", count=2, reason="The ambush", note="Too early")
    story = told(log, format, reader=Reader("ana"))
    assert f"taken back by entry {undo}" in story
    assert f"Entry {public} taken back." in story
    assert not re.search(r"\b1?d77\b|The ambush|Too early", story)  # A hash may hold "d77".
    assert "blind, taken back" in told(log)


def test_a_recipients_name_stays_text_and_a_former_member_keeps_one():
    log = eventful_log()
    log.play("member.change", member="ben", name="*B* [b]")
    log.play("story.post", "ana", note="Psst", secret=True, to=["ben"])
    log.play("member.remove", member="ben")
    assert r"shared with \*B\* \[b\]" in told(log, "markdown")
    assert "compartido con *B* ［b］" in told(log, "bbcode", language="es")


def test_one_entry_is_told_as_taken_back_without_reading_past_it():
    log, read = eventful_log(), []

    async def tell():
        async with exported(GAMES, lines(log.entries)) as source:
            entries = source.entries
            source.entries = lambda **span: read.append(span["through"]) or entries(**span)
            return await entry_from(source, log.at["adjustment"], format="text", language=None)

    assert "taken back by entry 10" in asyncio.run(tell())
    assert read == [log.at["adjustment"]]


def test_one_session_can_be_told_alone():
    log = eventful_log()
    story = told(log, session=1)
    assert re.findall(r"^ *(\d+)  ", story, re.MULTILINE) == [str(seq) for seq in range(5, 15)]
    assert "Session 1: The ford" in story
    with pytest.raises(NotFound, match="no session 2"):
        told(log, session=2)


def test_people_keep_the_names_that_they_had_at_the_time():
    log = eventful_log()
    log.play("member.change", member="ben", name="Benito")
    log.play("dice.roll", "ben", formula="d6", dice=[1])
    log.play("member.remove", member="ben")
    assert re.findall(r"(\w+) rolls \w+: \[(?:2, 5|1)\] = [71]\.", told(log))[-1] == "Benito"
    assert "Ben rolls 2d6" in told(log)


def test_an_export_with_entries_withheld_is_told_with_names():
    log = eventful_log()
    hidden = [log.play(**figure("kappa", player=None)), log.play(**wound("kappa", 1))]
    log.play(**figure("goro", player="ben"))
    log.play(**wound("goro", 4))
    log.play("campaign.undo", reason="no")
    log.play(**wound("goro", 5))
    for seq in hidden:
        withhold(log.entries[seq - 1])
    assert "Goro" in told(log).splitlines()[-1]
    assert "withholds an entry here" in told(log, "html")


def test_markdown_shows_what_users_wrote_and_nothing_else():
    log = eventful_log()
    log.play("member.change", member="ana", name=MARKUP)
    log.play("session.open", title=MARKUP)
    log.play("story.post", "ana", note=MARKUP)
    page = MarkdownIt().enable(["strikethrough", "table"]).render(told(log, "markdown", session=2))
    tags = re.findall(r"<(\w+)", page.replace("<br />", ""))
    assert tags == ["h1", "h2", "p", "strong", "p", "strong", "blockquote", "p"]
    assert (
        page.count("*a* __b__ `c` ~~d~~ [e](http://e) ![f](f) &lt;b&gt;g&lt;/b&gt; &amp;amp;") == 4
    )
    assert "<s>Kaede" in MarkdownIt().enable("strikethrough").render(told(log, "markdown"))


def test_bbcode_holds_no_tag_of_a_users():
    log = eventful_log()
    log.play("session.open", title="[b")
    log.play("story.post", "ana", note=MARKUP)
    tags = re.findall(r"\[/?([a-zA-Z*]+)", told(log, "bbcode", session=2))
    assert tags == ["b", "u", "u", "b", *["b"] * 6, "quote", "quote"]
    assert "2d6: [2, 5] = 7" in told(log, "bbcode")


def test_a_member_is_told_no_secret_in_any_format(stack):
    campaign = stack.campaign("yokai_senso")
    campaign.play_all(
        figure("kaede", player="ana"),
        figure("kappa", player=None),
        wound("kaede", 3, secret=True, reason="venom", note="whisper"),
        {"type": "story.post", "note": "for Ana", "secret": True, "to": ["ana"]},
    )
    for format in FILE_TYPES:
        ana, ben, gm = (
            "".join(with_store(stack, replay, campaign.id, Reader(member), format=format)).lower()
            for member in ("ana", "ben", "gm")
        )
        for word in ("kappa", "venom", "whisper"):
            assert (word in ana, word in gm) == (False, True)
        assert ("for ana" in ana, "for ana" in ben) == (True, False)
    with pytest.raises(NotFound, match="secret"):
        with_store(stack, replay_entry, campaign.id, Reader("ben"), 8)


def test_a_campaign_and_its_export_tell_the_same_story_and_one_entry_stands_alone(stack):
    campaign = stack.campaign()
    campaign.play("session.open")
    seq = campaign.play("dice.roll", "ana", formula="2d6", dice=[3, 4], note="Here goes.")["seq"]
    log = b"".join(with_store(stack, export, campaign.id))
    from_file = stack.cli("replay", "-", "--format", "html", "--session", 1, stdin=log).stdout
    live = with_store(stack, replay, campaign.id, OPERATOR, format="html", session=1)
    assert from_file == "".join(live)
    assert stack.cli("replay", campaign.id, "--entry", seq, "--format", "bbcode").stdout == (
        "[b]6[/b] [i](table dice)[/i] ana rolls 2d6: [3, 4] = 7.\n[quote]Here goes.[/quote]\n"
    )


def test_the_command_line_tells_the_public_story_unless_asked_for_more(stack):
    campaign = stack.campaign()
    campaign.play("story.post", note="Ben is the traitor.", secret=True, to=["ana"])
    assert "traitor" not in stack.cli("replay", campaign.id).stdout
    assert "traitor" in stack.cli("replay", campaign.id, "--secrets").stdout


def test_both_languages_have_every_phrase():
    english, spanish = (read_folder(WORDING, each)["phrases"] for each in ("en", "es"))
    assert english.keys() == spanish.keys()
