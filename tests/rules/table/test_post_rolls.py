"""Rolls within a post: what is rolled, what is logged, and what is shown in their place."""

import json

import pytest

from harness.games import GAMES
from harness.javascript_verifiers import first_bad_by_example, reports
from harness.logs import WrittenLog, audited, forge_a_die, lines, rechain, save, upgraded_log
from harness.tally import Join
from rollbook.relay import discord_entry
from rollbook_events.entry import Text
from rollbook_events.table.commands import PostStory, Undo
from rollbook_events.table.events import DiceRolled
from rollbook_projections.table.post_results import with_results
from rollbook_projections.table.rich_text import text_of
from rollbook_projections.table.roster import Roster


@pytest.mark.parametrize(
    ("note", "formulas"),
    [
        ("I leap [[1d20+5]] and strike [[ 2D6 with my axe ]].", ["1d20+5", "2d6"]),
        ("[[2d6[fire]+1d4[cold]]][[/r 5d10>7]]", ["2d6+1d4", "5d10>=8"]),
        ("[[-d4 + 4dF!]] [[3d10!>=9>=8]]", ["-1d4+4dF!", "3d10>=8!>=9"]),
        ("[[Reeve Osmund]], [[12]], [[Dfara]], [[Room d6]], [1d6] and [[1d6", []),
        ("Type `[[1d20]]` or \\[[1d20]].\n```\n[[d6]]\n```", []),
    ],
)
def test_only_a_formula_in_double_brackets_is_rolled(table, note, formulas):
    events = table.when(PostStory(), by="ana", note=note)
    assert [roll.formula for roll in events.all(DiceRolled)] == formulas
    assert json.loads(table.log[-1])["body"]["command"].get("formulas", []) == formulas
    assert table.state(table.replayed()) == table.state()


@pytest.mark.parametrize(
    ("note", "code", "cause"),
    [
        ("[[d6]] then [[1d20+]]", "invalid", "'1d20+' is not a formula"),
        ("[[1d20+5 advantage]]", "invalid", "type 2d20kh+5"),
        ("[[1d20+@str]]", "invalid", "names a number on a sheet"),
        ("[[d6]]" * 21, "too_large", "20 rolls"),
    ],
)
def test_a_post_with_a_bad_roll_is_refused_whole(table, note, code, cause):
    assert cause in table.refuses(PostStory(), code, by="ana", note=note)


def test_table_dice_serve_the_rolls_in_order(table):
    post = {"note": "[[d20+5]] [[2d6]]", "by": "ana"}
    assert "1d20, 2d6" in table.refuses(PostStory(), "wrong_dice", dice=[12], **post)
    events = table.when(PostStory(), dice=[12, 3, 4], **post)
    assert [roll.total for roll in events.all(DiceRolled)] == [17, 7]


def test_a_post_that_rolls_keeps_its_pictures_through_an_undo(table):
    table.when(PostStory(pictures=("map",)), by="ana", note="[[d6]]")
    seq = table.campaign.seq
    table.given(Undo("too soon"))
    assert table.campaign.table.pictures == table.replayed().table.pictures == {seq: ("map",)}


def test_discord_is_given_the_roll_and_then_the_post():
    log = upgraded_log()
    log.play("story.post", "ana", note="I leap [[d20+5]]", markdown=True, dice=[12])
    entry, roster = log.entries[-1], Roster.of(log.writer.campaign)
    told = GAMES.tell(roster, json.dumps(entry).encode(), Text(**entry["text"]), "es")
    rolled, lead, post = discord_entry.lines(told, GAMES.words(roster, "es"))
    assert "Ana tira 1d20+5" in rolled
    assert (lead, post) == ("Ana narra:", "> I leap `d20+5 = 17`")


def test_a_post_names_the_numbers_of_the_sheet_that_speaks(table, monkeypatch):
    table.given(Join("bo", player="ben"))
    monkeypatch.setattr(type(table.game.characters["pip"]), "numbers", {"str": 3})
    post = {"note": "[[d20+@str]]", "by": "ana", "dice": [10]}
    assert table.when(PostStory(character="pip"), **post).one(DiceRolled).total == 13
    assert "here is none" in table.refuses(PostStory(character="bo"), "invalid", **post)


def test_an_amendment_keeps_only_the_totals_of_brackets_that_were_rolled():
    first = "[[2*d6*2]] and [[d20]] and ||[[d20]]||"
    assert text_of(with_results(first, first, [8, 3, 19])) == "2*d6*2 = 8 and d20 = 3 and ▒▒▒\n"
    amended = "\ufdd2[[d20+9]], *[[d20]]*"
    assert text_of(with_results(amended, first, [8, 3, 19])) == "[[d20+9]], d20 = 3\n"


def test_every_verifier_checks_a_posts_dice_even_once_it_is_erased(tmp_path):
    log = upgraded_log()
    own = log.play("story.post", "ana", note="[[3d6 a regretted label]]", speaker="Nobody")
    log.play("story.amend", "ana", seq=own, note="[[1d20]]")
    log.play("campaign.erase_text", "ana", seq=own)
    log.play("story.post", note="[[d20]]", secret=True, to=["ben"])
    log.play("campaign.undo", reason="too soon")
    log.play("story.post", "ben", note="[[d20]]", dice=[4])
    log.play("dice.rotate")
    assert not any(word in json.dumps(log.entries) for word in ("regretted", "Nobody"))
    report = audited(log.entries)
    assert (report.verdict, report.rolls_verified) == ("sound", 2)
    assert audited(log.seen_by("ana")).verdict == "sound"
    assert first_bad_by_example(save(log.entries, tmp_path / "log")) is None

    honest = "".join(lines(log.entries))
    forge_a_die(log.entries[own - 1])
    rechain(log.entries)
    assert audited(log.entries).verdict == "broken"
    found = reports([honest, "".join(lines(log.entries))])
    assert [each["verdict"] for each in found] == ["sound", "broken"]


def test_an_old_post_with_double_brackets_rolled_nothing_and_is_sound():
    log = WrittenLog(old=True)
    log.play("campaign.create", name="Old", game="yokai_senso")
    log.play("story.post", note="[[1d20+5]]")
    assert "dice" not in log.entries[-1]["body"]
    assert audited(log.entries).verdict == "sound"
