"""The automatic backups, made in this process of a real Redis."""

import gzip
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from msgspec import structs

from harness.games import GAMES, campaigns_in
from harness.pictures import picture
from harness.s3 import BUCKET, s3_server
from harness.stack import LiveCampaign
from harness.waiting import eventually
from rollbook.audit.live import audit
from rollbook.backup import fingerprints, operations, requests, retention
from rollbook.backup.operations import RestoreRequest
from rollbook.backup.service import AutoBackup, BackupSettings
from rollbook.base.errors import RollbookError
from rollbook.base.places import Folder
from rollbook.campaigns.log_export import export
from rollbook.campaigns.members import tokens
from rollbook.campaigns.members.tokens import TokenRequest
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.monitoring.probes import Probes
from rollbook.monitoring.status import status
from rollbook.store import Store
from rollbook.store.pictures import Picture
from rollbook.store.upkeep.backups import BackupFile
from rollbook.upkeep.bundle import bundle
from rollbook.upkeep.erasure import erase_campaign
from rollbook.worker.archiver import ArchiveSettings, send_away


@pytest.fixture
async def store(source, installation):
    """It has the two campaigns of `source`, and no worker."""
    async with await Store.open(installation.redis_url) as store:
        with source.file.open("rb") as file:
            await operations.restore(campaigns_in(store), file, RestoreRequest())
        yield store


def autobackup(store, data, place=None, every=3600, **more):
    place = str(place or data / "backups")
    settings = BackupSettings(
        data_folder=data, place=place, every=every, games=lambda: GAMES, **more
    )
    return AutoBackup(store, settings)


def contents(folder):
    return {each.name: gzip.decompress(each.read_bytes()) for each in sorted(folder.iterdir())}


async def restore(store, name, *only, replace=False):
    async with operations.opened(store, name) as file:
        wanted = RestoreRequest(list(only), replace)
        done = await operations.restore(campaigns_in(store), file, wanted)
    return {each.campaign: each for each in done.campaigns}


async def invite(store, campaign, member):
    roster = await ViewReader(campaigns_in(store)).roster(campaign)
    return await tokens.issue(store, roster, TokenRequest(member=member), by=None, public_url=None)


async def log_of(store, campaign):
    return b"".join([line async for line in await export(campaigns_in(store), campaign)])


async def test_one_is_made_for_a_new_release_and_for_a_change(source, store, tmp_path, monkeypatch):
    async def occasions():
        return [each.occasion for each in (await requests.status(store)).files]

    async def is_one_scheduled():
        return "scheduled" in await occasions()

    for _ in range(2):
        await autobackup(store, tmp_path).start()
    assert await occasions() == ["upgrade"]
    monkeypatch.setattr(fingerprints, "of_release", lambda: "other code, with the same number")
    await autobackup(store, tmp_path).start()
    assert await occasions() == ["upgrade"] * 2

    async with autobackup(store, tmp_path, every=0).running():
        await requests.back_up(store, "asked")
        await invite(store, source.ring.id, "ben")
        await eventually(is_one_scheduled)
        await requests.back_up(store, "asked")
        assert await occasions() == ["asked", "scheduled", "asked", "upgrade", "upgrade"]
        found = (await status(store)).backups
        assert (found.last_good, found.warnings()) == (found.files[0].at, [])
    assert {each.stat().st_mode & 0o777 for each in (tmp_path / "backups").iterdir()} == {0o600}
    assert "rollbook autobackup" in (await requests.status(store)).warnings()[0]


async def test_what_is_withdrawn_leaves_every_backup_and_never_comes_back(
    store, installation, tmp_path
):
    installation.start("worker")
    table, folder = installation.campaign(), tmp_path / "backups"
    photo, face = (Picture.new(picture(each, format="WEBP")) for each in ("red", "blue"))
    for each in (photo, face):
        await store.pictures.keep(table.id, each, "ana", 2**20)
    table.play(
        "one_ring.create_hero",
        "ana",
        hero="a",
        name="A",
        endurance=25,
        hope=12,
        attributes={"body": 5, "heart": 5, "wits": 5},
    )
    table.play("character.portrait", "ana", character="a", picture=face.id)
    post = table.play("story.post", "ana", note="Elm Street", pictures=[photo.id], secret=True)
    table.play("story.amend", "ana", seq=post["seq"], note="12 Elm Street")
    lost, kept = await invite(store, table.id, "ana"), await invite(store, table.id, "ben")
    zipped = tmp_path / "bundle.zip"
    zipped.write_bytes(b"".join([e async for e in await bundle(campaigns_in(store), table.id)]))

    async def is_clean():
        return (
            b"Elm Street" not in await log_of(store, table.id)
            and await store.pictures.ids(table.id) == []
            and not await tokens.find(store, lost.token)
            and not any(
                part.missing_text for part in (await audit(campaigns_in(store), table.id)).sessions
            )
            and (await audit(campaigns_in(store), table.id)).verdict == "sound"
        )

    async with autobackup(store, tmp_path).running():
        await requests.back_up(store, "asked")
        oldest, _ = before = contents(folder)
        shutil.copy(folder / oldest, downloaded := tmp_path / "downloaded")
        table.play("campaign.erase_text", "ana", seq=post["seq"])
        table.play("character.portrait", "ana", character="a")
        await tokens.revoke(store, table.id, lost.id)
        await requests.redacted(store, table.id)
        for name, now in contents(folder).items():
            for gone in (b"Elm Street", b'"type":"picture"', b'"id":"%s"' % lost.id.encode()):
                assert (gone in before[name], gone in now) == (True, False)

    installation.redis.flushall()
    async with autobackup(store, tmp_path).running():
        assert table.id in (await requests.status(store)).lost
        with downloaded.open("rb") as file:
            wanted = RestoreRequest([table.id])
            [done] = (await operations.restore(campaigns_in(store), file, wanted)).campaigns
        assert (done.outcome, done.revoked, done.erased) == ("restored", 1, 1)
        assert await is_clean()
        assert await tokens.find(store, kept.token)

        await erase_campaign(store, table.id)
        await requests.redacted(store, table.id)
        assert not any(
            b'"campaign":"%s","seq"' % table.id.encode() in e for e in contents(folder).values()
        )
        assert table.id not in (await requests.status(store)).lost
        with zipped.open("rb") as file:
            await operations.bring_in(campaigns_in(store), file)
        assert await is_clean()


async def test_taking_a_campaign_back_loses_nothing(source, store, installation, tmp_path):
    installation.start("worker")
    ring = LiveCampaign(installation, source.ring.id)
    async with autobackup(store, tmp_path).running():
        [earlier] = contents(tmp_path / "backups")
        ring.play("story.post", note="A week of play.")
        ring.play("member.remove", member="ana")
        ring.play("member.add", member="cleo", role="player")
        ben, cleo = await invite(store, ring.id, "ben"), await invite(store, ring.id, "cleo")

        back = (await restore(store, earlier, ring.id, replace=True))[ring.id]
        assert b"A week of play." not in await log_of(store, ring.id)
        works = [bool(await tokens.find(store, e)) for e in (source.token, ben.token, cleo.token)]
        assert works == [False, True, False]
        assert await store.erasures.tombstone(ring.id) is None
        ring.play("dice.roll", formula="d6")

        for _ in range(5):
            await requests.back_up(store, "restore")
        await restore(store, back.replaced, ring.id, replace=True)
        assert b"A week of play." in await log_of(store, ring.id)
        assert await tokens.find(store, cleo.token)


async def test_an_erasure_reaches_edits_that_were_taken_back(store, installation, tmp_path):
    installation.start("worker")
    table, folder = installation.campaign(), tmp_path / "backups"
    post, other = (table.play("story.post", "ana", note=e)["seq"] for e in ("Elm Street", "Hi"))
    page = table.play("journal.write", page="home", title="Elm Street")["seq"]
    async with autobackup(store, tmp_path).running():
        [earlier] = contents(folder)
        table.play("story.amend", "ana", seq=post, note="12 Elm Street")
        table.play("story.amend", "ana", seq=other, note="Well met")
        table.play("journal.write", page="home", note="At 12 Elm Street")
        table.play("journal.annotate", page="home", note="Or 14 Elm Street")
        table.play("story.post", page="home")
        later = (await restore(store, earlier, table.id, replace=True))[table.id].replaced
        table.play("campaign.erase_text", seq=page)
        table.play("campaign.erase_text", "ana", seq=post)
        await requests.redacted(store, table.id)
        assert not any(b"Elm Street" in each for each in contents(folder).values())

        await restore(store, later, table.id, replace=True)
        assert b"Well met" in await log_of(store, table.id)
        report = await audit(campaigns_in(store), table.id)
        assert not any(part.missing_text for part in report.sessions)


async def test_thinning_spares_the_only_copy_of_a_lost_campaign(
    source, store, installation, tmp_path
):
    ring, other = source.ring.id, source.other.id
    async with autobackup(store, tmp_path).running():
        for _ in range(2):
            last = await requests.back_up(store, "asked")
    installation.redis.flushall()
    async with autobackup(store, tmp_path).running():
        found = await requests.status(store)
        assert found.lost == {ring: last.name, other: last.name}
        assert f"rollbook restore {tmp_path}/backups/{last.name}" in found.warnings()[-1]
        with pytest.raises(RollbookError, match="there is no campaign"):
            await requests.back_up(store, "asked")

        await restore(store, last.name, other)
        installation.start("worker")
        LiveCampaign(installation, ring).play("campaign.create", name="Namesake", game="one_ring")
        await erase_campaign(store, ring)
        for _ in range(5):
            await requests.back_up(store, "asked")
        files = [each for each in (await requests.status(store)).files if each.occasion == "asked"]
        assert [each.campaigns for each in files] == [1, 1, 1, 2]
        assert (await restore(store, last.name))[ring].outcome == "restored"


def test_a_few_days_weeks_and_months_are_kept():
    today = datetime(2026, 12, 31, 5, tzinfo=UTC)
    sound = {"occasion": "scheduled", "size": 1, "campaigns": 1, "good": True, "ours": True}
    files = [BackupFile(name=f"{n}", at=today - timedelta(days=n), **sound) for n in range(400)]

    def ages_kept(files):
        return sorted(int(each.name) for each in set(files) - set(retention.surplus(files)))

    assert ages_kept(files) == [0, 1, 2, 3, 4, 5, 6, 11, 18, 31, 61, 92, 122, 153]
    spoiled = [structs.replace(each, good=False) for each in files[:300]]
    assert set(ages_kept(spoiled + files[300:])) > set(range(300, 307))


async def test_a_copy_of_the_data_folder_leaves_the_original_s_backups_alone(
    source, store, tmp_path
):
    live, copy, place = tmp_path / "live", tmp_path / "copy", tmp_path / "shared"
    await autobackup(store, live, place).start()
    original = contents(place)
    shutil.copytree(live, copy)
    async with autobackup(store, copy, place).running():
        await erase_campaign(store, source.ring.id)
        for _ in range(5):
            await requests.back_up(store, "upgrade")
        files = (await requests.status(store)).files
        assert [each.ours for each in files if each.occasion == "upgrade"] == [True] * 3 + [False]
    assert contents(place).items() > original.items()

    moved = live.rename(tmp_path / "moved")
    await autobackup(store, moved, place).start()
    assert contents(place).keys() > original.keys()
    assert not contents(place).items() > original.items()


async def test_an_erasure_is_not_done_while_the_backups_disk_is_away(source, store, tmp_path):
    ring, place = source.ring.id, tmp_path / "mounted"
    await autobackup(store, tmp_path / "data", place).start()
    disk = place.rename(tmp_path / "disk")
    place.mkdir()
    await erase_campaign(store, ring)
    async with autobackup(store, tmp_path / "data", place).running():
        with pytest.raises(RollbookError, match="Mount its disk"):
            await requests.redacted(store, ring)
    shutil.rmtree(place)
    disk.rename(place)
    async with autobackup(store, tmp_path / "data", place).running():
        await requests.redacted(store, ring)
        assert [each.campaigns for each in (await requests.status(store)).files] == [1]


async def test_an_erasure_is_not_done_where_old_versions_stay(source, store, tmp_path, monkeypatch):
    async def find(place, name, plain=Folder.find):
        return (await plain(place, name))._replace(is_versioned=True)

    monkeypatch.setattr(Folder, "find", find)
    async with autobackup(store, tmp_path).running():
        await erase_campaign(store, source.ring.id)
        with pytest.raises(RollbookError, match="keeps old versions"):
            await requests.redacted(store, source.ring.id)
        assert "keeps old versions" in (await requests.status(store)).warnings()[0]


async def test_a_failure_stops_nothing_and_is_told_until_it_is_mended(store, tmp_path):
    async def figures():
        (probes := Probes()).watch(store)
        lines = (await probes.metrics()).decode().splitlines()
        return [float(each.split()[1]) for each in lines if re.match(r"rollbook_\w*backup", each)]

    (place := tmp_path / "backups").write_text("in the way")
    async with autobackup(store, tmp_path).running():
        with pytest.raises(RollbookError, match=f"no backup was made: {place}"):
            await requests.back_up(store, "asked")
        assert await figures() == [0, 1]
        place.unlink()
        made = await requests.back_up(store, "asked")
        assert await figures() == [pytest.approx(made.at.timestamp(), abs=0.01), 0]


async def test_an_archived_campaign_needs_no_archive_to_be_saved(source, store, tmp_path):
    ring, archive = source.ring.id, tmp_path / "archive"
    archive.mkdir()
    async with autobackup(store, tmp_path).running():
        while not await store.archive.summary(ring):
            await send_away(campaigns_in(store), ring, ArchiveSettings(str(archive), 0))
        archive.rename(tmp_path / "away")
        made = await requests.back_up(store, "asked")
        assert (made.good, made.campaigns) == (True, 2)
        assert (await restore(store, made.name, ring, replace=True))[ring].outcome == "restored"
    assert (await audit(campaigns_in(store), ring)).verdict == "sound"
    first, second, _ = (
        [line for line in each.splitlines() if not line.startswith(b'{"type"')]
        for each in contents(tmp_path / "backups").values()
    )
    assert first == second


async def test_the_bot_s_file_goes_to_s3_and_comes_back(source, store, tmp_path, monkeypatch):
    (path := tmp_path / "discord" / "7.sqlite3").parent.mkdir()
    with s3_server(tmp_path / "s3") as s3:
        for name, value in s3.env.items():
            monkeypatch.setenv(name, value)
        with closing(sqlite3.connect(path, isolation_level=None)) as bot:
            bot.executescript("PRAGMA journal_mode = WAL; CREATE TABLE seats AS SELECT 'ana'")
            service = autobackup(store, tmp_path, f"s3://{BUCKET}/{tmp_path.name}")
            await service.start()
        shutil.rmtree(path.parent)
        await erase_campaign(store, source.ring.id)
        await service.start()
        [file] = (await requests.status(store)).files
        assert s3.names() == [f"{tmp_path.name}/{file.name}"]
        assert list(await restore(store, file.name)) == [source.other.id]
    with closing(sqlite3.connect(path)) as bot:
        assert bot.execute("SELECT * FROM seats").fetchall() == [("ana",)]
