"""Message catalogues: folders of TOML files, one folder a language."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from rollbook_events import Language

SHARED_WORDING = files(__package__) / "wording"

Wording = Traversable | tuple[Traversable, ...]
"""A folder that holds `en/*.toml` and `es/*.toml`; or several, each laid over those before it."""

Catalogue = dict[str, dict[str, str]]
"""Section, then key, then wording."""

_loaded: dict[object, Catalogue] = {}


def read_folder(folder: Wording, language: Language) -> Catalogue:
    """What one folder holds for one language, with nothing filled in."""
    catalogue: Catalogue = defaultdict(dict)
    layers = folder if isinstance(folder, tuple) else (folder,)
    for file in (file for layer in layers for file in _files_in(layer / language)):
        for section, messages in tomllib.loads(file.read_text("utf-8")).items():
            catalogue[section] |= messages
    return catalogue


def load(language: Language, *folders: Wording) -> Catalogue:
    """The shared wording with `folders` laid over it. English fills any gap in a translation."""
    key = (language, *folders)
    if key not in _loaded:
        _loaded[key] = _merged(language, folders)
    return _loaded[key]


def _merged(language: Language, folders: tuple[Wording, ...]) -> Catalogue:
    catalogue: Catalogue = defaultdict(dict)
    languages: list[Language] = ["en"] if language == "en" else ["en", language]
    for each in languages:
        for folder in (SHARED_WORDING, *folders):
            for section, messages in read_folder(folder, each).items():
                catalogue[section] |= messages
    return catalogue


def _files_in(folder: Traversable) -> Iterator[Traversable]:
    if folder.is_dir():
        yield from sorted(
            (file for file in folder.iterdir() if file.name.endswith(".toml")),
            key=lambda file: file.name,
        )
