"""The games that are installed, found by entry point."""

import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import entry_points
from pathlib import Path

from rollbook.errors import RollbookError
from rollbook_projections.table.library import Library

ENTRY_POINTS = "rollbook.games"


@cache
def installed() -> Library:
    systems = []
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        try:
            systems.append(point.load())
        except Exception as error:
            # Carrying on without it would refuse that game's commands for good.
            raise RollbookError(
                f"the game '{point.name}' cannot be loaded from {point.value}: {error!r}; "
                "repair or uninstall its package"
            ) from error
    return Library(systems)


@cache
def version_of_views() -> str:
    """Changes with any code or wording behind a view or a snapshot, so nobody has to remember."""
    installed()
    packages = {"rollbook_events", "rollbook_rules", "rollbook_projections"}
    packages |= {point.module.partition(".")[0] for point in entry_points(group=ENTRY_POINTS)}
    fingerprint = sha256()
    for package in sorted(packages):
        source = Path(sys.modules[package].__file__ or "")
        for file in sorted(source.parent.rglob("*")) if source.stem == "__init__" else [source]:
            if file.suffix in (".py", ".toml"):
                fingerprint.update(file.read_bytes())
    return fingerprint.hexdigest()[:16]
