import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from harness.games import GAMES
from harness.lantern import LANTERN

TABLE = Path(str(files("rollbook"))) / "pages" / "table"
KITS = [Path(str(system.kit)) for system in GAMES.systems.values()]
SHARED = {
    Path(str(kit)) for system in GAMES.systems.values() for kit in system.shared_kits.values()
}
ROOTS = [TABLE, TABLE.parent / "verify", *KITS, *SHARED, LANTERN / "rollbook_lantern" / "kit"]
FOLDERS = [wording.parent for root in ROOTS for wording in root.rglob("wording")]
in_each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)


def labels(folder, language="en"):
    return json.loads((folder / "wording" / f"{language}.json").read_text("utf-8"))


def source():
    return "".join(script.read_text("utf-8") for root in ROOTS for script in root.rglob("*.js"))


def test_the_page_and_every_game_have_labels():
    assert {kit.parent.name for kit in KITS} == set(GAMES.systems)
    assert {TABLE, *KITS} <= set(FOLDERS)


@in_each_folder
def test_spanish_has_every_label_with_the_same_blanks(folder):
    def blanks(language):
        return {
            key: set(re.findall(r"\{\w+\}", text)) for key, text in labels(folder, language).items()
        }

    assert blanks("es") == blanks("en")


def test_every_label_that_a_script_names_is_worded():
    worded = {key for folder in FOLDERS for key in labels(folder)}
    assert set(re.findall(r'\bt\("([\w.]+)"', source())) - worded == set()


@in_each_folder
def test_no_label_is_left_over(folder):
    scripts = source()
    families = tuple(re.findall(r"`(\w+\.[\w.]*)\$\{", scripts))  # such as `audit.${verdict}`
    assert [
        k for k in labels(folder) if f'"{k}"' not in scripts and not k.startswith(families)
    ] == []
