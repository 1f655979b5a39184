"""Reading costs the same however long the log, what is derived comes back, and nothing creeps."""

import asyncio
import gc

import pytest

from harness.commands import create, roll, rolls
from harness.games import GAMES, campaigns_in
from harness.waiting import eventually
from harness.workers import working
from rollbook.base.tasks import stop
from rollbook.campaigns.commands.entry_writer import EntryWriter
from rollbook.campaigns.commands.sender import Sender
from rollbook.campaigns.log.fold import SNAPSHOT_EVERY, Folded, load
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.campaigns.views.view_set import draw, rebuild
from rollbook.projector.service import project
from rollbook.store.log import Log
from rollbook.store.queues.letters import Letter
from rollbook_projections.table.roster import OPERATOR

ENTRIES = 4 * SNAPSHOT_EVERY + 50


async def play(url, commands):
    async with working(url) as store, Sender(store) as sender:
        return [reply async for reply in sender.send_all(commands, timeout=60)]


@pytest.fixture
async def ford(server, store):
    """The keys of a long campaign, with its views and snapshots."""
    await play(server.url, [create("ford"), *rolls("ford", ENTRIES - 1)])
    await rebuild(campaigns_in(store), "ford")
    return store.keys.campaign("ford")


@pytest.fixture
def entries_read(monkeypatch):
    read, page = [], Log.page

    async def counted(*args, **kwargs):
        found = await page(*args, **kwargs)
        read.extend(found)
        return found

    monkeypatch.setattr(Log, "page", counted)
    return read


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


async def test_a_cold_campaign_and_a_look_back_read_from_snapshots(
    server, store, ford, entries_read
):
    (reply,) = await play(server.url, [roll("ford")])
    assert reply.seq == ENTRIES + 1
    assert 0 < len(entries_read) <= SNAPSHOT_EVERY

    for at in (1, SNAPSHOT_EVERY, 4 * SNAPSHOT_EVERY - 1):
        entries_read.clear()
        assert (await ViewReader(campaigns_in(store)).state("ford", at)).seq == at
        assert 0 < len(entries_read) <= SNAPSHOT_EVERY


async def delete(redis, key):
    await redis.delete(key)


async def garble(redis, key):
    fields = [name for name in await redis.hkeys(key) if name not in (b"version", b"hash")]
    await redis.hset(key, mapping=dict.fromkeys(fields, b"\xff{garbage"))


async def overwrite_with_a_string(redis, key):
    await redis.set(key, "not a hash")


@pytest.mark.parametrize("damage", [delete, garble, overwrite_with_a_string, "an upgrade"])
async def test_damaged_or_outdated_snapshots_and_views_come_back(
    store, ford, damage, entries_read, monkeypatch
):
    company = await ViewReader(campaigns_in(store)).company("ford", OPERATOR)
    sound = await store.views.everything("ford")
    if damage == "an upgrade":
        monkeypatch.setattr(GAMES, "version", "next")
        sound["version"] = b"next"
    else:
        await damage(store.redis, ford.snapshots)
        await damage(store.redis, ford.views)

    assert await ViewReader(campaigns_in(store)).company("ford", OPERATOR) == company
    assert len(entries_read) >= ENTRIES

    async def are_back():
        return await store.views.everything("ford") == sound

    projector = asyncio.create_task(project(campaigns_in(store)))
    await eventually(are_back, "the views to be drawn again")
    await stop([projector])
    entries_read.clear()
    assert draw(GAMES, (await load(campaigns_in(store), "ford")).campaign).items() <= sound.items()
    assert len(entries_read) <= SNAPSHOT_EVERY


async def test_caches_hold_no_more_campaigns_than_they_are_told_to(server, store):
    campaigns = [f"table-{n}" for n in range(30)]
    writers, states = alive(EntryWriter), alive(Folded)
    reading = ViewReader(campaigns_in(store), cache=5)
    async with working(server.url, cache=5), Sender(store) as sender:
        for make in (create, roll):
            replies = [each async for each in sender.send_all(map(make, campaigns), timeout=60)]
        for campaign in campaigns:
            await reading.state(campaign)

        assert [reply.seq for reply in replies] == [2] * 30
        assert (alive(EntryWriter) - writers, alive(Folded) - states) == (5, 5)


class Trouble(Exception):
    pass


async def fail(batch):
    raise Trouble


async def nothing_is_left(store):
    async def is_alone():
        return (await store.redis.info("clients"))["connected_clients"] == 1

    assert asyncio.all_tasks() == {asyncio.current_task()}
    await eventually(is_alone, "the subscriber's connection to close")


async def test_subscribing_again_and_again_leaves_no_connection_task_or_object(store):
    async def resubscribe(times):
        for _ in range(times):
            with pytest.raises(Trouble):
                await claim.follow(fail)
            waiting = asyncio.create_task(idle.follow(fail))
            while not (await store.redis.info("clients"))["blocked_clients"]:
                pass
            await stop([waiting])
        await nothing_is_left(store)
        gc.collect()
        return len(gc.get_objects())

    await store.queues.admit(0, "bot", [Letter((0, 1), "ford", None, roll("ford"))])
    claim, idle = await store.shards.claim(0), await store.shards.claim(0)
    idle.cursor = b"9999999999999-0"

    warm = await resubscribe(20)
    assert await resubscribe(100) - warm < 100


async def test_a_subscriber_that_is_stopped_at_any_step_leaves_no_connection_or_task(store):
    claim = await store.shards.claim(0)
    for steps in range(100):
        following = asyncio.create_task(claim.follow(fail))
        for _ in range(steps):
            await asyncio.sleep(0)
        await stop([following])
        await nothing_is_left(store)
