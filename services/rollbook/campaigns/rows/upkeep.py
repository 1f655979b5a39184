"""Keeping a host's files of rows warm, and free of what was erased or archived."""

import asyncio
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from logging import getLogger

from msgspec import DecodeError

from rollbook.base.errors import Damaged, NotFound, UnknownGame
from rollbook.campaigns import Campaigns
from rollbook.campaigns.rows.builder import advance, are_of_this_log, file_of
from rollbook.campaigns.rows.reader import afresh_if_damaged
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.projections.file import ENTRIES, table_of
from rollbook.store import AWAY
from rollbook.store.bells import ERASURES
from rollbook_projections.table.roster import Roster

log = getLogger(__name__)

_PAUSE_SECONDS = 0.25
_SWEEP_SECONDS = 300


async def warm(campaigns: Campaigns, roster: Roster) -> bool:
    """Write one batch of what readers are likely to ask for. Says whether there was any."""
    wanted = [e for e in campaigns.games.projections if e.language in (None, roster.language)]
    work = partial(advance, campaigns, roster, wanted)
    return await afresh_if_damaged(campaigns, roster.campaign, work)


async def rebuild_rows(campaigns: Campaigns, roster: Roster) -> None:
    campaigns.rows.remove(roster.campaign)
    while await warm(campaigns, roster):
        pass


def set_aside(campaigns: Campaigns, ids: Iterable[str]) -> Iterator[str]:
    """A warning for each projection that has failed on a campaign, on this host."""
    for campaign in sorted(ids):
        with suppress(sqlite3.Error, DecodeError):
            for table, each in file_of(campaigns, campaign).checkpoints().items():
                if each.failure:
                    yield (
                        f"the projection '{table.partition('/')[0]}' is set aside for "
                        f"'{campaign}': {each.failure}; mend it, then raise its version or run "
                        f"`rollbook rebuild {campaign}`"
                    )


async def scrub(campaigns: Campaigns, campaign: str) -> None:
    """See that this host's files hold nothing of a campaign that its log no longer does.

    Rows from before an upgrade are useless, so the projector is asked to make them again.
    """
    store, own = campaigns.store, file_of(campaigns, campaign)
    outdated = [each for each in campaigns.rows.files(campaign) if each.path != own.path]
    with suppress(Damaged):
        if outdated and await store.archive.summary(campaign) is None:
            await store.views.mark_stale(campaign)
    if not own.path.exists():
        return campaigns.rows.remove(campaign)
    for file in outdated:
        file.remove()
    try:
        if await store.archive.summary(campaign) is not None:
            return campaigns.rows.remove(campaign)
        roster = await ViewReader(campaigns).roster(campaign)
        erasure = max(roster.erased.values(), default=0)
        installed = {table_of(each): each for each in campaigns.games.projections}
        while True:
            found = await campaigns.rows.in_thread(campaign, own.checkpoints)
            if not await are_of_this_log(campaigns, campaign, found.values()):
                return campaigns.rows.remove(campaign)
            found.pop(ENTRIES, None)
            behind = [name for name, e in found.items() if e.known < erasure and not e.failure]
            if not behind:
                return None
            if behind[0] in installed:
                await advance(campaigns, roster, [installed[behind[0]]])
            else:
                await campaigns.rows.in_thread(campaign, own.drop, behind[0])
    except (NotFound, Damaged, UnknownGame, sqlite3.Error, DecodeError):
        campaigns.rows.remove(campaign)


async def keep_scrubbed(campaigns: Campaigns) -> None:
    """Scrub a campaign after each erasure, and all now and then: archiving rings no bell."""
    await campaigns.rows.in_use.wait()
    next_sweep = 0.0
    with campaigns.store.bells.listen(ERASURES) as bell:
        while True:
            due = bell.take_campaigns()
            if due is None or time.monotonic() >= next_sweep:
                due, next_sweep = campaigns.rows.campaigns(), time.monotonic() + _SWEEP_SECONDS
            for campaign in due:
                try:
                    await scrub(campaigns, campaign)
                except AWAY:
                    bell.ring()
                    break
                except Exception:
                    log.exception("cannot scrub the index of '%s'", campaign)
            await asyncio.sleep(_PAUSE_SECONDS)
            await bell.wait()
