"""Writing a session's recap as it closes, and again if an undo reaches back into it."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import structlog
from msgspec import structs

from rollbook.base.time_slices import give_way
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.entry_writer import EntryWriter
from rollbook.campaigns.commands.page_words import TextOf, words_for
from rollbook.campaigns.log.fold import load
from rollbook.store import AWAY
from rollbook.store.queues.shards import NewEntry
from rollbook.worker.budget import Budget
from rollbook_events import Command
from rollbook_events.table.commands import CloseSession, Undo
from rollbook_events.table.journal import AnnotatePage, WritePage
from rollbook_projections.table.recap import Recap
from rollbook_projections.table.roster import Roster
from rollbook_projections.table.text_merge import merged
from rollbook_rules.table.campaign import Campaign, Session
from rollbook_rules.table.pages import Page, numbered_id
from rollbook_rules.table.permissions import first_game_master

log = structlog.get_logger()

MOST_ENTRIES = 2000
"""The shard's other commands wait meanwhile, so of a longer session only the last are read."""
RECAPPED = (CloseSession, Undo)

_LONGEST_TITLE = 200
_PARTS: tuple[type[WritePage | AnnotatePage], ...] = (WritePage, AnnotatePage)


@dataclass
class Recaps:
    """`unstored` are the entries that the writer has made and that are not yet committed."""

    campaigns: Campaigns
    writer: EntryWriter
    unstored: Sequence[NewEntry]
    budget: Budget
    append: Callable[..., object]
    text_of: TextOf

    async def follow(self, command: Command) -> None:
        """Just after one of the `RECAPPED`. No slip in a game's views may cost that its entry."""
        try:
            await (self._correct() if isinstance(command, Undo) else self._begin())
        except AWAY:
            raise
        except Exception:
            log.exception("a recap could not be written", campaign=command.campaign)

    async def _begin(self) -> None:
        table, roster = self.writer.campaign.table, Roster.of(self.writer.campaign)
        session = table.sessions[-1]
        public, secret = await self._drafted(session, roster)
        if public:
            id = _id_of(session)
            id += f"-{self.writer.hash[:8]}" * (id in table.journal.numbers)
            words = self.campaigns.games.words(roster)
            title = words.say("recap.title", number=session.number, title=session.title)
            await self._append(WritePage, id, public, title=title[:_LONGEST_TITLE], kind="recap")
            if secret:
                await self._append(AnnotatePage, id, secret)

    async def _correct(self) -> None:
        table, undo = self.writer.campaign.table, self.writer.campaign.seq
        earliest = min(takewhile(lambda seq: table.undone[seq] == undo, reversed(table.undone)))
        reached = takewhile(lambda each: (each.last or undo) > earliest, reversed(table.sessions))
        for session in reached:
            page = table.journal.pages.get(session.last + 1) if session.last else None
            if page and page.id.startswith(_id_of(session)) and not page.removed:
                await self._revise(page, session, undo)

    async def _revise(self, page: Page, session: Session, undo: int) -> None:
        """Only what the undo changes in the draft is changed, so people's own edits are kept."""
        closing = Roster.of(await self._state_at(page.number - 1))
        undone = self.writer.campaign.table.undone
        earlier = {seq: by for seq, by in undone.items() if by != undo}
        before = await self._drafted(session, structs.replace(closing, undone=earlier))
        after = await self._drafted(session, structs.replace(closing, undone=undone))
        latest = (page.wording, max(page.annotations, default=0))
        for kind, seq, old, new in zip(_PARTS, latest, before, after, strict=True):
            now = text.note if seq and (text := await self.text_of(seq)) else ""
            if (note := merged(old, now, new)) != now:
                await self._append(kind, numbered_id(page), note)

    async def _append(
        self, kind: type[WritePage | AnnotatePage], page: str, note: str, /, **fields: Any
    ) -> None:
        campaign, id = self.writer.campaign, f"recap-{self.writer.hash[:32]}"
        actor = first_game_master(campaign.table.members)
        command = kind(page, id=id, campaign=campaign.id, actor=actor, note=note, **fields)
        self.append(command, words=await words_for(campaign.table, command, self.text_of))

    async def _drafted(self, session: Session, roster: Roster) -> tuple[str, str]:
        """The page and the game masters' part. Both are empty if nothing happened."""
        games = self.campaigns.games
        first = max(session.first, roster.seq - MOST_ENTRIES + 1)
        campaign = await self._state_at(first - 1)
        with self.budget:
            recap = Recap(games.systems[roster.game], roster, campaign)
        async for entry in self._entries(first - 1, roster.seq):
            with self.budget:
                recap.take(games.rulebooks.fold(campaign, entry))
            await give_way()
        if recap.is_empty:
            return "", ""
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


def _id_of(session: Session) -> str:
    return f"recap-{session.number}"
