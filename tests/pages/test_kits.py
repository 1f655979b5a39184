"""A game's own controls come from the game's package."""

import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from harness import ROOT
from harness.games import GAMES
from harness.gateway import Caller, Seats
from harness.web_table import PHONE, seated

PAGE_FILES = (".js", ".mjs", ".css", ".html", ".json")
KITS = {game: Path(str(system.kit)) for game, system in GAMES.systems.items()}


def files_in(folder):
    return [file for file in folder.rglob("*") if file.suffix in PAGE_FILES]


def test_no_page_of_the_services_names_a_game():
    a_game = re.compile(r"one.?ring|y[oô]kai|lantern", re.IGNORECASE)
    naming = [
        file.name
        for file in files_in(ROOT / "services")
        if a_game.search(f"{file.relative_to(ROOT)} {file.read_text('utf-8')}")
    ]
    # A saved verifier has no server to ask, so it must know where released events keep their faces.
    assert naming == ["faces.js"]


def test_a_kit_is_served_whole_and_nothing_else_of_its_game_is(stack):
    anyone = Caller(stack.http, None)
    for game, kit in KITS.items():
        assert (kit / "kit.js").is_file()
        for file in files_in(kit):
            served = anyone.get(f"/pages/table/games/{game}/{file.relative_to(kit)}")
            assert served.content == file.read_bytes()
    for name in ("one_ring/../__init__.py", "one_ring/../kit/kit.js", "one_ring", "chess/kit.js"):
        connection = HTTPConnection(stack.http.removeprefix("http://"))  # It leaves `..` in a path.
        connection.request("GET", f"/pages/table/games/{name}")
        assert connection.getresponse().status == 404, name
        connection.close()


def test_the_wheel_holds_the_pages_and_the_kits(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = set(wheel.namelist())
    for folder in (ROOT / "services", ROOT / "projections"):
        wanted = {str(file.relative_to(folder)) for file in files_in(folder)}
        assert wanted and wanted <= held


def test_the_example_game_brings_a_control_of_its_own(browser, with_lantern):
    seats = Seats(with_lantern, with_lantern.http, with_lantern.token, "lantern", language="es")
    seats.ana.play("lantern.enter", character="pip", name="Pip")
    seats.ana.play("lantern.delve", character="pip", dice=[5])
    ana, ben = seated(browser, seats.ana, "table"), seated(browser, seats.ben)
    purse = ben.screen.item("Pip").locator.get_by_role("img")
    expect(purse).to_have_accessible_name("Monedas encima: 5")
    expect(purse).to_have_css("flex-grow", "1")
    expect(ben.screen.button("Bajar")).to_have_count(0)

    ana.screen.item("Pip").press("Bajar")
    expect(ben.entries("lantern.delve")).to_have_count(2)
    expect(purse).to_have_text("●" * seats.ana.read("characters/pip")["carried"])


def test_a_game_gets_its_sheet_editor_from_its_declarations(browser, with_lantern):
    seats = Seats(with_lantern, with_lantern.http, with_lantern.token, "lantern")
    ana = seated(browser, seats.ana, "new", **PHONE)
    ana.screen.fill({"Name": "Pip", "Motto": "Deeper"}).submit()
    ana.screen.follow("Edit")
    expect(ana.screen.field("Motto")).to_have_value("Deeper")
    ana.screen.fill({"Pick": 2})
    seats.gm.play("lantern.edit_sheet", character="pip", name="Pippa")
    ana.screen.fill({"Motto": ""}).submit()
    ana.screen.button("Withdraw a change").wait_for()
    [waiting] = seats.gm.read("company")["pending"]
    assert waiting["text"] == "Pippa's player asks to change the sheet. Pick: 0 → 2."
    assert seats.ana.read("characters/pip")["display"]["subtitle"] == ""

    browser.tolerate(r"status of 400 .*/previews")  # A plain form asks whether there are odds.
    ana.screen.press("Withdraw a change")
    ana.confirm()
    expect(ana.screen.button("Withdraw a change")).to_have_count(0)
    assert seats.gm.read("company")["pending"] == []
