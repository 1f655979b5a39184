"""The table's files under an address that changes with any of them, so that browsers keep them."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from importlib.resources.abc import Traversable

from rollbook.gateway.site.module_bundle import JOINED, join

TABLE = "table/index.html"

_MAIN = "table/main.js"
_LATER = ("table/journal/screen.js",)
"""Screens that are fetched when they are first opened, each as one module."""
_STYLES = "joined.css"
_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="pages/(.+?)">\s*?\n')
_IMPORT_MAP = re.compile(r'(?<=<script type="importmap">).*(?=</script>)')


class Edition:
    """The files as they were when the gateway started.

    `folders` are by their place in `pages/`. The kit at each place in `joined` is one module.
    """

    def __init__(self, folders: Mapping[str, Traversable], joined: Iterable[str] = ()) -> None:
        files = dict(each for at, folder in folders.items() for each in _files_in(folder, at))
        page = files[TABLE].decode()
        files |= join(files, _MAIN, [*_LATER, *(f"{place}kit.js" for place in joined)])
        files[_STYLES] = b"\n".join(files[name] for name in _STYLESHEET.findall(page))
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        self.version = sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:16]
        self.files: Mapping[str, bytes] = files
        self.page = _addressed(page, f"pages-{self.version}")
        [imports] = _IMPORT_MAP.findall(self.page)
        self.script_source = f"'sha256-{b64encode(sha256(imports.encode()).digest()).decode()}'"
        """What a content security policy calls the page's one inline script."""


def _addressed(page: str, folder: str) -> str:
    page = _STYLESHEET.sub("", page).replace(f"pages/{_MAIN}", f"pages/{JOINED}")
    page = page.replace("</head>", f'<link rel="stylesheet" href="pages/{_STYLES}">\n</head>')
    # A manifest's address is part of an installed app's identity, so it must not change.
    page = re.sub(r'"pages/(?![^"]*\.webmanifest)', f'"{folder}/', page)
    return page.replace('"./pages/"', f'"./{folder}/"')


def _files_in(folder: Traversable, place: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _files_in(each, f"{place}{each.name}/")
        else:
            yield place + each.name, each.read_bytes()
