"""A game with no Python, played through the pages alone."""

from playwright.sync_api import expect

from harness.freeform_table import move
from harness.gateway import Seats
from harness.stack import fresh_id
from harness.web_table import PHONE, Part, Visitor, seated


def test_from_no_campaign_to_a_players_first_attack(stack, browser):
    gm = Visitor(browser, f"{stack.http}/#token={stack.token}")
    campaign = {"Name of the campaign": fresh_id("barrow"), "Your name": "Marta", "Freeform": True}
    gm.fill(campaign).submit()
    gm.screen.press("d20")
    gm.chronicle.shows("can start from the template “d20”")
    Part(gm.go("Members").locator.locator("form")).fill({"Name": "Ana"}).submit()
    ana = Visitor(browser, gm.dialog.locator.get_by_role("textbox").input_value(), **PHONE)
    gm.page.keyboard.press("Escape")

    ana.screen.follow("Fill in a sheet")
    sheet = {"Name": "Mara", "Strength": 16, "Hit points, at most": 12, "Melee damage": "1d8+@srt"}
    ana.screen.fill(sheet).submit()
    ana.screen.refusal_at("Melee damage").shows("no '@srt'")
    ana.screen.fill({"Melee damage": "2d6+(@str-10)/2"}).submit()
    expect(ana.screen.button("Melee damage 2d6+3")).to_be_visible()

    gm.go("Table").press("Take turns")
    ana.pending.press("Roll initiative")
    gm.screen.item("Mara").shows("12/12")
    gm.screen.press("Begin round 1")
    ana.pending.shows("It is the turn of Mara.")
    ana.screen.press("Advantage")
    ana.screen.press("Modifier: one more")
    ana.screen.press("Melee attack 1d20+5")
    gm.chronicle.shows("Mara rolls Melee attack with advantage, 2d20kh+6:")
    expect(ana.screen.button("Advantage")).to_have_attribute("aria-pressed", "false")

    ana.screen.press("Hit points: one less")
    gm.screen.item("Mara").shows("11/12")
    ana.screen.fill({"Add to Gear": "Rope"}).field("Add to Gear").press("Enter")
    expect(ana.screen.button("Remove Rope")).to_be_visible()
    ana.screen.follow("Edit")
    ana.screen.fill({"Strength": 18}).submit()
    gm.pending.shows("Strength: 16 → 18")
    gm.pending.press("Allow")
    expect(ana.screen.button("Melee attack 1d20+6")).to_be_visible()


def test_a_template_is_built_saved_as_a_file_and_loaded_again(stack, browser):
    browser.tolerate("status of 422")
    seats = Seats(stack, stack.http, stack.token, "freeform")
    gm = seated(browser, seats.gm, "templates/new", **PHONE)
    gm.screen.fill({"Name": "Knights"})
    for kind, values in [
        ("Stat", {"Name": "Valour", "Valour": 2}),
        ("Roll", {"Name": "Lance", "Lance": "1d10+@valour"}),
    ]:
        gm.screen.press(kind)
        Part(gm.screen.locator.locator(".row-editor li").last).fill(values)
    gm.screen.submit()
    with gm.page.expect_download() as download:
        gm.screen.item("Knights").press("Save as a file")
    text = download.value.path().read_text("utf-8")

    def load(text):
        file = {"name": "Squires.toml", "mimeType": "text/plain", "buffer": text.encode()}
        gm.screen.locator.locator("[type=file]").set_input_files(file)

    load(text.replace("@valour", "@valor"))
    gm.screen.shows("Line 5: the sheet has no '@valor'")
    load(text.replace("Knights", "Squires"))
    gm.screen.item("Squires").shows("Save as a file")
    seats.ana.play(**move("create_character", character="kay", name="Kay", template="squires"))
    rolled = seats.ana.play(**move("roll", character="kay", roll="Lance", dice=[7]))
    assert rolled["events"][0]["total"] == 9


def test_a_stream_shows_clocks_and_a_posts_roll_and_no_hidden_sheet(stack, browser, watch):
    seats = Seats(stack, stack.http, stack.token, "freeform")
    seats.campaign.play_all(
        move("create_character", character="ogre", name="Ogre", stats={"str": 19}),
        move("create_character", character="mara", name="Mara", player="ana", stats={"str": 16}),
        move("add_clock", counter="alarm", name="The alarm"),
        move("add_clock", counter="doom", name="Doom", secret=True),
        move("begin_turns"),
    )
    overlay, gm = Part(watch(seats.viewer).locator("body")), seated(browser, seats.gm, "table")
    gm.screen.press("A sheet")
    gm.confirm({"Total": 12})
    gm.screen.item("Ogre").shows("Secret")
    post = {"note": "[[1d20+@str]]", "dice": [2]}
    seats.gm.play("story.post", character="ogre", secret=True, **post)
    seats.ana.play("story.post", character="mara", **post)
    overlay.shows("Mara rolls 1d20+16: [2] = 18.")
    overlay.shows("The alarm")
    for secret in ("Ogre", "1d20+19", "Doom"):
        overlay.lacks(secret)
