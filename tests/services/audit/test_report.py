"""What an audit says of a log that nobody has tampered with."""

import asyncio
import dataclasses

import pytest

from harness import tally
from harness.games import GAMES
from harness.logs import (
    WrittenLog,
    audited,
    demo_log,
    eventful_log,
    forge_a_die,
    in_format_1,
    rechain,
    withhold,
)
from harness.sheets import hero, roll
from harness.table import Table
from rollbook.audit.auditor import BadReceipt, audit_lines
from rollbook.audit.faults import Illegible
from rollbook_projections.table.games import Games


@pytest.fixture
def log():
    return eventful_log()


@pytest.mark.parametrize("game", ["one_ring", "one_ring_2e", "yokai_senso"])
def test_every_entry_of_a_demo_is_decided_again(game):
    entries = demo_log(game).entries
    report = audited(entries)
    assert (report.verdict, report.decided_again) == ("sound", len(entries))
    assert report.rolls_verified > 0


def test_the_report_points_things_out_by_session(log):
    at, report = log.at, audited(log.entries)
    _, session, after = report.sessions
    assert (session.session, session.title) == (1, "The ford")
    assert (session.first, session.last) == (at["opening"], at["closing"])
    kinds = ["adjustment", "undo", "erasure", "house_rules"]
    assert [(each.kind, each.seq) for each in session.notices] == [(k, at[k]) for k in kinds]
    assert "wrong target" in session.notices[1].text
    assert (session.table_dice, session.secret_entries) == ([at["table"]], [at["secret"]])
    assert (session.unrevealed_rolls, session.missing_text) == ([], [])
    assert (after.session, after.unrevealed_rolls) == (None, [at["unrevealed"]])
    assert report.rolls_verified == 2
    dice = {(each.member, each.source, each.sides): each for each in report.dice}
    assert dice["ben", "table", 6].faces == {2: 1, 5: 1}
    assert dice["ana", "server", 6].count == 3


@pytest.mark.parametrize(
    "adjustment", ["adjust", "adjust_foe", "change_hero", "set_condition", "edit_character"]
)
def test_the_games_mark_their_adjustments(adjustment):
    commands = GAMES.rulebooks.commands.commands
    named = [each for name, each in commands.items() if name.endswith(f".{adjustment}")]
    assert named and all(each.is_adjustment for each in named)


def test_a_roll_that_the_game_master_makes_for_a_hero_counts_for_their_player():
    log = WrittenLog()
    log.play("campaign.create", name="Test", game="one_ring")
    log.play("member.add", member="ana", role="player")
    log.play(**hero())
    log.play(**roll(actor="gm"))
    log.play("dice.roll", formula="d6")
    counted = [(each.member, each.sides, each.count) for each in audited(log.entries).dice]
    assert counted == [("ana", 6, 2), ("ana", 12, 1), ("gm", 6, 1)]


def test_text_that_went_with_no_erasure_is_pointed_out(log):
    del log.entries[log.at["roll"] - 1]["text"]
    report = audited(log.entries)
    assert (report.verdict, report.sessions[1].missing_text) == ("sound", [log.at["roll"]])


def test_with_a_body_withheld_the_chain_and_the_visible_dice_are_checked(log):
    withhold(log.entries[log.at["secret"] - 1])
    report = audited(log.entries)
    assert (report.verdict, report.withheld, report.rolls_verified) == ("sound", 1, 1)
    assert [(each.reason, each.first) for each in report.not_decided] == [
        ("withheld", log.at["secret"])
    ]


def test_a_receipt_is_traced_to_its_entry(log):
    report = audited(log.entries, receipts=[log.entries[5]["hash"].upper() + "\n"])
    assert (report.verdict, report.receipts[0].seq) == ("sound", 6)
    with pytest.raises(BadReceipt, match="64 hex digits"):
        audited(log.entries, receipts=["9f3a"])


@pytest.mark.parametrize("rules", ["yokai_senso/999", "chess/1"])
def test_unknown_rules_cannot_be_checked_but_their_dice_can(log, rules):
    for entry in log.entries:
        entry["body"]["rules"] = rules
    rechain(log.entries)
    report = audited(log.entries)
    assert (report.verdict, report.rolls_verified) == ("unchecked", 2)
    assert report.not_decided[0].count == len(log.entries)

    forge_a_die(log.entries[log.at["roll"] - 1])
    rechain(log.entries)
    assert audited(log.entries).fault.seq == log.at["roll"]


def test_an_earlier_revision_is_checked_where_todays_rules_agree(monkeypatch):
    table = Table(tally.TALLY)
    table.given(tally.Join("pip"))
    for face in (3, 4, 5):
        table.when(tally.Throw("pip"), dice=[face])
    entries = in_format_1(table)
    later = Games([dataclasses.replace(tally.TALLY, rulebook=tally.rulebook(revision=2))])
    monkeypatch.setattr("harness.logs.GAMES", later)
    assert audited(entries).verdict == "sound"

    entries[-2]["body"]["events"][0]["points"] = 8  # as revision 1 had it, let us say
    rechain(entries)
    report = audited(entries)
    [excused] = report.not_decided
    assert (report.verdict, report.decided_again) == ("unchecked", len(entries) - 1)
    assert (excused.reason, excused.first, excused.count) == ("earlier_rules", len(entries) - 1, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (["\n"], "no entry"),
        (['{"type": "dice.roll"}\n'], "line 1: this is not a log entry"),
        (['{"format": 3, "digest": ""}\n'], "format 3"),
    ],
)
def test_what_is_no_log_gets_no_verdict(content, cause):
    with pytest.raises(Illegible, match=cause):
        asyncio.run(audit_lines(GAMES, content))
