"""Entries as the chronicle and the feed give them: worded, or a stub that keeps their place."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType, structs, to_builtins

from rollbook.base.time_slices import give_way, paced
from rollbook.campaigns import Campaigns
from rollbook.campaigns.log_export import decoding
from rollbook.store.log import Stored
from rollbook_events import Language
from rollbook_events.record import Record
from rollbook_events.table.events import (
    EntryRevealed,
    SceneOpened,
    StoryAmended,
    StoryPosted,
    TextErased,
    is_backstage,
)
from rollbook_projections.table.chronicle import Told, Wording, post_in, tell, with_name, wording_of
from rollbook_projections.table.games import Games
from rollbook_projections.table.rich_text import parse
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.undo_audience import Audiences, known_of, taken_back_by
from rollbook_projections.table.verdicts import FoundRoll, RevisedRoll, RollSearch

_ROLL_SOUGHT_OVER = 100
"""How many entries back the roll is looked for whose verdict an entry changes."""

_ERASED_TOO = ("speaker", "events", "lines", "rich", "pictures", "descriptions", "wordings")


class Stub(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry that the reader may not see, or one that is no part of the story."""

    seq: int
    hash: str


class Match(Struct, frozen=True):
    """A text that an entry shows, and the `[start, end]` of each match in it, in code points."""

    text: str
    marks: list[tuple[int, int]]


class Item(Told, frozen=True, kw_only=True):
    """An entry with its wording. That of a reveal brings the entry that is now public.

    Each of `amends` has the `seq` of an earlier item, and the fields that this entry gives it.
    `revises` holds earlier rolls with the verdicts that they have while this entry stands.
    `matches` says where a search found its words.
    """

    revealed: "Item | UnsetType" = UNSET
    amends: list[dict[str, Any]] = []
    revises: list[RevisedRoll] = []
    matches: list[Match] | UnsetType = UNSET


class FetchedEntry(NamedTuple):
    """All that has to be fetched before an entry can be told."""

    record: Record
    note: str | None
    undoes: Audiences
    """For a secret undo, who sees each entry that it takes back."""
    opened: "list[FetchedEntry]"
    """For a reveal, its entry; then that entry's amendments, erasure and undo, if it has any."""
    rolls: list[FoundRoll]
    """Those whose verdicts it changes."""
    wordings: dict[tuple[int, Language], Wording]
    """Of it and of those rolls' entries, by number. Filled as they are worded."""
    amendments: list[tuple[Record, str]]
    """For a post, those that still have their notes."""
    cited: "dict[int, FetchedEntry]"
    """For an amendment or an erasure, the post or the scene's openings whose words it changes."""
    told: dict[Language, Told]
    """Filled as it is told, since Markdown takes time to read."""

    @property
    def records(self) -> list[Record]:
        return [self.record, *(found.record for found in self.rolls)]


async def gather(
    campaigns: Campaigns, roster: Roster, page: Sequence[Stored]
) -> list[FetchedEntry]:
    return await _Fetcher(campaigns, roster).page(page)


class _Fetcher:
    def __init__(self, campaigns: Campaigns, roster: Roster) -> None:
        self._log, self._games = campaigns.store.log, campaigns.games
        self._roster = roster
        self._system = campaigns.games.systems[roster.game]
        self._words = campaigns.games.words(roster)
        self._newly_amended: dict[int, list[int]] = {}
        self._newly_erased: set[int] = set()
        """A live feed's roster is from just before the page."""
        self._cited: dict[int, FetchedEntry | None] = {}

    async def page(self, page: Sequence[Stored]) -> list[FetchedEntry]:
        records = [self._read(each) async for each in paced(page)]
        for record in records:
            event = next(iter(record.body.events), None)
            if isinstance(event, StoryAmended) and record.seq > self._roster.seq:
                self._newly_amended.setdefault(event.seq, []).append(record.seq)
            elif isinstance(event, TextErased):
                self._newly_erased.update(_cited_in(record))
        return await self._complete(records)

    async def _complete(self, records: list[Record]) -> list[FetchedEntry]:
        noted = [e.seq for e in records if e.body.text_digest and not is_backstage(e.body.events)]
        texts = await self._log.texts(self._roster.campaign, noted)
        return [
            FetchedEntry(
                with_name(record, texts.get(record.seq), erased=self._is_erased(record.seq)),
                texts[record.seq].note if record.seq in texts else None,
                await self._undoes(record),
                await self._opened(record),
                await self._rolls(record),
                {},
                await self._amendments(record),
                await self._cited_by(record),
                {},
            )
            for record in records
        ]

    def _is_erased(self, seq: int) -> bool:
        return seq in self._roster.erased or seq in self._newly_erased

    def _amending(self, post: int) -> list[int]:
        return [*self._roster.amendments.get(post, ()), *self._newly_amended.get(post, ())]

    async def _amendments(self, record: Record) -> list[tuple[Record, str]]:
        texts = await self._log.texts(self._roster.campaign, self._amending(record.seq))
        return [(each, texts[each.seq].note) for each in await self._records([*texts])]

    async def _cited_by(self, record: Record) -> dict[int, FetchedEntry]:
        seqs = _cited_in(record)
        for seq in (each for each in seqs if each not in self._cited):
            named = [each for each in await self._records([seq]) if _bears_a_name(each)]
            self._cited[seq] = next(iter(await self._complete(named)), None)
        return {seq: found for seq in seqs if (found := self._cited[seq])}

    async def _undoes(self, record: Record) -> Audiences:
        entries = [] if record.body.audience is None else taken_back_by(record)
        return {each.seq: each.body.audience for each in await self._records(entries)}

    async def _opened(self, record: Record) -> list[FetchedEntry]:
        for event in record.body.events:
            if isinstance(event, EntryRevealed):
                erased, undone = self._roster.erased, self._roster.undone
                later = (*self._amending(event.seq), erased.get(event.seq), undone.get(event.seq))
                seqs = [event.seq, *(seq for seq in later if seq and seq < record.seq)]
                return await self._complete(await self._records(seqs))
        return []

    async def _rolls(self, record: Record) -> list[FoundRoll]:
        search = RollSearch(self._system, self._words, record)
        after, through = max(record.seq - _ROLL_SOUGHT_OVER, 0), record.seq - 1
        while not search.is_over and after < through:
            page = await self._log.page(
                self._roster.campaign, after=after, through=through, count=8, backwards=True
            )
            async for stored in paced(page):
                search.look_in(self._read(stored))
            through = page[-1].seq - 1 if page else after
        return search.found

    async def _records(self, seqs: list[int]) -> list[Record]:
        entries = {seq: await self._log.entry(self._roster.campaign, seq) for seq in seqs}
        return [self._read(Stored(seq, entry)) for seq, entry in entries.items() if entry]

    def _read(self, stored: Stored) -> Record:
        with decoding(self._roster.campaign, stored.seq):
            return self._games.rulebooks.read(self._roster.game, stored.entry)


def _cited_in(record: Record) -> list[int]:
    return [each.seq for each in record.body.events if isinstance(each, StoryAmended | TextErased)]


def _bears_a_name(record: Record) -> bool:
    return any(isinstance(event, StoryPosted | SceneOpened) for event in record.body.events)


def _is_amendment(record: Record) -> bool:
    return any(isinstance(event, StoryAmended) for event in record.body.events)


def sight(roster: Roster, reader: Reader, fetched: FetchedEntry) -> tuple[bool, ...]:
    """Readers for whom this is equal get the same item."""
    return tuple(roster.may_see(reader, *each) for each in _touched(fetched))


def _touched(fetched: FetchedEntry) -> Iterator[tuple[int, list[str] | None]]:
    for record in fetched.records:
        yield record.seq, record.body.audience
    yield from fetched.undoes.items()
    for each in (*fetched.cited.values(), *fetched.opened):
        yield from _touched(each)


class ItemBuilder:
    """Tells entries in one language. `roster` is no older than any of them."""

    def __init__(self, games: Games, roster: Roster, language: Language | None) -> None:
        self._roster = roster
        self._system = games.systems[roster.game]
        self._words = games.words(roster, language)

    async def prepare(self, fetched: FetchedEntry) -> None:
        """Word an entry's events a few at a time, so that `item` is quick even for a long one."""
        for record in fetched.records:
            if (key := (record.seq, self._words.language)) not in fetched.wordings:
                wording = paced(wording_of(self._system, self._words, record))
                fetched.wordings[key] = [lines async for lines in wording]
        self._tell(fetched, fetched.record)
        await give_way()
        for each in (*fetched.cited.values(), *fetched.opened):
            await self.prepare(each)

    def item(self, fetched: FetchedEntry, reader: Reader) -> Item | Stub:
        record = known_of(fetched.record, fetched.undoes, self._roster, reader)
        if record is None or is_backstage(record.body.events):
            return Stub(fetched.record.seq, fetched.record.hash)
        opened = [self._opened(each, reader) for each in fetched.opened]
        return Item(
            **structs.asdict(self._tell(fetched, record)),
            revealed=next((each for each in opened if isinstance(each, Item)), UNSET),
            amends=[*self._amends(fetched, record, reader), *map(to_builtins, opened)],
            revises=list(filter(None, self._revises(fetched, reader))),
        )

    def _opened(self, fetched: FetchedEntry, reader: Reader) -> Item | Stub:
        """A revealed post brings all its wordings, so its amendments need not repeat them."""
        record = fetched.record
        if _is_amendment(record) and self._roster.may_see(reader, record.seq, record.body.audience):
            return Item(**structs.asdict(self._tell(fetched, record)))
        return self.item(fetched, reader)

    def _tell(self, fetched: FetchedEntry, record: Record) -> Told:
        if record is not fetched.record:  # Cut down for one reader, so not to be shared.
            return self._told(fetched, record, list(wording_of(self._system, self._words, record)))
        language = self._words.language
        if language not in fetched.told:
            fetched.told[language] = self._told(fetched, record, self._wording(fetched, record))
        return fetched.told[language]

    def _told(self, fetched: FetchedEntry, record: Record, wording: Wording) -> Told:
        erased = record is fetched.record and record.seq in self._roster.erased
        note = None if erased else fetched.note
        told = tell(self._words, record, wording, note, fetched.amendments, erased=erased)
        told = structs.replace(told, undone_by=self._roster.undone.get(told.seq))
        if fetched.cited and _is_amendment(record):
            [cited] = fetched.cited.values()
            post, posted = self._tell(cited, cited.record), post_in(cited.record)
            rich = parse(told.note) if told.note and posted and posted.markdown else None
            told = structs.replace(told, scene=post.scene, aside=post.aside, rich=rich)
        if told.seq in self._roster.revealed:
            return structs.replace(told, secret=False, blind=False, to=[])
        return told

    def _amends(
        self, fetched: FetchedEntry, record: Record, reader: Reader
    ) -> Iterator[dict[str, Any]]:
        for seq in taken_back_by(record):
            if self._roster.may_see(reader, seq, fetched.undoes.get(seq)):
                yield {"seq": seq, "undone_by": record.seq}
        for event in record.body.events:
            if isinstance(event, TextErased):
                cleared = self._cleared(fetched.cited.get(event.seq), event.seq, reader)
                yield {"seq": event.seq, "note": None, "erased": True} | cleared
            elif isinstance(event, StoryAmended) and (cited := fetched.cited.get(event.seq)):
                post = self._tell(cited, cited.record)
                rich, wordings = to_builtins((post.rich, post.wordings))
                yield {"seq": post.seq, "note": post.note, "rich": rich, "wordings": wordings}

    def _cleared(self, erased: FetchedEntry | None, seq: int, reader: Reader) -> dict[str, Any]:
        """What else an erased post or scene's opening loses, besides its note."""
        if erased is None or not self._roster.may_see(reader, seq, erased.record.body.audience):
            return {}
        told = to_builtins(self._tell(erased, erased.record))
        return {name: told[name] for name in _ERASED_TOO}

    def _revises(self, fetched: FetchedEntry, reader: Reader) -> Iterator[RevisedRoll | None]:
        for found in fetched.rolls:
            if self._roster.may_see(reader, found.record.seq, found.record.body.audience):
                verdict = self._system.new_verdict(found.cause, self._words)
                yield found.revised(verdict, self._wording(fetched, found.record))

    def _wording(self, fetched: FetchedEntry, record: Record) -> Wording:
        key = (record.seq, self._words.language)
        if key not in fetched.wordings:
            fetched.wordings[key] = list(wording_of(self._system, self._words, record))
        return fetched.wordings[key]
