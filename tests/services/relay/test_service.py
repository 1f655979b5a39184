import asyncio
import threading

from msgspec import json

from harness.receiver import welcome
from harness.waiting import until
from rollbook.store import Store
from rollbook.store.webhooks import Delivery, Progress


def posts(count):
    return [{"type": "story.post", "note": str(n)} for n in range(count)]


def with_store(installation, work):
    async def opened():
        async with await Store.open(installation.redis_url) as store:
            return await work(store)

    return asyncio.run(opened())


def test_relays_share_the_work_and_one_takes_over_from_a_killed_one(installation, receiver, hook):
    installation.start("worker")
    relays = {relay.pid: relay for relay in (installation.start("relay") for _ in range(2))}
    campaign = installation.campaign()

    async def holder(store):
        holders = await store.leases("relay").holders()
        if len(holders) == store.keys.shards and len(set(holders.values())) == 2:
            return int(holders[str(store.keys.shard_of(campaign.id))].split(":")[1])
        return None

    doomed, killed = relays[until(lambda: with_store(installation, holder))], threading.Event()
    receiver.answer = lambda r: (r.json["data"]["note"] != "3" or killed.wait()) and welcome(r)
    hook(campaign, receiver.url)
    campaign.play_all(*posts(6))
    receiver.tried(4)
    doomed.kill()
    doomed.wait()
    killed.set()

    requests = receiver.tried(7)
    assert "".join(each.json["data"]["note"] for each in requests) == "0123345"
    assert requests[3].headers["webhook-id"] == requests[4].headers["webhook-id"]


def test_dumped_webhooks_load_again_and_go_on_from_their_cursors(stack, campaign, receiver, hook):
    added = hook(campaign, receiver.url)
    campaign.play_all(*posts(1))
    until(lambda: added.standing().behind == 0)
    dumped = json.encode(with_store(stack, lambda store: store.webhooks.dump(campaign.id)))
    with_store(stack, lambda store: store.webhooks.remove(campaign.id, added.webhook.id))
    campaign.play("story.post", note="missed")

    deliveries = json.decode(dumped, type=list[Delivery])
    assert not with_store(stack, lambda store: store.webhooks.load("nowhere", deliveries))
    assert with_store(stack, lambda store: store.webhooks.load(campaign.id, deliveries))
    assert [each.json["data"]["note"] for each in receiver.taken(2)] == ["0", "missed"]


def test_a_relay_that_fell_behind_cannot_wind_a_cursor_back(stack, campaign, receiver, hook):
    added = hook(campaign, receiver.url)
    [stale] = with_store(stack, lambda store: store.webhooks.dump(campaign.id))
    campaign.play_all(*posts(3))
    until(lambda: added.standing().behind == 0)

    late = Progress(cursor=5)
    assert not with_store(stack, lambda store: store.webhooks.advance(campaign.id, stale, late))
    assert added.standing().cursor == 7
