"""Entries as the chronicle and the feed give them: worded, or a stub that keeps their place."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType, structs

from rollbook.games import installed
from rollbook.store import Store
from rollbook.store.log import Stored
from rollbook_events import Language
from rollbook_events.record import Record
from rollbook_events.table.events import EntryRevealed
from rollbook_projections.table.chronicle import Told, tell
from rollbook_projections.table.roster import Reader, Roster


class Stub(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry that the reader may not see."""

    seq: int
    hash: str


class Item(Told, frozen=True, kw_only=True):
    """An entry with its wording. That of a reveal brings the entry that is now public."""

    revealed: Told | UnsetType = UNSET


class Material(NamedTuple):
    """All that has to be fetched before an entry can be told."""

    record: Record
    note: str | None
    revealed: "Material | None"


async def gather(store: Store, roster: Roster, page: Sequence[Stored]) -> list[Material]:
    records = [installed().shelf.read(roster.game, stored.entry) for stored in page]
    noted = [record.seq for record in records if record.body.text_digest]
    notes = {
        seq: text.note for seq, text in (await store.log.texts(roster.campaign, noted)).items()
    }
    return [
        Material(record, notes.get(record.seq), await _revealed_by(store, roster, record))
        for record in records
    ]


async def _revealed_by(store: Store, roster: Roster, record: Record) -> Material | None:
    for event in record.body.events:
        if isinstance(event, EntryRevealed):
            page = await store.log.page(roster.campaign, after=event.seq - 1, through=event.seq)
            return (await gather(store, roster, page))[0]
    return None


def is_visible(roster: Roster, reader: Reader, material: Material) -> bool:
    return roster.may_see(reader, material.record.seq, material.record.body.audience)


class Narrator:
    """Tells entries in one language. `roster` is no older than any of them."""

    def __init__(self, roster: Roster, language: Language | None) -> None:
        self._roster = roster
        self._system = installed().systems[roster.game]
        self._words = installed().words(roster, language)

    def item(self, material: Material, reader: Reader) -> Item | Stub:
        if not is_visible(self._roster, reader, material):
            return Stub(material.record.seq, material.record.hash)
        revealed = self._tell(material.revealed) if material.revealed else UNSET
        return Item(**structs.asdict(self._tell(material)), revealed=revealed)

    def _tell(self, material: Material) -> Told:
        told = tell(self._system, self._words, material.record, material.note)
        return structs.replace(told, secret=False) if told.seq in self._roster.revealed else told
