"""Writing a session's recap as it closes, and again if an undo reaches back into it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import structlog

from rollbook.base.time_slices import give_way
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.entry_writer import EntryWriter
from rollbook.campaigns.log.fold import load
from rollbook.store import AWAY
from rollbook.store.queues.shards import NewEntry
from rollbook.worker.budget import Budget
from rollbook_events import Command
from rollbook_events.record import read_raw_record
from rollbook_events.table.commands import CloseSession, Undo
from rollbook_events.table.journal import AnnotatePage, WritePage
from rollbook_events.via import BY_SERVER
from rollbook_projections.table.recap import Recap
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.campaign import Campaign, Session
from rollbook_rules.table.pages import numbered_id
from rollbook_rules.table.permissions import first_game_master

log = structlog.get_logger()

MOST_ENTRIES = 2000
"""The shard's other commands wait meanwhile, so of a longer session only the last are read."""
RECAPPED = (CloseSession, Undo)

_LONGEST_TITLE = 200


@dataclass
class Recaps:
    """`unstored` are the entries that the writer has made and that are not yet committed."""

    campaigns: Campaigns
    writer: EntryWriter
    unstored: Sequence[NewEntry]
    budget: Budget
    append: Callable[[Command], Awaitable[object]]

    async def follow(self, command: Command) -> None:
        """Just after one of the `RECAPPED`. No slip in a game's views may cost that its entry."""
        try:
            await (self._correct() if isinstance(command, Undo) else self._begin())
        except AWAY:
            raise
        except Exception:
            log.exception("a recap could not be written", campaign=command.campaign)

    async def _begin(self) -> None:
        table = self.writer.campaign.table
        session = table.sessions[-1]
        if parts := await self._drafted(session):
            id = f"recap-{session.number}"
            id += f"-{self.writer.hash[:8]}" * (id in table.journal.numbers)
            words = self.campaigns.games.words(Roster.of(self.writer.campaign))
            title = words.say("recap.title", number=session.number, title=session.title)
            await self._append(WritePage, id, parts[0], title=title[:_LONGEST_TITLE], kind="recap")
            if parts[1]:
                await self._append(AnnotatePage, id, parts[1])

    async def _correct(self) -> None:
        """As an edit of the last draft, so what people wrote since is kept."""
        table, undo = self.writer.campaign.table, self.writer.campaign.seq
        earliest = min(takewhile(lambda seq: table.undone[seq] == undo, reversed(table.undone)))
        reached = takewhile(lambda each: (each.last or undo) > earliest, reversed(table.sessions))
        for session in reached:
            page = table.journal.pages.get(session.last + 1) if session.last else None
            if page and not page.removed and (base := await self._last_draft([*page.wordings])):
                public, secret = await self._drafted(session, even_if_empty=True) or ("", "")
                await self._append(WritePage, numbered_id(page), public, base=base)
                if base := await self._last_draft(page.annotations):
                    await self._append(AnnotatePage, numbered_id(page), secret, base=base)

    async def _append(
        self, kind: type[WritePage | AnnotatePage], page: str, note: str, /, **fields: Any
    ) -> None:
        campaign, id = self.writer.campaign, f"recap-{self.writer.hash[:32]}"
        actor = first_game_master(campaign.table.members)
        await self.append(kind(page, id=id, campaign=campaign.id, actor=actor, note=note, **fields))

    async def _last_draft(self, wordings: list[int]) -> int | None:
        for seq in reversed(wordings):
            async for entry in self._entries(seq - 1, seq):
                if read_raw_record(entry).body.via == BY_SERVER:
                    return seq
        return None

    async def _drafted(
        self, session: Session, *, even_if_empty: bool = False
    ) -> tuple[str, str] | None:
        """The page and the game masters' part, unless nothing happened."""
        games, roster = self.campaigns.games, Roster.of(self.writer.campaign)
        last = session.last or roster.seq
        first = max(session.first, last - MOST_ENTRIES + 1)
        campaign = await self._state_at(first - 1)
        with self.budget:
            recap = Recap(games.systems[roster.game], roster, campaign)
        async for entry in self._entries(first - 1, last):
            with self.budget:
                recap.take(games.rulebooks.fold(campaign, entry))
            await give_way()
        if recap.is_empty and not even_if_empty:
            return None
        steps, is_done = recap.compare_sheets(), False
        while not is_done:
            with self.budget:
                is_done = next(steps, True) is True
            await give_way()
        cut = games.words(roster).say("recap.cut", count=MOST_ENTRIES) * (first > session.first)
        return f"{cut}\n\n{recap.for_everyone()}".strip(), recap.for_game_masters()

    @property
    def _stored(self) -> int:
        return self.unstored[0].seq - 1

    async def _state_at(self, seq: int) -> Campaign:
        id, rulebooks = self.writer.campaign.id, self.campaigns.games.rulebooks
        if self._stored:
            campaign = (await load(self.campaigns, id, at=min(seq, self._stored))).campaign
        else:
            campaign = rulebooks.begin(id, self.unstored[0].entry)
        async for entry in self._entries(campaign.seq, seq):
            rulebooks.fold(campaign, entry)
        return campaign

    async def _entries(self, after: int, through: int) -> AsyncIterator[bytes]:
        id, stored = self.writer.campaign.id, min(through, self._stored)
        if after < stored:
            async for page in self.campaigns.store.log.pages(id, after=after, through=stored):
                for each in page:
                    yield each.entry
        for new in self.unstored:
            if after < new.seq <= through:
                yield new.entry
