"""The pages that a reader may see, as a vault."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rollbook.base.errors import NotFound
from rollbook.campaigns.journal.index import Head, Index
from rollbook.campaigns.pictures import visibility
from rollbook.upkeep.bundle import Outflow
from rollbook.upkeep.vault import WORDING
from rollbook.upkeep.vault.notes import Note, Stamp, folder_of, written
from rollbook.upkeep.vault.pages import NO_TEXT, pages_of, texts_of
from rollbook_projections.table.page_links import name_of

_UNFIT = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|#^\[\]\s]+')
"""What Windows or Obsidian allows in no file's name."""
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=$|\.)", re.IGNORECASE)
_DEEPEST = 12
_LONGEST_STEM = 200
"""In bytes."""


async def packed(index: Index) -> AsyncIterator[bytes]:
    """The ZIP file in pieces, with each page in the folder that it came from, or its kind's."""
    roster, store = index.roster, index.campaigns.store
    say = index.campaigns.games.words(roster, None, WORDING).say
    outflow, stems, packed_pictures = Outflow(), dict[str, int](), set[str]()
    with ZipFile(outflow, "w", ZIP_DEFLATED) as archive:
        for page in await pages_of(index):
            if page.head.data.page.removed or not (found := await _note_of(index, page.head)):
                continue
            (note, descriptions), embeds = found, []
            folders = [_fit(each) for each in folder_of(note).split("/")[:_DEEPEST] if each]
            folders = folders or [say(f"vault.folder.{note.kind}")]
            for id in page.wordings[page.head.data.wording].pictures:
                path = f"{say('vault.folder.pictures')}/{id}.webp"
                with suppress(NotFound):
                    if id not in packed_pictures:
                        picture = await visibility.fetch(store, roster, index.reader, id)
                        archive.writestr(path, picture.data, ZIP_STORED)
                        packed_pictures.add(id)
                    described = re.sub(r"[\\\[\]|]|^(?=\d)", r"\\\g<0>", descriptions.get(id, ""))
                    embeds.append(f"![{' '.join(described.split())}]({'../' * len(folders)}{path})")
            stem = _free_stem(note.title, stems)
            archive.writestr("/".join([*folders, f"{stem}.md"]), written(note, stem, embeds))
            yield outflow.take()
    yield outflow.take()


async def _note_of(index: Index, head: Head) -> tuple[Note, dict[str, str]] | None:
    """With its pictures' descriptions; or `None` if it was erased meanwhile."""
    row, annotation = head.data, (index.is_master and head.data.annotation) or 0
    texts = await texts_of(index, [row.wording, annotation])
    if (text := texts.get(row.wording)) is None:
        return None
    note = Note(
        title=head.title,
        words=await index.as_shown(head.data.page, text.note),
        secrets=texts.get(annotation, NO_TEXT).note,
        kind=row.page.kind,
        done=row.page.done,
        stamp=Stamp(index.roster.campaign, (await index.listed(head)).id, row.wording, annotation),
    )
    return note, text.descriptions


def _fit(name: str) -> str:
    """As the name of a file or a folder."""
    name = _UNFIT.sub(" ", normalize("NFC", name)).encode()[:_LONGEST_STEM].decode(errors="ignore")
    name = name.strip(". ") or "_"
    return f"_{name}" if _DEVICE.match(name) else name


def _free_stem(title: str, taken: dict[str, int]) -> str:
    """Unlike any other in any folder, so that a link by name leads to one file."""
    stem = _fit(title)
    name, free = name_of(stem), stem
    while name_of(free) in taken:
        taken[name] += 1
        free = f"{stem} {taken[name]}"
    taken[name_of(free)] = 1
    return free
