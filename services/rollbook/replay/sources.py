"""Where a story is read from: a server, or an exported file."""

import copy
import tempfile
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import IO, NamedTuple, Self

import msgspec
from msgspec import json

from rollbook.audit.auditor import Lines
from rollbook.audit.chain import Chain
from rollbook.audit.faults import Broken, Illegible
from rollbook.base.textfile import BadLine
from rollbook.base.time_slices import paced
from rollbook.campaigns import Campaigns
from rollbook.campaigns.log.fold import load_before
from rollbook.campaigns.log.titles import titles_in
from rollbook.campaigns.log_export import decoding, entries_with_text
from rollbook.campaigns.maps import Rows, stored_rows
from rollbook.campaigns.rows.reader import RowAt
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.replay.narrator import Narrator
from rollbook.store.pictures import Picture
from rollbook_events.entry import Text
from rollbook_events.outline import Outline
from rollbook_events.record import Record, UnknownRules
from rollbook_events.table.events import SceneOpened, StoryAmended
from rollbook_events.table.maps import MapSet
from rollbook_projections.table.games import Games
from rollbook_projections.table.map_rows import MapRow, Part, map_rows_of
from rollbook_projections.table.roster import OPERATOR, Reader, Roster
from rollbook_rules.table.campaign import Campaign

_decode_spooled = json.Decoder(tuple[int, str | None, Text | None, Outline | None]).decode

_MapRows = list[tuple[int, list[str] | None, MapRow]]
"""Each with its entry's number and audience."""


class SourceEntry(NamedTuple):
    """`entry` is `None` where an export withholds it, leaving at most its `outline`."""

    seq: int
    entry: bytes | None
    text: Text | None
    outline: Outline | None = None


class Source(ABC):
    """A log up to its `roster`'s entry, and who reads it."""

    def __init__(self, games: Games, roster: Roster, reader: Reader) -> None:
        self.games = games
        self.roster = roster
        self.reader = reader

    def read_by(self, reader: Reader) -> Self:
        other = copy.copy(self)
        other.reader = reader
        return other

    async def state_before(self, seq: int) -> Campaign:
        """A state from which entry `seq` can be reached."""
        return Campaign(self.roster.campaign, self.games.rulebooks.by_game[self.roster.game])

    async def amendments(self, post: int) -> list[tuple[Record, str]]:
        """Those that still have their words, oldest first."""
        found = []
        for seq in self.roster.amendments.get(post, ()):
            _, entry, text, _ = await self._entry(seq)
            if entry and text:
                with decoding(self.roster.campaign, seq):
                    found.append((self.games.rulebooks.read(self.roster.game, entry), text.note))
        return found

    async def titles(self) -> dict[str, str]:
        """Those of the scenes that the reader knows of."""
        scenes = self.roster.scenes_of(self.reader)
        openings = [await self._entry(scene.seq) for scene in scenes.values()]
        return titles_in({each.seq: each.text for each in openings if each.text}, scenes)

    @abstractmethod
    def entries(self, *, after: int, through: int) -> AsyncIterator[SourceEntry]: ...

    @abstractmethod
    async def picture(self, id: str) -> Picture | None:
        """Ask only for one that the reader has been shown."""

    @abstractmethod
    async def map_rows(self, reader: Reader, maps: list[MapSet], part: Part, limit: int) -> Rows:
        """A `RowSource`."""

    @abstractmethod
    async def _entry(self, seq: int) -> SourceEntry:
        """An amendment or a scene's opening, which are wanted out of their order."""


class Live(Source):
    def __init__(self, campaigns: Campaigns, roster: Roster, reader: Reader) -> None:
        super().__init__(campaigns.games, roster, reader)
        self._campaigns = campaigns

    @classmethod
    async def of(cls, campaigns: Campaigns, campaign: str, reader: Reader) -> Self:
        return cls(campaigns, await ViewReader(campaigns).roster(campaign), reader)

    async def state_before(self, seq: int) -> Campaign:
        return (await load_before(self._campaigns, self.roster.campaign, seq)).campaign

    async def entries(self, *, after: int, through: int) -> AsyncIterator[SourceEntry]:
        stored = entries_with_text(
            self._campaigns.store, self.roster.campaign, after=after, through=through
        )
        async for seq, entry, kept in paced(stored):
            with decoding(self.roster.campaign, seq):
                text = json.decode(kept, type=Text) if kept else None
            yield SourceEntry(seq, entry, text)

    async def picture(self, id: str) -> Picture | None:
        return await self._campaigns.store.pictures.get(self.roster.campaign, id)

    async def map_rows(self, reader: Reader, maps: list[MapSet], part: Part, limit: int) -> Rows:
        return await stored_rows(self._campaigns, self.roster, reader, maps, part, limit)

    async def _entry(self, seq: int) -> SourceEntry:
        found = [each async for each in self.entries(after=seq - 1, through=seq)]
        return found[0] if found else SourceEntry(seq, None, None)


class _Spooled(Source):
    def __init__(
        self,
        games: Games,
        roster: Roster,
        reader: Reader,
        spool: IO[bytes],
        kept: dict[int, SourceEntry],
        pictures: dict[str, Picture],
        map_rows: _MapRows,
    ) -> None:
        super().__init__(games, roster, reader)
        self._spool = spool
        self._kept = kept
        self._pictures = pictures
        self._map_rows = map_rows

    async def map_rows(self, reader: Reader, maps: list[MapSet], part: Part, limit: int) -> Rows:
        roster, since = self.roster, {each.map: each.since for each in maps}
        found = [
            RowAt(seq, row)
            for seq, audience, row in self._map_rows
            if row.part == part and seq > since.get(row.map, seq)
            if seq not in roster.undone and roster.may_see(reader, seq, audience)
        ]
        return found if limit < 0 else found[-limit:]

    async def picture(self, id: str) -> Picture | None:
        return self._pictures.get(id)

    async def _entry(self, seq: int) -> SourceEntry:
        return self._kept[seq]

    async def entries(self, *, after: int, through: int) -> AsyncIterator[SourceEntry]:
        self._spool.seek(0)
        async for line in paced(self._spool):
            seq, entry, text, outline = _decode_spooled(line)
            if seq > through:
                return
            if seq > after:
                yield SourceEntry(seq, entry.encode() if entry else None, text, outline)


@asynccontextmanager
async def exported(
    games: Games, lines: Lines, reader: Reader = OPERATOR, pictures: Iterable[Picture] = ()
) -> AsyncIterator[Source]:
    """An export whose chain holds. It is copied aside, since a story is read more than once."""
    with tempfile.TemporaryFile() as spool:
        roster, kept, map_rows = await _copy(games, lines, spool)
        by_id = {picture.id: picture for picture in pictures}
        yield _Spooled(games, roster, reader, spool, kept, by_id, map_rows)


async def _copy(
    games: Games, lines: Lines, spool: IO[bytes]
) -> tuple[Roster, dict[int, SourceEntry], _MapRows]:
    """Gives the entries too that are wanted out of their order."""
    chain, narrator, number, kept = Chain(), None, 0, {}
    map_rows: _MapRows = []
    async for line in paced(lines):
        number += 1
        if not line.strip():
            continue
        seq = chain.seq + 1
        try:
            link = chain.add(line)
            stored, opened = link.stored, link.opened
            narrator = narrator or Narrator(
                games, games.rulebooks.begin(chain.campaign, stored), "en"
            )
            record = narrator.fold(stored if opened else None, link.outline)
        except Illegible as error:
            raise BadLine(number, str(error)) from None
        except (Broken, UnknownRules, msgspec.ValidationError) as error:
            raise BadLine(number, f"entry {seq} cannot be read: {error}") from None
        except Exception as error:
            raise BadLine(number, f"entry {seq} does not fit the campaign: {error!r}") from error
        text, events = opened.text if opened else None, record.body.events if record else []
        if any(isinstance(event, StoryAmended | SceneOpened) for event in events):
            kept[seq] = SourceEntry(seq, stored, text)
        if record:
            map_rows += ((seq, record.body.audience, row) for row in map_rows_of(record))
        entry = stored.decode() if opened else None
        spool.write(json.encode([seq, entry, text, link.outline]) + b"\n")
    chain.check_not_empty()
    assert narrator is not None
    return Roster.of(narrator.campaign), kept, map_rows
