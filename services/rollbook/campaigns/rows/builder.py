"""Bringing a campaign's rows up to its log, a batch at a time. Any process may."""

import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from msgspec import Raw, json, structs

from rollbook.base.errors import RollbookError
from rollbook.base.time_slices import give_way
from rollbook.campaigns import Campaigns
from rollbook.campaigns.log.fold import Folded, follow, hash_at, load_before
from rollbook.projections.file import (
    ENTRIES,
    Batch,
    Checkpoint,
    Checkpoints,
    EntryRow,
    RowFile,
    table_of,
)
from rollbook_events.entry import Text
from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.table.events import PlayUndone, StoryAmended, is_backstage
from rollbook_projections.rows import Projection, Row
from rollbook_projections.table.chronicle import post_in
from rollbook_projections.table.projection import Recalled, session_at
from rollbook_projections.table.roster import Roster
from rollbook_projections.table.row_maker import Forgotten, RowMaker
from rollbook_rules.table.campaign import Campaign

BATCH = 200


class _Follower(NamedTuple):
    folded: Folded
    maker: RowMaker


def file_of(campaigns: Campaigns, campaign: str) -> RowFile:
    return campaigns.rows.file(campaign, campaigns.games.version)


async def are_of_this_log(
    campaigns: Campaigns, campaign: str, found: Collection[Checkpoint]
) -> bool:
    """They are not after a rollback or a repair, or if another campaign has taken the id."""
    ends = {(each.seq, each.hash) for each in found}
    return all([await hash_at(campaigns.store, campaign, seq) == hash for seq, hash in ends])


async def advance(
    campaigns: Campaigns, roster: Roster, projections: Collection[Projection]
) -> bool:
    """Write one batch for those that are furthest behind `roster`. Says whether any was behind."""
    file = file_of(campaigns, roster.campaign)
    async with campaigns.rows.turn(roster.campaign):
        found = await campaigns.rows.in_thread(roster.campaign, file.checkpoints)
        if not await are_of_this_log(campaigns, roster.campaign, found.values()):
            file.remove()
            found = {}
        batch, through = _next_batch(found, projections, roster.seq)
        if batch.start.seq >= through:
            return False
        await _BatchMaker(campaigns, roster, batch).make(through)
        await campaigns.rows.in_thread(roster.campaign, file.write, batch)
        return True


def _next_batch(
    found: Checkpoints, projections: Collection[Projection], last: int
) -> tuple[Batch, int]:
    """It stops where another table is waiting, so that they go on together."""
    entries = found.get(ENTRIES, Checkpoint())
    places = {each: found.get(table_of(each), Checkpoint()) for each in projections}
    places = {each: place for each, place in places.items() if not place.failure}
    start = min(entries, *places.values()) if places else entries
    batch = Batch(found, start, start, [] if entries.seq == start.seq else None)
    batch.rows = {each: {} for each, place in places.items() if place.seq == start.seq}
    waiting = (each.seq for each in (entries, *places.values()) if each.seq > start.seq)
    return batch, min(last, start.seq + BATCH, *waiting)


async def _in_turns(steps: Iterator[None]) -> None:
    for _ in steps:
        await give_way()


class _BatchMaker:
    def __init__(self, campaigns: Campaigns, roster: Roster, batch: Batch) -> None:
        self._campaigns, self._roster, self._batch = campaigns, roster, batch

    async def make(self, through: int) -> None:
        batch, campaign = self._batch, self._roster.campaign
        followers = self._campaigns.rows.followers
        # Out of the cache meanwhile, so that one that fails half way is not kept.
        follower = followers.pop((campaign, batch.start.hash), None)
        follower = await self._follow(follower or await self._before(batch.start.seq + 1), through)
        batch.end = Checkpoint(through, follower.folded.hash, self._roster.seq)
        followers[campaign, batch.end.hash] = follower
        for seq in self._reworded() if batch.rows else ():
            batch.has_erasure |= seq in self._roster.erased
            await self._follow(await self._before(seq), seq)

    def _reworded(self) -> list[int]:
        """The entries whose rows were made before their latest amendment, or their erasure."""
        start, roster = self._batch.start, self._roster
        changes = {post: later[-1] for post, later in roster.amendments.items()} | roster.erased
        return [seq for seq, by in changes.items() if seq <= start.seq and by > start.known]

    async def _before(self, seq: int) -> _Follower:
        folded = await load_before(self._campaigns, self._roster.campaign, seq)
        return _Follower(folded, RowMaker(self._campaigns.games, folded.campaign))

    async def _follow(self, follower: _Follower, through: int) -> _Follower:
        (folded, maker), batch = follower, self._batch
        texts = await self._texts(folded.campaign.seq, through) if batch.rows else {}
        for projection in self._running():
            with self._guard(projection, folded.campaign.seq + 1):
                await _in_turns(maker.look(projection))
        async for record in follow(self._campaigns, folded, through):
            if record.seq > batch.start.seq:
                self._note(record, folded.campaign)
            for projection in self._running():
                if not projection.concerns(record):
                    continue
                encoded = batch.rows[projection][record.seq] = []
                if rows := await self._rows(maker, projection, record, texts.get(record.seq)):
                    with self._guard(projection, record.seq):
                        encoded += [Raw(json.encode(row)) for row in rows]
                await give_way()
        return follower

    async def _rows(
        self, maker: RowMaker, projection: Projection, record: Record, text: Text | None = None
    ) -> list[Row]:
        erased, time_limit = record.seq in self._roster.erased, self._campaigns.rows.time_limit
        while projection not in self._batch.failures:
            try:
                with self._guard(projection, record.seq):
                    if projection.sheets:
                        await _in_turns(maker.look(projection, record))
                    with nullcontext() if projection.is_built_in else time_limit():
                        return maker.rows(projection, record, text, erased=erased)
            except Forgotten as wanted:
                folded, then = await self._before(wanted.seq)
                [old] = [each async for each in follow(self._campaigns, folded, wanted.seq)]
                rows = await self._rows(then, projection, old)
                maker.memory[projection][old.seq] = Recalled(old.body.events, rows)
        return []

    def _running(self) -> list[Projection]:
        return [each for each in self._batch.rows if each not in self._batch.failures]

    async def _texts(self, after: int, through: int) -> dict[int, Text]:
        """A post has the words of its latest amendment."""
        log, roster, seqs = self._campaigns.store.log, self._roster, range(after + 1, through + 1)
        latest = {seq: roster.amendments[seq][-1] for seq in seqs if seq in roster.amendments}
        texts = await log.texts(roster.campaign, [*seqs, *latest.values()])
        for seq, amendment in latest.items():
            if amendment in texts:
                note = texts[amendment].note
                texts[seq] = structs.replace(texts.get(seq, texts[amendment]), note=note)
        return texts

    def _note(self, record: Record, campaign: Campaign) -> None:
        batch, amends = self._batch, None
        for event in record.body.events:
            if isinstance(event, PlayUndone):
                batch.undone += [(seq, record.seq) for seq in event.entries]
            elif isinstance(event, StoryAmended):
                amends = event.seq
        if batch.entries is not None:
            marks, post = marks_of(record.body.command), post_in(record)
            row = EntryRow(
                seq=record.seq,
                at=record.body.at,
                session=session_at(campaign),
                scene=marks.scene if marks.scene in campaign.table.scenes else "",
                aside=bool(post and post.aside),
                actor=marks.actor,
                type=marks.type,
                secret=bool(marks.secret),
                automatic=bool(marks.automatic),
                backstage=is_backstage(record.body.events),
                audience=record.body.audience,
                amends=amends,
            )
            batch.entries.append(row)

    @contextmanager
    def _guard(self, projection: Projection, seq: int) -> Iterator[None]:
        """An error's message is not kept, since it may quote words that are later erased."""
        try:
            yield
        except Forgotten:
            raise
        except RollbookError:
            self._batch.failures[projection] = f"it took too long over entry {seq}"
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self._batch.failures[projection] = (
                f"it raised {type(error).__name__} over entry {seq}, "
                f"at line {place.lineno} of {place.filename}"
            )
