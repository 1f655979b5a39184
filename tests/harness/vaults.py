"""Folders of Markdown notes, as people zip them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(files, packing=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", packing) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}
