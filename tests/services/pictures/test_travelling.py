"""Pictures in bundles, backups and the HTML replay."""

import json
import re
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest

from harness.fixtures import FOLDER
from harness.gateway import Seats
from harness.pictures import picture, upload
from harness.sheets import figure
from harness.stores import keys_of


@pytest.fixture(scope="module")
def seats(stack):
    """`pictures` holds the bytes of those that stand, by what shows them."""
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    colours = {"map": "red", "whisper": "green", "kaede": "blue", "oni": "black", "erased": "white"}
    ids = {name: upload(seats.gm, picture(colour)) for name, colour in colours.items()}
    upload(seats.gm, picture("grey"))
    seats.gm.play(**figure("kaede", player="ana"))
    seats.gm.play(**figure("oni", player=None))
    for character in ("kaede", "oni"):
        seats.gm.play("character.portrait", character=character, picture=ids[character])
    seats.map = seats.gm.play("story.post", note="The road", pictures=[ids["map"]])["seq"]
    seats.gm.play("story.post", note="The road again", pictures=[ids["map"]])
    seats.gm.play("story.post", note="A trap", pictures=[ids["whisper"]], secret=True, to=["ben"])
    regretted = seats.gm.play("story.post", pictures=[ids.pop("erased")])
    seats.gm.play("campaign.erase_text", seq=regretted["seq"])
    seats.pictures = {name: seats.gm.get(f"pictures/{id}").content for name, id in ids.items()}
    return seats


@pytest.fixture(scope="module")
def bundle(seats):
    return seats.gm.get("bundle").content


def files_in(bundle):
    with ZipFile(BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def embedded_in(page):
    return sorted(b64decode(each) for each in re.findall(r"data:image/webp;base64,([^\"]+)", page))


def pictures_of(installation, campaign):
    return installation.redis.hgetall(keys_of(installation, campaign).pictures)


@pytest.mark.parametrize(
    ("who", "names"),
    [("gm", "map whisper kaede oni"), ("ben", "map whisper kaede"), ("viewer", "map kaede")],
)
def test_a_bundle_and_a_page_hold_once_each_picture_that_the_reader_sees(seats, who, names):
    caller, expected = getattr(seats, who), sorted(seats.pictures[name] for name in names.split())
    files = files_in(caller.get("bundle").content)
    assert files.pop("log.jsonl") == caller.get("export").content
    assert sorted(files.values()) == expected
    page = caller.get("replay", format="html", secrets=True).text
    assert embedded_in(page) == expected
    assert f"The same picture as in entry {seats.map}" in page


def test_a_bundle_is_imported_whole_or_not_at_all(stack, seats, bundle, installation, tmp_path):
    files = files_in(bundle)
    changed = zipped(files | {list(files)[-1]: picture()})
    for data, cause in [
        (changed, "was changed since it was exported"),
        (bundle[:-40], "damaged, or was cut short"),
        (zipped({"notes.txt": b""}), "holds one log.jsonl"),
    ]:
        assert cause in installation.cli("import", "-", stdin=data, status=2).stderr
    assert installation.redis.keys(f"*{seats.id}*") == []

    repacked = {f"My campaign/{name}": data for name, data in files.items()}
    (file := tmp_path / "again.zip").write_bytes(zipped(repacked | {"__MACOSX/._log.jsonl": b""}))
    assert "Pictures: 4." in installation.cli("import", file).stdout
    arrived = pictures_of(installation, seats.id)
    assert len(arrived) == 4
    assert arrived.items() < pictures_of(stack, seats.id).items()
    assert installation.redis.ttl(keys_of(installation, seats.id).pictures) == -1


def test_a_plain_export_imports_and_says_what_it_lacks(seats, installation):
    printed = installation.cli("import", "-", stdin=seats.gm.get("export").content).stdout
    assert "Pictures that the file lacks: 4." in printed
    assert "not in this copy" in installation.cli("replay", seats.id, "--format", "html").stdout


def test_a_bundle_of_the_first_layout_is_read_imported_and_backed_up(installation, tmp_path):
    file = FOLDER / "bundles" / "format-1.zip"
    expected = sorted(data for name, data in files_in(file.read_bytes()).items() if "/" in name)
    page = installation.cli("replay", file, "--format", "html", "--secrets").stdout
    assert embedded_in(page) == expected
    assert json.loads(installation.cli("audit", file, "--json").stdout)["verdict"] == "sound"
    imported = json.loads(installation.cli("import", file, "--json").stdout)
    before = pictures_of(installation, campaign := imported["campaign"])
    assert len(before) == imported["pictures"] == 4

    installation.cli("backup", backup := tmp_path / "backup.jsonl")
    installation.redis.flushall()
    installation.cli("restore", backup)
    assert pictures_of(installation, campaign) == before
