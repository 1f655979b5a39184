"""What `/readyz` and `/metrics` mean, on every service.

Neither needs a token, so no label names a member, or any campaign but one that is set aside.
"""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from rollbook.base.errors import Damaged
from rollbook.monitoring.survey import SERVICES, Survey, survey
from rollbook.store import AWAY, Store

_FRESH_SECONDS = 1
_PATIENCE_SECONDS = 4


def is_forwarded(headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Whether a request came through a proxy or a tunnel. Those get no metrics."""
    return any(name.startswith((b"forwarded", b"x-forwarded-")) for name, _ in headers)


class Probes:
    def __init__(self) -> None:
        self._store: Store | None = None
        self._turn = asyncio.Lock()
        self._figures = b""
        self._stale_at = 0.0

    def watch(self, store: Store) -> None:
        """Until this is called, Redis counts as away."""
        self._store = store

    async def check_ready(self) -> None:
        """Raises one of `AWAY` unless Redis answers. Other services are not asked after."""
        await self._connected().leases("worker").holders()

    async def metrics(self) -> bytes:
        """This process's, then the installation's. Redis is read at most once a second."""
        async with self._turn:
            if time.monotonic() >= self._stale_at:
                self._figures = generate_latest(_Figures(await self._survey()))
                self._stale_at = time.monotonic() + _FRESH_SECONDS
        return generate_latest() + self._figures

    async def _survey(self) -> Survey | None:
        with suppress(*AWAY, Damaged):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await survey(self._connected())
        return None

    def _connected(self) -> Store:
        if self._store is None:
            raise ConnectionError("Redis has not answered yet")
        return self._store


@dataclass
class _Figures:
    found: Survey | None

    def collect(self) -> Iterator[Metric]:
        found = self.found
        yield _gauge("redis_up", "1 if Redis gave the installation's figures.", found is not None)
        if found is None:
            return
        yield _gauge("campaigns", "Campaigns.", sum(shard.campaigns for shard in found.shards))
        yield _gauge("queued_commands", "Commands not yet decided.", found.queued())
        yield _gauge("queue_lag_seconds", "The longest wait at a queue's head.", found.queue_lag())
        yield _gauge("stale_views", "Campaigns whose stored views are behind.", found.stale_views())
        yield _gauge("projector_lag_seconds", "The longest that any is.", found.projector_lag())
        yield _gauge("dead_letters", "Dead letters kept.", found.dead_letters)
        troubled = bool(found.archive_troubles)
        yield _gauge("archive_failing", "1 if the archive is away, full or refuses.", troubled)
        failing = sum(each.state != "ok" for each in found.webhooks)
        yield _gauge("failing_webhooks", "Webhooks that are failing or stopped.", failing)
        behind = sum(each.behind for each in found.webhooks)
        yield _gauge("webhook_backlog", "Entries that webhooks have yet to pass.", behind)
        made = found.backups.last_good.timestamp() if found.backups.last_good else 0
        yield _gauge("last_backup_timestamp_seconds", "When the last good one was made.", made)
        yield _gauge("backup_warnings", "Warnings about backups.", len(found.backups.warnings()))
        yield _gauge("damaged_campaigns", "Campaigns that are set aside.", len(found.set_aside))
        damaged = GaugeMetricFamily(
            "rollbook_damaged_campaign", "1 for a campaign that is set aside.", labels=["campaign"]
        )
        for campaign in found.set_aside:
            damaged.add_metric([campaign], 1)
        yield damaged
        unserved = GaugeMetricFamily(
            "rollbook_unserved_shards", "Shards that no process holds.", labels=["service"]
        )
        for service in SERVICES:
            unserved.add_metric([service], found.unserved(service))
        yield unserved


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"rollbook_{name}", meaning, value)
