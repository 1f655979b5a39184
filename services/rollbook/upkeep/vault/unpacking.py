"""Bringing a vault in, as ordinary commands. After a failure, a second try does the rest."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from hashlib import file_digest, sha256
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from msgspec import Struct, json

from rollbook.base.tasks import stop
from rollbook.base.time_slices import paced
from rollbook.campaigns.commands.sender import new_command_id
from rollbook.campaigns.journal.index import Index
from rollbook.upkeep.vault import WORDING, LeftOut
from rollbook.upkeep.vault.archive import MAX_NOTE_BYTES, NOTES, PICTURES, Archive
from rollbook.upkeep.vault.links import Links
from rollbook.upkeep.vault.matching import matched, namesakes
from rollbook.upkeep.vault.notes import Note, read_note
from rollbook.upkeep.vault.pages import NO_TEXT, Known, pages_of, texts_of
from rollbook.upkeep.vault.pictures import Pictures
from rollbook_events import Language, Rejection, Reply, against_rules
from rollbook_events.command_reader import MAX_BYTES, address_of
from rollbook_events.entry import Text
from rollbook_events.record import read_raw_record
from rollbook_events.table.commands import MAX_PICTURES
from rollbook_projections.table.text_merge import merged
from rollbook_rules.table.pages import number_in, numbered_id

_MARK = "vault-"
"""Begins each command's id, by which a later import knows the wordings that came from a file."""
_AT_ONCE = 16
_ROOM_BYTES = MAX_BYTES - 1024
"""What a command leaves for a page's words, title and descriptions."""

Send = Callable[[bytes], Awaitable[Reply]]


class Omission(Struct, frozen=True):
    """A file, or a part of one, that did not come in. `text` words the `cause`."""

    file: str
    cause: str
    text: str


class Unpacked(Struct, frozen=True):
    """The titles of the pages that were `added` and `updated`, and how many were as they are."""

    added: list[str]
    updated: list[str]
    unchanged: int
    left_out: list[Omission]


class _Part(NamedTuple):
    """Of a page's words or secrets: the `latest` wording, the file's `origin`, and both texts."""

    latest: int
    origin: int
    texts: dict[int, Text]

    def notes(self) -> list[str]:
        """The origin's words, and the latest."""
        return [self.texts.get(seq, NO_TEXT).note for seq in (self.origin, self.latest)]

    def has_joined(self, words: str) -> bool:
        """Whether the lines that a file adds and drops were added and dropped already."""
        then, now, new = (set(each.splitlines()) for each in (*self.notes(), words))
        return new != then and new - then <= now and not (then - new) & now


async def unpack(
    index: Index, file: BinaryIO, send: Send, *, shared: bool, quota: int, language: Language | None
) -> Unpacked:
    """`index` is the importer's. Only with `shared` is a page changed that others read."""
    if not index.may_write:
        raise Rejection("forbidden", "a spectator cannot write in the journal")
    if index.roster.closed:
        raise against_rules("the campaign is closed to play; a game master can reopen it")
    archive = await asyncio.to_thread(Archive, file)
    file.seek(0)
    digest = (await asyncio.to_thread(file_digest, file, "sha256")).hexdigest()  # type: ignore[arg-type]
    return await _Unpacking(index, archive, send, shared, quota, language, digest).run()


@dataclass
class _Unpacking:
    index: Index
    archive: Archive
    send: Send
    shared: bool
    quota: int
    language: Language | None
    digest: str

    def __post_init__(self) -> None:
        self._words = self.index.campaigns.games.words(self.index.roster, self.language, WORDING)
        self._pictures = Pictures(self.index, self.archive, self.quota)
        self._left_out = self.archive.left_out
        self._outcomes: dict[str, str] = {}
        self._embedded: set[str] = set()
        self._one_picture = asyncio.Lock()

    async def run(self) -> Unpacked:
        archive, notes = self.archive, dict[str, Note]()
        async for path in paced(archive.ending_in(NOTES)):
            try:
                if path.lower().endswith(".excalidraw.md"):
                    raise LeftOut("format")
                notes[path] = read_note(path, archive.read(path, MAX_NOTE_BYTES))
            except LeftOut as cause:
                self._left_out.append((path, cause))
        pages = await pages_of(self.index)
        matches = await matched(self.index, notes, pages)
        self._ids = {page.head.data.id for page in pages}
        self._links, waiting = Links(archive, notes), iter(namesakes(notes).values())

        async def work() -> None:
            """Namesakes come one after another, since a link leads to the oldest."""
            async for path in paced(chain.from_iterable(waiting)):
                try:
                    self._outcomes[path] = await self._bring(path, notes[path], matches.get(path))
                except LeftOut as cause:
                    self._left_out.append((path, cause))

        workers = [asyncio.create_task(work()) for _ in range(_AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            await stop(workers)
        return self._report(notes)

    def _report(self, notes: dict[str, Note]) -> Unpacked:
        for path in self.archive.paths:
            if not path.lower().endswith(NOTES) and path not in self._embedded:
                cause = "unused" if path.lower().endswith(PICTURES) else "format"
                self._left_out.append((path, LeftOut(cause)))
        added, updated, unchanged = (
            [note.title for path, note in notes.items() if self._outcomes.get(path) == outcome]
            for outcome in ("added", "updated", "unchanged")
        )
        omissions = [
            Omission(path, each.cause, self._words.say(f"vault.{each.cause}", **each.details))
            for path, each in sorted(self._left_out, key=lambda each: each[0])
        ]
        return Unpacked(added, updated, len(unchanged), omissions)

    async def _bring(self, path: str, note: Note, page: Known | None) -> str:
        open_part = self._links.rewritten(note.words, path)
        secret_part = self._links.rewritten(note.secrets, path)
        self._embedded |= {*open_part.pictures, *secret_part.pictures}
        note.words, note.secrets = open_part.text, secret_part.text
        remarks = [*open_part.missing, *(LeftOut("secret", name=e) for e in secret_part.pictures)]
        remarks += [LeftOut("crowded", name=e) for e in [*open_part.pictures][MAX_PICTURES:]]
        if not self.index.is_master:
            remarks += [LeftOut("comments")] if note.has_secrets else []
            note.secrets = ""
        pictures = dict([*open_part.pictures.items()][:MAX_PICTURES])
        parts = ([note.words, note.title, *pictures.values()], note.secrets)
        if any(len(json.encode(each)) > _ROOM_BYTES for each in parts):
            raise LeftOut("too_long")
        if page and page.head.data.page.removed:
            raise LeftOut("removed")
        outcome = await (
            self._update(path, note, pictures, page) if page else self._add(path, note, pictures)
        )
        self._left_out += [(path, each) for each in remarks]
        return outcome

    async def _add(self, path: str, note: Note, pictures: dict[str, str]) -> str:
        """The id says nothing of the page, yet two tries at once make the same one."""
        id = note.stamp.page if note.stamp and not number_in(note.stamp.page) else ""
        made = sha256(f"{self.digest} {self.index.member} {path}".encode())
        while not id or id in self._ids:
            made.update(b".")
            id = made.hexdigest()[:12]
        self._ids.add(id)
        shown = await self._shown(path, pictures, ())
        await self._play("write", id, **_fields(note, shown))
        if note.secrets:
            await self._play("annotate", id, note=note.secrets)
        if note.done and note.kind == "quest":
            await self._play("mark", id)
        return "added"

    async def _update(self, path: str, note: Note, pictures: dict[str, str], page: Known) -> str:
        """What the file changes since it last came or went is joined to what was written here."""
        index, row = self.index, page.head.data
        stamp = note.stamp if note.stamp and note.stamp.campaign == index.roster.campaign else None
        words = await self._part([*page.wordings], stamp and stamp.wording)
        secrets = await self._part(page.annotations, stamp and stamp.annotation)
        had = {id for seq in words.texts for id in page.wordings[seq].pictures}
        shown = await self._shown(path, pictures, had)
        is_read = row.page.grants or row.page.owner != (None if index.is_master else index.member)
        if is_read and words.has_joined(note.words):
            note.words = _tidy(words.notes()[0])
        is_new = not any([await self._is_as(note, shown, page, *e) for e in words.texts.items()])
        had_secrets = stamp.annotation if stamp else secrets.origin
        is_secret_new = bool(index.is_master and (note.secrets or had_secrets)) and not any(
            note.secrets == _tidy(each.note) for each in secrets.texts.values()
        )
        is_done_new = note.done and row.page.kind == "quest" and not page.was_done
        if not (is_new or is_secret_new or is_done_new):
            return "unchanged"
        if not words.origin:
            raise LeftOut("taken")
        if not row.page.is_edited_by(index.member, is_master=index.is_master):
            raise LeftOut("read_only")
        if is_new and is_read and not self.shared:
            raise LeftOut("shared")
        id = numbered_id(row.page)
        if is_new:
            is_same_kind = note.kind == page.wordings[words.origin].page.kind
            kept = {"kind": row.page.kind} if is_same_kind else {}
            if is_read and words.origin != words.latest:
                # As a wording of their own, the file's words would show what was cut out here.
                fields = _fields(note, shown) | kept
                await self._play("write", id, is_marked=False, base=words.origin, **fields)
            else:
                await self._join("write", id, words, _fields(note, shown), kept)
        if is_secret_new:
            await self._join("annotate", id, secrets, {"note": note.secrets}, {})
        if is_done_new:
            await self._play("mark", id)
        return "updated"

    async def _is_as(
        self, note: Note, shown: dict[str, str], page: Known, seq: int, text: Text
    ) -> bool:
        row, words = (
            page.wordings[seq],
            _tidy(await self.index.as_shown(page.head.data.page, text.note)),
        )
        described = [(id, " ".join(text.descriptions.get(id, "").split())) for id in row.pictures]
        here = (words, text.name.strip(), row.page.kind, described)
        return here == (note.words, note.title, note.kind or row.page.kind, [*shown.items()])

    async def _join(
        self, verb: str, page: str, part: _Part, fields: dict[str, Any], kept: dict[str, Any]
    ) -> None:
        """The file's own words go first, for the next import to find, then the edits made here."""
        then, now = part.notes()
        if len(merged(then, fields["note"], now).encode()) > MAX_BYTES:
            raise LeftOut("too_long")
        await self._play(verb, page, base=part.latest, **fields)
        if part.origin != part.latest:
            edits = {"base": part.origin, "restore": part.latest, **kept}
            await self._play(verb, page, is_marked=False, **edits)

    async def _part(self, wordings: list[int], exported: int | None) -> _Part:
        latest, origin = max(wordings, default=0), await self._origin(wordings, exported)
        return _Part(latest, origin, await texts_of(self.index, [latest, origin]))

    async def _origin(self, wordings: list[int], exported: int | None) -> int:
        """The latest wording that went out as this file or came in from one, or 0."""
        log, campaign = self.index.campaigns.store.log, self.index.roster.campaign
        for seq in reversed(wordings):
            if seq == exported:
                return seq
            sent = read_raw_record(await log.entry(campaign, seq) or b"").body.command
            if (address_of(bytes(sent)).id or "").startswith(_MARK):
                return seq
        return 0

    async def _shown(
        self, source: str, pictures: dict[str, str], had: Collection[str]
    ) -> dict[str, str]:
        """The pictures' ids, each with its description."""
        shown = {}
        for path, description in pictures.items():
            try:
                async with self._one_picture:
                    id = await self._pictures.among(path, had) if had else None
                    shown[id or await self._pictures.uploaded(path)] = description
            except LeftOut as cause:
                self._left_out.append((path, cause))
            except Rejection as rejection:
                why = self._words.refusal(rejection)
                self._left_out.append((source, LeftOut("picture", name=path, why=why)))
        return shown

    async def _play(self, verb: str, page: str, *, is_marked: bool = True, **fields: Any) -> None:
        address = {"campaign": self.index.roster.campaign, "actor": self.index.member}
        id = _MARK * is_marked + new_command_id()
        command = {"type": f"journal.{verb}", "id": id, "page": page, **address, **fields}
        if error := (await self.send(json.encode(command))).error:
            raise LeftOut(
                "refused", why=(error.wording or {}).get(self._words.language, error.message)
            )


def _fields(note: Note, shown: dict[str, str]) -> dict[str, Any]:
    descriptions = {id: each for id, each in shown.items() if each}
    words = {"title": note.title, "kind": note.kind, "note": note.words}
    return words | {"pictures": [*shown], "descriptions": descriptions}


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()
