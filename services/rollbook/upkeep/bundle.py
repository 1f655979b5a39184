"""An export with its pictures, as a ZIP file. `docs/players/pictures.md` gives the layout."""

import io
import re
import shutil
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import Any, BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rollbook.base.errors import RollbookError
from rollbook.campaigns import Campaigns
from rollbook.campaigns.log_export import as_seen
from rollbook.campaigns.pictures.visibility import MAX_STORED_BYTES, checked, seen_by
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.store import Store
from rollbook.store.pictures import Picture
from rollbook_projections.table.roster import OPERATOR, Reader, Roster

MEDIA_TYPE = "application/zip"

_LOG = "log.jsonl"
_PICTURE = re.compile(r"(?P<id>[0-9a-f]{32})-(?P<salt>[0-9a-f]{32})\.webp")
_ENCRYPTED = 0x1


async def bundle(
    campaigns: Campaigns, campaign: str, reader: Reader = OPERATOR
) -> AsyncIterator[bytes]:
    """The file in pieces, to be joined. `NotFound` is raised here, not by the pieces."""
    return _zipped(campaigns.store, await ViewReader(campaigns).roster(campaign), reader)


class Outflow(io.RawIOBase):
    """What has been written since it was last taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        taken, self._pieces = self._pieces, []
        return b"".join(taken)


async def _zipped(store: Store, roster: Roster, reader: Reader) -> AsyncIterator[bytes]:
    outflow = Outflow()
    with ZipFile(outflow, "w", ZIP_DEFLATED) as archive:
        with archive.open(_LOG, "w", force_zip64=True) as log:
            async for line in as_seen(store, roster, reader, through=roster.seq):
                log.write(line)
                yield outflow.take()
        async for picture in seen_by(store, roster, reader):
            name = f"pictures/{picture.id}-{picture.salt.hex()}.webp"
            archive.writestr(name, picture.data, ZIP_STORED)
            yield outflow.take()
    yield outflow.take()


@contextmanager
def unpacked(file: BinaryIO) -> Iterator[tuple[BinaryIO, Iterator[Picture]]]:
    """The log and the pictures of a bundle. Any other file is a log with no pictures."""
    if cast(io.BufferedReader, file).peek(2)[:2] != b"PK":
        yield file, iter(())
        return
    with TemporaryFile() as copy:  # A ZIP file is read from its end, which a pipe cannot be.
        shutil.copyfileobj(file, copy)
        try:
            with ZipFile(copy) as archive, archive.open(_log_in(archive)) as log:
                yield cast(BinaryIO, log), _pictures_in(archive)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise RollbookError(f"the bundle is damaged, or was cut short ({error})") from None


def _log_in(archive: ZipFile) -> ZipInfo:
    """In any folder, since a bundle that is unpacked and packed again gains one."""
    if any(each.flag_bits & _ENCRYPTED for each in archive.infolist()):
        raise RollbookError("the bundle has a password; unpack it, and pack it again without one")
    logs = [each for each in archive.infolist() if PurePosixPath(each.filename).name == _LOG]
    if len(logs) != 1:
        raise RollbookError(f"a bundle holds one {_LOG}, and this ZIP file holds {len(logs)}")
    return logs[0]


def _pictures_in(archive: ZipFile) -> Iterator[Picture]:
    for each in archive.infolist():
        if named := _PICTURE.fullmatch(PurePosixPath(each.filename).name):
            if each.file_size > MAX_STORED_BYTES:
                raise RollbookError(f"{each.filename} is larger than any picture of a bundle")
            picture = Picture(bytes.fromhex(named["salt"]), archive.read(each))
            if picture.id != named["id"]:
                raise RollbookError(f"{each.filename} was changed since it was exported")
            yield checked(picture)
