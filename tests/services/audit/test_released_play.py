"""Random play from each revision of the rules, decided again entry by entry."""

import asyncio
import json
import lzma

import pytest

from harness.fixtures import FORMAT_2, RANDOM_PLAY
from harness.games import GAMES
from harness.logs import audited, withhold
from harness.vocabulary import unmarked_paths
from rollbook.audit.auditor import audit_lines
from rollbook_rules.table.play import TABLE


@pytest.mark.parametrize("log", sorted(RANDOM_PLAY.glob("*.jsonl.xz")), ids=lambda log: log.name)
def test_every_entry_is_decided_as_it_was(log):
    with lzma.open(log) as lines:
        report = asyncio.run(audit_lines(GAMES, lines))
    assert (report.verdict, report.fault) == ("sound", None)
    assert report.decided_again == report.entries > 500


@pytest.mark.parametrize("log", sorted(FORMAT_2.iterdir()), ids=lambda log: log.name)
def test_a_log_that_was_upgraded_is_decided_as_it_was_with_or_without_its_secret_posts(log):
    with lzma.open(log) as lines:
        entries = [json.loads(line) for line in lines]
    report = audited(entries)
    assert (report.verdict, report.format) == ("sound", 2)
    assert report.decided_again == report.entries > 500

    for entry in entries:
        if (
            "audience" in entry["body"]
            and entry["body"]["command"]["type"] == "story.post"
            and "outline" in entry
        ):
            withhold(entry)
    report = audited(entries)
    assert (report.verdict, report.withheld > 0) == ("sound", True)
    assert (
        report.decided_again + sum(each.count for each in report.not_decided)
        == report.entries - report.withheld
    )
    assert all("rest on posts" in each.cause for each in report.not_decided)


@pytest.mark.parametrize("game", ["one_ring", "yokai_senso"])
def test_whatever_revision_1_lacked_is_marked_with_added_in(game):
    book = GAMES.systems[game].rulebook
    released = (
        lzma.decompress((RANDOM_PLAY / f"{game}-1.fields.txt.xz").read_bytes()).decode().split()
    )
    today = unmarked_paths(book, [*TABLE.rules, *book.whole.rules])
    assert sorted(today - set(released)) == [], "new, and not marked"
    assert sorted(set(released) - today) == [], "released, and now gone or marked as new"
