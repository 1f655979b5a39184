"""Reading a vault's ZIP file, within limits. Nothing in it is ever written to a disk."""

import os
import posixpath
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import BinaryIO, cast
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rollbook.campaigns.pictures.uploads import MIB
from rollbook.upkeep.vault import LeftOut
from rollbook_events import Rejection, invalid
from rollbook_projections.table.page_links import name_of

MAX_BYTES = 256 * MIB
"""Of the ZIP file, and also of its pictures once unpacked."""
MAX_FILES = 20_000
MAX_NOTE_BYTES = 160 * 1024
"""More than both parts of a page can hold."""
MAX_TEXT_BYTES = 32 * MIB
"""Of all the notes together."""

NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")

_LONGEST_LIST = 8 * MIB
_LONGEST_PATH = 1000
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def too_large() -> Rejection:
    return Rejection("too_large", "a vault may be at most {size} MiB", size=MAX_BYTES // MIB)


def _too_many() -> Rejection:
    return Rejection("too_large", "a vault may hold {limit} files", limit=MAX_FILES)


class _Guarded:
    """`ZipFile` reads the list of files in one piece, and would spend minutes on a huge one."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_LIST:
            raise _too_many()
        return self._file.read(size)


class Archive:
    """`paths` are the files that count: no settings, no bin, and not the folder that holds all."""

    def __init__(self, file: BinaryIO) -> None:
        if file.seek(0, os.SEEK_END) > MAX_BYTES:
            raise too_large()
        try:
            self._zip = ZipFile(cast(BinaryIO, _Guarded(file)))
        except _DAMAGE:
            raise invalid("this is no ZIP file, or it was cut short") from None
        if len(self._zip.infolist()) > MAX_FILES:
            raise _too_many()
        self.left_out: list[tuple[str, LeftOut]] = []
        found = dict(self._files())
        top = {path.partition("/")[0] + "/" for path in found}
        prefix = top.pop() if len(top) == 1 else ""
        self._infos = {path.removeprefix(prefix): found[path] for path in sorted(found)}
        self.paths = list(self._infos)
        self._check_sizes()
        self._named: dict[str, list[str]] = defaultdict(list)
        """By each ending of a path, the shallowest first."""
        self._at = {_key(path): path for path in self.paths}
        for path in sorted(self.paths, key=lambda path: path.count("/")):
            parts = _key(path).split("/")
            for start in range(max(len(parts) - 8, 0), len(parts)):
                self._named["/".join(parts[start:])].append(path)

    def ending_in(self, endings: tuple[str, ...]) -> list[str]:
        return [path for path in self.paths if path.lower().endswith(endings)]

    def read(self, path: str, limit: int) -> bytes:
        """Never more than the size that the file's header gives, whatever its data unpacks to."""
        info = self._infos[path]
        if info.file_size > limit:
            raise LeftOut("too_long" if path.lower().endswith(NOTES) else "too_heavy")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others unpack without a bound.
            raise LeftOut("packing")
        try:
            with self._zip.open(info) as file:
                return b"".join(iter(lambda: file.read(min(limit, MIB)), b""))
        except _DAMAGE:
            raise LeftOut("damaged") from None

    def find(self, target: str, source: str) -> str | None:
        """The file that a link in the note `source` means: by its path, or else by its name."""
        key = _key(target)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(_key(source)), key))
        rooted = posixpath.normpath(key).lstrip("/")
        named = next(iter(self._named.get(rooted, ())), None)
        return self._at.get(beside) or self._at.get(rooted) or named

    def _files(self) -> Iterator[tuple[str, ZipInfo]]:
        seen = set()
        for info in self._zip.infolist():
            path = _path_of(info)
            parts = [part for part in path.split("/") if part != "."]
            if path.endswith("/"):
                continue
            if not all(parts) or ".." in parts or len(path) > _LONGEST_PATH:
                self.left_out.append((path[:_LONGEST_PATH], LeftOut("path")))
            elif not any(part.startswith(".") or part.lower() in _CLUTTER for part in parts):
                if info.flag_bits & _ENCRYPTED:
                    raise invalid("the ZIP file has a password; pack it again without one")
                if (path := "/".join(parts)) in seen:
                    self.left_out.append((path, LeftOut("twice")))
                else:
                    seen.add(path)
                    yield path, info

    def _check_sizes(self) -> None:
        if not (notes := self.ending_in(NOTES)):
            raise invalid("the ZIP file holds no Markdown file")
        sizes = (self._infos[path].file_size for path in notes)
        if sum(size for size in sizes if size <= MAX_NOTE_BYTES) > MAX_TEXT_BYTES:
            size = MAX_TEXT_BYTES // MIB
            raise Rejection("too_large", "a vault's notes may take {size} MiB in all", size=size)
        if sum(self._infos[path].file_size for path in self.ending_in(PICTURES)) > MAX_BYTES:
            raise too_large()


def stem_of(path: str) -> str:
    return PurePosixPath(path).stem.strip() or path


def _key(path: str) -> str:
    """A link to a note leaves its ending out."""
    stem, ending = posixpath.splitext(key := name_of(path))
    return stem if ending in NOTES else key


def _path_of(info: ZipInfo) -> str:
    """A name not marked as UTF-8 is UTF-8 from macOS, or in a DOS code page from Windows."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeEncodeError):
            typed = name.encode("cp437")
            name = typed.decode("cp850")
            with suppress(UnicodeDecodeError):
                name = typed.decode()
    return normalize("NFC", name).replace("\\", "/")
