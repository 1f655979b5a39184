"""A post whose rolls name the numbers of a sheet."""

import json

import pytest

from harness.freeform_table import move
from harness.games import GAMES
from harness.logs import audited, upgraded_log
from rollbook.relay import discord_entry
from rollbook_events.entry import Text
from rollbook_events.freeform.characters import CreateCharacter
from rollbook_events.table.commands import PostStory
from rollbook_events.table.events import DiceRolled
from rollbook_projections.table.roster import Roster

POST = {"note": "I heave [[1d20+@str]]", "dice": [2]}


def test_a_player_with_one_character_need_not_name_it(table):
    assert table.when(PostStory(), by="ana", **POST).one(DiceRolled).total == 18
    table.refuses(PostStory(speaker="A mule"), "invalid", by="ana", **POST)
    table.given(CreateCharacter("mule", "Mule", "ana", "d20"))
    table.refuses(PostStory(), "invalid", by="ana", **POST)
    assert table.when(PostStory(character="mule"), by="ana", **POST).one(DiceRolled).total == 12


@pytest.mark.parametrize("note", ["[[1d20+@str]]", "[[1d20+@nothing]]", "[[1d20/(@str-19)]]"])
def test_no_refusal_tells_a_player_of_a_hidden_sheet(table, note):
    hidden, absent = (
        table.refuses(PostStory(character=id), "invalid", by="ana", note=note)
        for id in ("ogre", "nobody")
    )
    assert hidden == absent


def test_a_hidden_sheets_numbers_are_rolled_only_among_game_masters(table):
    table.refuses(PostStory(character="ogre"), **POST)
    table.refuses(PostStory(character="ogre"), secret=True, to=["ana"], **POST)
    assert table.when(PostStory(character="ogre"), secret=True, **POST).one(DiceRolled).total == 21
    assert table.audience == ["gm"]


def test_a_webhook_and_the_overlay_are_given_the_roll_as_the_speakers():
    log = upgraded_log("freeform")
    log.play(
        **move("create_character", character="mara", name="Mara", player="ana", stats={"str": 16})
    )
    log.play("story.post", "ana", character="mara", markdown=True, **POST)
    entry, roster = log.entries[-1], Roster.of(log.writer.campaign)
    told = GAMES.tell(roster, json.dumps(entry).encode(), Text(**entry["text"]), "en")
    assert (told.lines[0].roll.who, told.lines[0].roll.character) == ("Mara", "mara")
    rolled, _, post = discord_entry.lines(told, GAMES.words(roster, "en"))
    assert "Mara rolls 1d20+16" in rolled
    assert post.endswith("str = 18`")
    assert audited(log.entries).verdict == "sound"
