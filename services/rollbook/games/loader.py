"""Finding games and projections by entry point. Only a starting process or a client calls this."""

from importlib.metadata import EntryPoint, entry_points
from typing import Any

from rollbook.base.errors import RollbookError
from rollbook.games import InstalledGames
from rollbook.games.clashes import RENAME, check_apart
from rollbook_events.command import ENVELOPE_FIELDS
from rollbook_projections import GameSystem
from rollbook_projections.rows import Projection
from rollbook_projections.table.built_in import BUILT_IN

ENTRY_POINTS = "rollbook.games"
PROJECTIONS = "rollbook.projections"


def load_games() -> InstalledGames:
    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    systems = {f"'{point.name}' ({point.value})": _load(point) for point in points}
    check_apart(systems)
    packages = {point.module.partition(".")[0] for point in points}
    listed = sorted(systems.values(), key=lambda system: system.is_generic)
    return InstalledGames(listed, packages, *_load_projections())


def _load_projections() -> tuple[list[Projection], list[str]]:
    """One that cannot be loaded is left out, with the reason. Play never depends on it."""
    found: list[Projection] = []
    unloaded = []
    for point in sorted(entry_points(group=PROJECTIONS), key=lambda point: point.name):
        try:
            projection = point.load()
            if not isinstance(projection, Projection):
                raise TypeError("it is not declared with @projection")
            if any(each.name == projection.name for each in (*BUILT_IN, *found)):
                raise ValueError(f"another projection is named '{projection.name}'")
            found.append(projection)
        except Exception as error:
            unloaded.append(f"the projection '{point.name}' ({point.value}) is left out: {error!r}")
    return found, unloaded


def load_working_games() -> tuple[InstalledGames, list[RollbookError]]:
    """Those that load and clash with none before them, ours first; and why each other does not."""
    systems: dict[str, GameSystem[Any]] = {}
    failures = []
    points = entry_points(group=ENTRY_POINTS)
    for point in sorted(
        points, key=lambda each: not each.module.startswith("rollbook_projections")
    ):
        try:
            check_apart(more := systems | {f"'{point.name}' ({point.value})": _load(point)})
            systems = more
        except RollbookError as error:
            failures.append(error)
    return InstalledGames(systems.values()), failures


def _load(point: EntryPoint) -> GameSystem[Any]:
    try:
        system: GameSystem[Any] = point.load()
    except Exception as error:
        advice = "repair or uninstall its package"
        if "cannot follow optional fields" in str(error):  # How msgspec meets most such clashes.
            names = ", ".join(ENVELOPE_FIELDS)
            advice += f". If a command declares a field that every command has ({names}), {RENAME}"
        # Carrying on without it would refuse that game's commands for good.
        raise RollbookError(
            f"the game '{point.name}' cannot be loaded from {point.value}: {error!r}; {advice}"
        ) from error
    return system
