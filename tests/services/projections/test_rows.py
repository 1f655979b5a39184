"""A campaign's file of rows: paging, catching up, damage, erasure, and projections that fail."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pytest

from harness import ROOT
from harness.gateway import Seats
from harness.logs import wound
from harness.projections import (
    Said,
    bytes_in,
    fragile,
    heroes,
    host,
    notes,
    roster_of,
    rows_of,
    throws,
)
from harness.sheets import figure, hero
from harness.stack import Installation
from harness.stores import keys_of
from harness.waiting import eventually, until
from rollbook.base.errors import Unavailable
from rollbook.base.tasks import alongside
from rollbook.campaigns.rows import builder as catching_up
from rollbook.campaigns.rows.reader import SetAside, rows
from rollbook.campaigns.rows.upkeep import keep_scrubbed, scrub, set_aside, warm
from rollbook.projections.folder import RowFolder
from rollbook_projections.rows import Entry, Row, projection
from rollbook_projections.table.roster import OPERATOR


def post(campaign, *words):
    return [
        each["seq"]
        for each in campaign.play_all(*({"type": "story.post", "note": w} for w in words))
    ]


async def said(campaigns, campaign, projection=notes):
    return [row["note"] for row in await rows_of(campaigns, campaign, projection)]


async def test_a_row_has_its_entrys_place_and_is_found_by_its_fields(stack, tmp_path):
    campaign = stack.campaign()
    *_, roll, _ = campaign.play_all(
        {"type": "session.open"},
        {"type": "scene.open", "scene": "inn", "title": "Inn"},
        {"type": "dice.roll", "actor": "ana", "formula": "d6", "scene": "inn"},
        {"type": "dice.roll", "actor": "ben", "formula": "d8"},
    )
    async with host(stack, tmp_path) as campaigns:
        [row] = await rows_of(campaigns, campaign, throws, where={"member": "ana"})
    at = campaign.entries()[roll["seq"] - 1]["body"]["at"]
    place = {"seq": roll["seq"], "at": at, "session": 1, "scene": "inn"}
    assert row == place | {"member": "ana", "formula": "d6"}


async def test_a_page_ends_with_an_entrys_last_row(stack, tmp_path):
    @projection("words", version=1)
    def words(entry: Entry, game: object) -> Iterator[Said]:
        yield from map(Said, (entry.note or "").split())

    campaign, pages, after, more = stack.campaign(), [], 0, True
    post(campaign, "a", "b c d", "e f", "g h i")
    async with host(stack, tmp_path) as campaigns:
        roster = await roster_of(campaigns, campaign)
        while more:
            found, more = await rows(campaigns, roster, OPERATOR, words, after=after, limit=2)
            pages.append("".join(row["note"] for row in found))
            after = found[-1]["seq"]
    assert pages == ["abcd", "ef", "ghi"]


async def test_a_projection_meets_only_the_game_that_it_is_annotated_with(stack, tmp_path):
    ring, yokai = stack.campaign(), stack.campaign("yokai_senso")
    ring.play_all(hero(), {"type": "one_ring.roll", "hero": "lifstan", "skill": "song"})
    yokai.play_all(
        figure(), {"type": "yokai_senso.check", "character": "kaede", "action": "atletismo"}
    )
    async with host(stack, tmp_path) as campaigns:
        assert (await said(campaigns, ring, heroes))[-1] == "Lifstan"
        assert await said(campaigns, yokai, heroes) == []


async def test_only_new_entries_are_projected_until_the_version_changes(stack, tmp_path):
    met = []

    @projection("met", version=1)
    def counting(entry: Entry, game: object) -> Iterator[Said]:
        met.append(entry.seq)
        yield from ()

    campaign = stack.campaign()
    for version in (1, 1, 2):
        [last] = post(campaign, "more")
        met.clear()
        async with host(stack, tmp_path) as campaigns:
            await rows_of(campaigns, campaign, replace(counting, version=version))
        is_warm = version == 1 and len(campaign.entries()) == 6
        assert met == ([last] if is_warm else [*range(1, last + 1)])


def truncate(path):
    os.truncate(path, 5000)


def scramble(path):
    path.write_bytes(b"not a database" * 1000)


def lose_a_table(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute('DROP TABLE "notes/1"')


@pytest.mark.parametrize("harm", [os.unlink, truncate, scramble, lose_a_table])
async def test_a_lost_or_damaged_file_is_made_again(stack, tmp_path, harm):
    campaign = stack.campaign()
    post(campaign, "one", "two")
    async with host(stack, tmp_path / "rows") as campaigns:
        await said(campaigns, campaign)
        [path] = tmp_path.rglob("*.sqlite")
        harm(path)
        assert await said(campaigns, campaign) == ["one", "two"]
    assert [each.stat().st_mode & 0o077 for each in (path, *path.parents[:2])] == [0, 0, 0]


def test_deleting_every_derived_file_and_key_loses_nothing(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.campaign.play_all(figure(), {"type": "session.open"}, wound("kaede", 2, reason="a fall"))

    def answers():
        score = "characters/kaede/scores/health"
        paths = ("scenes", "company", "sessions/1/summary", score)
        return [seats.ana.read("chronicle", q="fall"), *map(seats.ana.read, paths)]

    before, keys = answers(), keys_of(stack, seats.id)
    stack.redis.delete(keys.views, keys.snapshots)
    for file in (stack.data / "rows" / seats.id).glob("*.sqlite"):
        file.unlink()
    assert answers() == before and len(before[0]["items"]) == 1


async def test_a_folder_that_cannot_be_made_is_named_as_the_cause(stack, tmp_path):
    (tmp_path / "file").touch()
    async with host(stack, tmp_path / "file" / "rows") as campaigns:
        with pytest.raises(Unavailable, match="cannot be kept on the server's disk"):
            await said(campaigns, stack.campaign())


async def test_the_rows_of_another_log_are_never_given(stack, tmp_path):
    first, second = stack.campaign(), stack.campaign()
    post(first, "first", "and longer")
    post(second, "second")
    async with host(stack, tmp_path) as campaigns:
        await said(campaigns, first)
        (tmp_path / first.id).rename(tmp_path / second.id)
        assert await said(campaigns, second) == ["second"]


async def test_two_processes_share_one_file_and_another_table_does_not_wait(
    stack, tmp_path, monkeypatch
):
    monkeypatch.setattr(catching_up, "BATCH", 5)
    long, short, words = stack.campaign(), stack.campaign(), [f"n{n}" for n in range(150)]
    post(long, *words)
    async with host(stack, tmp_path) as one, host(stack, tmp_path) as other:
        both = asyncio.gather(said(one, long), said(other, long))
        assert await said(one, short) == []
        assert not both.done()
        assert await both == [words, words]


async def test_erased_words_leave_a_hosts_files_with_no_reader_asking(stack, tmp_path):
    campaign, gone = stack.campaign(), stack.campaign()
    seq, _ = post(campaign, "zqxwv " * 2000, "kept")
    async with host(stack, tmp_path, notes) as campaigns:
        for each in (campaign, gone):
            await warm(campaigns, await roster_of(campaigns, each))
        await said(campaigns, campaign, replace(notes, name="uninstalled"))
        campaign.play("story.amend", seq=seq, note="jjkkq")
        await warm(campaigns, await roster_of(campaigns, campaign))
        assert b"zqx" in bytes_in(tmp_path) and b"jjk" in bytes_in(tmp_path)
        # A file of no campaign goes in the first sweep. What follows is then heard by its bell.
        (stray := tmp_path / "stray").mkdir()
        (stray / "old.sqlite").touch()
        async with alongside(keep_scrubbed(campaigns)):
            await eventually(lambda: not stray.exists())
            campaign.play("campaign.erase_text", seq=seq)
            await campaigns.store.erasures.erase(gone.id)
            traces = (b"zqx", b"qxw", b"xwv", b"jjk", b"jkk", b"kkq")
            await eventually(lambda: campaigns.rows.campaigns() == {campaign.id})
            await eventually(lambda: not any(each in bytes_in(tmp_path) for each in traces))
        assert b"kept" in bytes_in(tmp_path)


def test_the_projector_keeps_rows_warm_and_erase_waits_for_them(stack):
    campaign = stack.campaign()
    [seq] = post(campaign, "wvzzqy")

    def on_disk():
        return bytes_in(stack.data / "rows" / campaign.id)

    until(lambda: b"wvzzqy" in on_disk(), "the projector to index the post")
    stack.cli("erase", campaign.id, "--entry", seq)
    assert on_disk() and b"zzq" not in on_disk()


async def test_after_an_upgrade_rows_are_made_again_with_nobody_asking_or_playing(stack):
    campaign = stack.campaign()
    post(campaign, "wvzzqy")
    folder = stack.data / "rows" / campaign.id
    await eventually(lambda: b"wvzzqy" in bytes_in(folder), "the projector to index the post")
    [current] = folder.glob("*.sqlite")
    outdated = current.rename(folder / "earlier.sqlite")
    async with host(stack, folder.parent) as campaigns:
        await scrub(campaigns, campaign.id)
    await eventually(lambda: b"wvzzqy" in bytes_in(folder), "the rows to be made again")
    assert current.exists() and not outdated.exists()


async def test_one_that_raises_is_set_aside_with_its_rows_and_stops_no_other(stack, tmp_path):
    campaign = stack.campaign()
    post(campaign, "zqxwv")
    async with host(stack, tmp_path, fragile, throws) as campaigns:
        assert await said(campaigns, campaign, fragile) == ["zqxwv"]
        seq, _ = post(campaign, "raise", "after")
        campaign.play("dice.roll", formula="d6")
        await warm(campaigns, await roster_of(campaigns, campaign))
        with pytest.raises(SetAside, match="'fragile' failed on this campaign"):
            await said(campaigns, campaign, fragile)
        assert len(await rows_of(campaigns, campaign, throws)) == 1
        [warning] = set_aside(campaigns, [campaign.id])
    assert f"raised KeyError over entry {seq}" in warning
    assert b'{"note":"zqxwv"}' not in bytes_in(tmp_path)


def test_a_packages_projections_are_found_and_one_that_hangs_is_interrupted(stack, tmp_path):
    package = tmp_path / "site" / "outsider-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: outsider\nVersion: 1\n")
    (package / "entry_points.txt").write_text(
        "[rollbook.projections]\n"
        "fragile = harness.projections:fragile\n"
        "notes = harness.projections:notes\n"
        "absent = no_such_module:rows\n"
    )
    (tmp_path / "rows").mkdir()
    campaign = stack.campaign()
    seq, _ = post(campaign, "hang", "afterwards")
    path = f"{package.parent}{os.pathsep}{ROOT / 'tests'}"
    with Installation(
        tmp_path, stack.redis_url, ROLLBOOK_DATA=str(tmp_path), PYTHONPATH=path
    ) as own:
        failure = f"'fragile' is set aside for '{campaign.id}': it took too long over entry {seq}"
        assert failure in own.cli("rebuild", campaign.id, status=2).stderr
        told = own.cli("status").stdout
    assert failure in told and "'absent' (no_such_module:rows) is left out" in told
    assert b'{"note":"afterwards"}' in bytes_in(tmp_path / "rows")


def test_a_processs_own_files_go_with_it_or_when_the_next_one_starts(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    crash = (
        "from rollbook.projections.folder import *; (f := RowFolder()).file('c', ''); os._exit(0)"
    )
    subprocess.run(
        [sys.executable, "-c", crash], env=os.environ | {"TMPDIR": str(tmp_path)}, check=True
    )
    [left] = tmp_path.iterdir()
    folders = [RowFolder(), RowFolder()]
    assert {each.file("c", "").path.parents[1] for each in folders} == set(tmp_path.iterdir())
    assert not left.exists()
    folders.clear()
    assert list(tmp_path.iterdir()) == []


def test_a_mistake_in_a_declaration_is_named():
    class Dated(Row):
        at: str

    def dated(entry: Entry, game: object) -> Iterator[Dated]: ...

    with pytest.raises(ValueError, match="every row is given 'at'"):
        projection("dated", version=1)(dated)
    with pytest.raises(TypeError, match="annotate 'bare' with the rows"):
        projection("bare", version=1)(lambda entry, game: ())
    with pytest.raises(ValueError, match="Said has no field 'hero'"):
        projection("keyed", version=1, key=["hero"])(notes.rows_of)
    with pytest.raises(ValueError, match="cannot name a projection"):
        projection('a "b"', version=1)(notes.rows_of)
