"""Where a story is read from: a server, or an exported file."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO, NamedTuple, Self

import msgspec
from msgspec import json

from rollbook.archive.exporting import decoding, entries_with_text
from rollbook.audit.auditor import Lines
from rollbook.audit.chain import Chain
from rollbook.audit.faults import Broken, Illegible
from rollbook.games import installed
from rollbook.pacing import paced
from rollbook.projector.folding import load
from rollbook.projector.reading import Reading
from rollbook.replay.narrator import Narrator
from rollbook.store import Store
from rollbook.textfile import BadLine
from rollbook_events.entry import Text
from rollbook_events.record import Record, UnknownRules
from rollbook_events.table.events import PlayUndone
from rollbook_projections.table.roster import OPERATOR, Reader, Roster
from rollbook_rules.table.campaign import Campaign

_UNDO = PlayUndone.type_name().encode()


class Leaf(NamedTuple):
    """`entry` is `None` where an export withholds it."""

    seq: int
    entry: bytes | None
    note: str | None


class Source(ABC):
    """A log up to its `roster`'s entry, and the eyes that read it."""

    def __init__(self, roster: Roster, reader: Reader) -> None:
        self.roster = roster
        self._reader = reader
        self.sees_hidden = roster.sees_hidden(reader)

    def may_see(self, record: Record) -> bool:
        return self.roster.may_see(self._reader, record.seq, record.body.audience)

    async def state_before(self, seq: int) -> Campaign:
        """A state from which entry `seq` can be reached."""
        return Campaign(self.roster.campaign, installed().shelf.rulebooks[self.roster.game])

    async def undone(self, *, after: int) -> dict[int, int]:
        """Each entry that was taken back, with the undo that did it, if the reader sees that."""
        undone: dict[int, int] = {}
        async for seq, entry, _ in self.leaves(after=after, through=self.roster.seq):
            if entry and _UNDO in entry:
                with decoding(self.roster.campaign, seq):
                    record = installed().shelf.read(self.roster.game, entry)
                for event in record.body.events if self.may_see(record) else ():
                    if isinstance(event, PlayUndone):
                        undone |= dict.fromkeys(event.entries, seq)
        return undone

    @abstractmethod
    def leaves(self, *, after: int, through: int) -> AsyncIterator[Leaf]: ...


class Live(Source):
    def __init__(self, store: Store, roster: Roster, reader: Reader) -> None:
        super().__init__(roster, reader)
        self._store = store

    @classmethod
    async def of(cls, store: Store, campaign: str, reader: Reader) -> Self:
        return cls(store, await Reading(store).roster(campaign), reader)

    async def state_before(self, seq: int) -> Campaign:
        if seq <= 1:
            return await super().state_before(seq)
        return (await load(self._store, self.roster.campaign, at=seq - 1)).campaign

    async def leaves(self, *, after: int, through: int) -> AsyncIterator[Leaf]:
        stored = entries_with_text(self._store, self.roster.campaign, after=after, through=through)
        async for seq, entry, text in paced(stored):
            with decoding(self.roster.campaign, seq):
                note = json.decode(text, type=Text).note if text else None
            yield Leaf(seq, entry, note)


class _Spooled(Source):
    def __init__(self, spool: IO[bytes], roster: Roster, reader: Reader) -> None:
        super().__init__(roster, reader)
        self._spool = spool

    async def leaves(self, *, after: int, through: int) -> AsyncIterator[Leaf]:
        self._spool.seek(0)
        async for line in paced(self._spool):
            seq, entry, note = json.decode(line)
            if seq > through:
                return
            if seq > after:
                yield Leaf(seq, entry and entry.encode(), note)


@asynccontextmanager
async def exported(lines: Lines, reader: Reader = OPERATOR) -> AsyncIterator[Source]:
    """An export whose chain holds. It is copied aside, since a story is read more than once."""
    with tempfile.TemporaryFile() as spool:
        yield _Spooled(spool, await _copy(lines, spool), reader)


async def _copy(lines: Lines, spool: IO[bytes]) -> Roster:
    chain, narrator, number = Chain(), None, 0
    async for line in paced(lines):
        number += 1
        if not line.strip():
            continue
        seq = chain.seq + 1
        try:
            _, _, stored, opened = chain.add(line)
            narrator = narrator or Narrator(installed().shelf.begin(chain.campaign, stored), "en")
            narrator.fold(stored if opened else None)
        except Illegible as error:
            raise BadLine(number, str(error)) from None
        except (Broken, UnknownRules, msgspec.ValidationError) as error:
            raise BadLine(number, f"entry {seq} cannot be read: {error}") from None
        except Exception as error:
            raise BadLine(number, f"entry {seq} does not fit the campaign: {error!r}") from error
        note = opened.text.note if opened and opened.text else None
        spool.write(json.encode([seq, stored.decode() if opened else None, note]) + b"\n")
    chain.check_not_empty()
    assert narrator is not None
    return Roster.of(narrator.campaign)
