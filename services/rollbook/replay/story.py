"""A stretch of a campaign, entry by entry, as one reader may know it."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, Self

from msgspec import structs

from rollbook.base.time_slices import Progress, unwatched
from rollbook.campaigns.log.existence import check_entry, session_of
from rollbook.campaigns.log_export import decoding
from rollbook.replay.narrator import Narrator
from rollbook.replay.sources import Source
from rollbook_events import Event, Language
from rollbook_events.table.commands import AmendStory, OpenScene
from rollbook_events.table.events import is_backstage
from rollbook_projections.table.chronicle import Told, remarks_on, with_name
from rollbook_projections.table.rich_text import Node, parse
from rollbook_projections.table.undo_audience import known_of
from rollbook_rules.table.campaign import Session


class Step(NamedTuple):
    """`told` is `None` for an entry that the reader may not see."""

    seq: int
    told: Told | None
    undone_by: int | None
    opens: Session | None
    events: Sequence[Event] = ()


class Quote(NamedTuple):
    """A member's words, with their tree if they are Markdown. Only old ones have a `caption`."""

    caption: str
    note: str
    rich: list[Node] | None


class Story:
    """Read once. While a step is in hand, `narrator.campaign` is the state just after it."""

    def __init__(
        self, source: Source, narrator: Narrator, first: int, last: int, titles: dict[str, str]
    ) -> None:
        self.source = source
        self.narrator = narrator
        self.words = narrator.words
        self.cues = source.games.systems[source.roster.game].cues
        self.progress: Progress = unwatched
        self.first = first
        self._last = last
        self._titles = titles

    @classmethod
    async def between(
        cls, source: Source, first: int, last: int, language: Language | None
    ) -> Self:
        for seq in (first, last):
            check_entry(seq, source.roster.seq)
        narrator = Narrator(
            source.games, await source.state_before(first), language or source.roster.language
        )
        return cls(source, narrator, first, last, await source.titles())

    @classmethod
    async def of_session(
        cls, source: Source, number: int | None, language: Language | None
    ) -> Self:
        """With no `number`, the whole campaign."""
        roster = source.roster
        if number is None:
            return await cls.between(source, 1, roster.seq, language)
        session = session_of(roster, number)
        return await cls.between(source, session.first, session.last or roster.seq, language)

    async def steps(self) -> AsyncIterator[Step]:
        source, narrator = self.source, self.narrator
        openings = {session.first: session for session in source.roster.sessions}
        async for seq, entry, text, outline in source.entries(
            after=narrator.campaign.seq, through=self._last
        ):
            with decoding(source.roster.campaign, seq):
                record = narrator.fold(entry, outline)
            self.progress(seq, self._last)
            if seq < self.first or (record and is_backstage(record.body.events)):
                continue
            if known := record and known_of(record, narrator.undoes, source.roster, source.reader):
                undone_by = source.roster.undone.get(seq)
                amendments, erased = await source.amendments(seq), seq in source.roster.erased
                known, note = with_name(known, text, erased=erased), text.note if text else None
                told = await narrator.tell(known, note, amendments, erased=erased)
                told = structs.replace(told, undone_by=undone_by)
                yield Step(seq, told, undone_by, openings.get(seq), known.body.events)
            else:
                yield Step(seq, None, None, None)

    def heading(self, step: Step) -> str:
        """The title of the session that `step` opens, if it opens one."""
        if not (step.opens and step.told):
            return ""
        return self.words.say("replay.session", session=step.opens, day=step.told.at[:10])

    def untold(self, told: Told) -> str:
        """What to say of an entry whose events are all book-keeping."""
        title = self.words.wording("commands", told.type) or told.type
        return f"{told.actor_name}: {title}."

    def note(self, told: Told) -> str:
        """An amendment's words are told with its post, unless the story starts after that."""
        if told.type == AmendStory.type_name() and told.events[0]["seq"] >= self.first:
            return ""
        return told.note or ""

    def quotes(self, told: Told) -> list[Quote]:
        """An entry's note as it stands, then any earlier wordings."""
        quotes = [Quote("", self.note(told), told.rich)]
        for each in told.wordings:
            caption = self.words.say("replay.earlier", seq=each.seq)
            quotes.append(Quote(caption, each.note, parse(each.note) if told.rich else None))
        return [quote for quote in quotes if quote.note]

    def remarks(self, step: Step) -> list[str]:
        """What a reader should know of an entry besides what it says."""
        told, say, remarks = step.told, self.words.say, []
        if told is None:
            return []
        if told.type != OpenScene.type_name() and (title := self._titles.get(told.scene or "")):
            remarks.append(say("replay.scene", title=title))
        is_revealed = step.seq in self.source.roster.revealed
        return remarks + remarks_on(told, self.words, is_revealed=is_revealed)
