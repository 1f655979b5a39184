"""The survey, with each campaign and what deserves attention: `rollbook status --json`."""

from collections.abc import Iterator

from msgspec import Struct, structs

from rollbook.monitoring.survey import Survey, survey
from rollbook.store import Store
from rollbook.store.server_warnings import server_warnings

_WITHOUT = {
    "worker": "commands wait",
    "projector": "views are drawn afresh for each reader",
    "relay": "webhooks wait",
}
_LATE_SECONDS = 10


class CampaignStatus(Struct, frozen=True, kw_only=True):
    id: str
    shard: int
    entries: int
    queued: int


class Status(Survey, frozen=True, kw_only=True):
    campaigns: list[CampaignStatus]
    warnings: list[str]


async def status(store: Store) -> Status:
    found = await survey(store)
    return Status(
        **structs.asdict(found),
        campaigns=await _campaigns(store),
        warnings=[*await server_warnings(store.redis), *_troubles(found)],
    )


async def _campaigns(store: Store) -> list[CampaignStatus]:
    queued: dict[str, int] = {}
    for shard in range(store.keys.shards):
        queued |= (await store.backlogs.shard(shard)).commands
    return [
        CampaignStatus(
            id=campaign,
            shard=store.keys.shard_of(campaign),
            entries=head.seq,
            queued=queued.get(campaign, 0),
        )
        for campaign in await store.log.campaigns()
        if (head := await store.log.head(campaign))
    ]


def _troubles(found: Survey) -> Iterator[str]:
    for service, effect in _WITHOUT.items():
        unserved = found.unserved(service)
        if unserved and (service != "relay" or found.webhooks):
            shards = f"{unserved} of {len(found.shards)} shards"
            yield f"no {service} holds {shards}, so {effect}; run `rollbook {service}`"
    if found.queue_lag() > _LATE_SECONDS:
        yield f"a command has been waiting for {found.queue_lag():.0f} seconds"
    if found.projector_lag() > _LATE_SECONDS:
        yield f"stored views have been behind for {found.projector_lag():.0f} seconds"
    for each in found.webhooks:
        if each.state != "ok":
            yield (
                f"webhook {each.id} of '{each.campaign}' is {each.state}; "
                "see `rollbook webhooks list`"
            )
