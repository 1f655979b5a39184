import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

TABLE = Path(str(files("rollbook"))) / "pages" / "table"
FOLDERS = sorted(wording.parent for wording in TABLE.rglob("wording"))
in_each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def labels(folder, language="en"):
    return json.loads((folder / "wording" / f"{language}.json").read_text("utf-8"))


def source(folder):
    return "".join(script.read_text("utf-8") for script in folder.rglob("*.js"))


def test_the_page_and_both_games_have_labels():
    assert [folder.name for folder in FOLDERS] == ["table", "one_ring", "yokai_senso"]


@in_each_folder
def test_spanish_has_every_label_with_the_same_blanks(folder):
    def blanks(language):
        return {
            key: set(re.findall(r"\{\w+\}", text)) for key, text in labels(folder, language).items()
        }

    assert blanks("es") == blanks("en")


def test_every_label_that_a_script_names_is_worded():
    worded = {key for folder in FOLDERS for key in labels(folder)}
    assert set(re.findall(r'\bt\("([\w.]+)"', source(TABLE))) - worded == set()


@in_each_folder
def test_no_label_is_left_over(folder):
    scripts = source(TABLE)
    families = tuple(re.findall(r"`(\w+\.)\$\{", scripts))  # such as `audit.${verdict}`
    assert [
        k for k in labels(folder) if f'"{k}"' not in scripts and not k.startswith(families)
    ] == []
