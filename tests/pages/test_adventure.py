"""The journal and the map together, from preparing an adventure to its replay, with three seats."""

import re
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from harness import sheets
from harness.gateway import Seats
from harness.pictures import picture
from harness.waiting import until
from harness.web_map import MapUser
from harness.web_table import PHONE, Part, seated

COLUMNS, ROWS = 10, 6
MASTERS_OWN = "Wyrm|hoard|forged|poison"
ANAS_OWN = "Sealed|midnight"


def write(gm, title, kind, words, secrets=""):
    gm.go("Journal").follow("New page")
    gm.screen.fill({"Title": title, kind: True, "Words": words, "For the game masters": secrets})
    gm.screen.submit()
    expect(gm.screen.button("Share")).to_be_visible()


def share(gm, reader):
    gm.screen.press("Share")
    gm.confirm({reader: "Reads"})


def prepare_pages(gm):
    write(gm, "Wyrm cave", "Place", "The hoard is here.")
    write(gm, "The ford", "Place", "Shallow in summer.", "It is under the [[Wyrm cave]].")
    share(gm, "Everyone")
    write(gm, "Sealed letter", "Handout", "Bring poison.", "It is forged.")
    gm.screen.follow("Edit")
    gm.screen.fill({"Words": "Come to [[The ford]] at midnight."}).submit()
    share(gm, "ana")


def prepare_map(gm):
    gm.go("Map").press("New map")
    gm.choose_picture(gm.dialog, "Choose a picture", picture(size=(1050, 548)), "Wyrm lands.png")
    gm.confirm()
    hand = MapUser(gm, COLUMNS, ROWS)
    gm.screen.fill({"Steps between the marks": 9})
    hand.touch((1, 0))
    hand.touch((8, 4))
    gm.screen.press("Keep this grid")
    gm.screen.shows("Tap a hex")
    hand.take("Paint").screen.fill({"Hard": True})
    hand.touch((4, 2), (6, 2))
    gm.screen.fill({"Severe": True, "Large": True})
    hand.touch((5, 2))
    gm.screen.press("Take back a stroke")
    hand.take("Look")
    for title, hex in (("Wyrm cave", (8, 4)), ("The ford", (6, 2)), ("Sealed letter", (2, 4))):
        hand.touch(hex)
        gm.screen.press("Pin a page")
        gm.dialog.fill({"Find a page by its title": title}).press(title)
        expect(gm.dialog.locator).to_have_count(0)
        gm.screen.shows(title)
    gm.screen.press("Change this map")
    gm.confirm({"Title": "The vale"})
    gm.screen.shows("The vale")
    hand.touch((0, 2))
    gm.screen.press("Show to everyone")
    gm.dialog.press("Show to everyone")
    expect(gm.dialog.locator).to_have_count(0)
    gm.screen.press("Put the company here")
    return hand


def found_by(visitor, caller):
    """All that a seat's pages show and were sent, and all that it can search for or take away."""
    visitor.go("Map").press("Look")
    visitor.screen.shows("The ford")
    texts = [visitor.page.content()]
    visitor.go("Journal").shows("The ford")
    texts.append(visitor.page.content())
    visitor.screen.follow("The ford")
    visitor.screen.shows("Shallow in summer.")
    texts += [visitor.page.content(), *visitor.heard]
    for word in f"{MASTERS_OWN}|{ANAS_OWN}".split("|"):
        texts.append(str(caller.read("journal", q=word)["pages"]))
        texts.append(str(caller.read("chronicle", q=word)["items"]))
    with ZipFile(BytesIO(caller.get("bundle").raise_for_status().content)) as bundle:
        texts += [bundle.read(name).decode("latin-1") for name in bundle.namelist()]
    replay = caller.get("replay", format="html", secrets=True).raise_for_status().text
    return "".join([*texts, caller.get("export").raise_for_status().text, replay])


def secrets_in(text):
    return set(re.findall(rf"\b(?:{MASTERS_OWN}|{ANAS_OWN})\b", text))


def test_an_adventure_is_prepared_and_travelled_and_keeps_its_secrets(stack, browser, watch):
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play(**sheets.hero(invoke="never"))
    gm, ben = seated(browser, seats.gm), seated(browser, seats.ben, "map")
    ana, overlay = seated(browser, seats.ana, **PHONE), watch(seats.viewer, "widgets=map")

    def vale():
        return seats.ben.read(f"maps/{seats.ben.read('maps')['current']}")

    prepare_pages(gm)
    ana.go("Journal").follow("Sealed letter")
    ana.screen.shows("Come to The ford at midnight.")
    ben.screen.shows("No map has been shown yet.")
    prepare_map(gm)
    until(lambda: seats.ben.read("maps")["maps"] and vale()["company"], "the company's place")
    assert vale()["layers"][0]["hexes"].strip(".") == "333"
    assert [(pin["title"], pin["hex"]) for pin in vale()["pins"]] == [("The ford", [6, 2])]
    overlay_before = drawing_in(overlay)

    ana.go("Map").shows("Sealed letter")
    finger = MapUser(ana, COLUMNS, ROWS).take("Trace")
    finger.pinch((2, 0), (5, 4))
    finger.touch((0, 2), (3, 2), lift=False)
    ben.screen.shows("3 hexes. 48 km on foot in summer, 2 days")
    finger.lift()
    finger.touch((6, 2))
    ana.screen.shows("6 hexes. 144 km")
    ana.screen.fill({"Season": "Winter"})
    for visitor in (gm, ben):
        visitor.screen.shows("in winter, 5 days, 2 fatigue tests")
        visitor.screen.shows("At least one hazard 16%")
    expect(ben.screen.button("Set out")).to_have_count(0)

    gm.screen.press("Set out")
    gm.confirm({"Players": True})
    ana.screen.lacks("6 hexes")
    seats.ana.play("one_ring.roll", hero="lifstan", skill="travel", dice=[11, 6, 6])
    [hazard] = [step["hexes"] for step in vale()["road"] if step["kind"] == "mark"]
    assert hazard == [vale()["company"]] == [[2, 2]]
    seats.gm.play("one_ring.settle", waive=True)
    assert vale()["company"] == [6, 2]
    until(lambda: drawing_in(overlay) != overlay_before, "the company to move on the overlay")

    assert secrets_in(found_by(ben, seats.ben) + overlay.content()) == set()
    assert secrets_in(found_by(ana, seats.ana)) == set(ANAS_OWN.split("|"))
    assert secrets_in(found_by(gm, seats.gm)) >= set(MASTERS_OWN.split("|"))
    ben.press("Search the story")
    search = Part(ben.page.get_by_role("search"))
    search.fill({"Words to find": "midnight"}).submit()
    search.shows("Nothing was found.")

    replay = browser.open()
    replay.set_content(seats.ben.get("replay", format="html", secrets=True).text)
    timeline = replay.locator("#scrubber")
    timeline.press("End")
    arrived = drawing_in(replay)
    timeline.press("ArrowLeft")
    until(lambda: drawing_in(replay) != arrived, "the company to go back in the replay")
    timeline.press("Home")
    expect(replay.locator("#map")).to_be_hidden()

    seats.gm.play("campaign.undo", reason="a slip", count=3)
    assert vale()["company"] == [0, 2]
    ben.go("Map").shows("6 hexes")


def drawing_in(page):
    """The map, once its picture is there, which is teal."""
    canvas = page.locator("#map canvas, .map canvas")
    is_teal = """canvas => canvas.getContext("2d")
        .getImageData(canvas.width / 2, canvas.height * 0.7, 1, 1).data.join().startsWith("0,12")"""
    until(lambda: canvas.evaluate(is_teal), "the map's picture")
    return canvas.evaluate("canvas => canvas.toDataURL()")
