import re

import pytest
from playwright.sync_api import expect

from harness.gateway import Seats
from harness.sheets import figure
from harness.web_table import PHONE, seated


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**figure(maxima={"health": 10}, skills=["Swimming"]))
    return seats


def options_of(field):
    return field.locator("option")


def test_a_new_sheet_keeps_its_rows_apart_in_order_and_through_a_reload(seats, browser):
    ben = seated(browser, seats.ben, "new", **PHONE)
    actions = ben.screen.group("Actions")
    actions.row(0).fill({"Name": "Zen"})
    actions.add_row({"Name": "Fue", "Attribute 1": "Agi"})
    ben.screen.field("Name").first.fill("Goro")
    actions.row(1).field("Name").press("Enter")
    ben.page.reload()
    ben.screen.submit()
    ben.screen.shows("Choose two attributes for Fue.")
    actions.row(1).fill({"Attribute 2": "Agi"})
    ben.screen.submit()

    ben.screen.follow("Edit")
    sheet = seats.ben.read("characters/goro")
    assert sheet["actions"] == {"zen": ["fue", "agi"], "fue_2": ["agi", "agi"]}
    expect(actions.row(0).field("Name")).to_have_value("Zen")
    actions.row(1).fill({"Name": "Shove"})
    ben.screen.lacks("Counters")
    ben.screen.submit()
    ben.screen.shows("Shove")
    assert seats.ben.read("characters/goro")["labels"] == {"zen": "Zen", "fue_2": "Shove"}


def test_an_open_editor_changes_only_what_was_changed_in_it(seats, browser):
    gm = seated(browser, seats.gm, "edit/kaede")
    gm.screen.group("Counters").row(0).fill({"At most": 12})
    gm.screen.group("Skills").row(0).press("Remove from Skills")
    seats.ana.play(
        "yokai_senso.edit_character", character="kaede", name="Kae", attributes={"fue": 4}
    )
    gm.page.reload()
    gm.screen.submit()
    gm.screen.shows("12/12")
    sheet = seats.ana.read("characters/kaede")
    assert (sheet["name"], sheet["attributes"]["fue"], sheet["skills"]) == ("Kae", 4, [])


def test_numbers_wait_for_consent_and_a_blind_check_tells_the_player_nothing(seats, browser):
    ana, gm = seated(browser, seats.ana, **PHONE), seated(browser, seats.gm)
    ana.screen.press(re.compile("^Atletismo"))
    ana.confirm({"Blind": True, "Table dice": "1"})
    gm.pending.shows("Kaede owes a save")
    gm.pending.locator.locator(".button.bare").first.press("Enter")
    gm.confirm({"Attribute": "Agi", "Table dice": "6"})
    gm.chronicle.shows("rolls a save with Agi against a Catastrophe")

    ana.screen.follow("Edit")
    ana.screen.shows("waits for the game master's consent")
    ana.screen.group("Attributes").row(0).fill({"3": True})
    ana.screen.submit()
    gm.pending.shows("Agi 1 → 3")
    gm.pending.press("Allow")
    expect(ana.screen.button(re.compile("^Atletismo"))).to_contain_text("+5")
    assert not re.search("Catastrophe|Failure", str(ana.heard))


def test_forms_offer_what_can_work_and_start_from_what_is_true(seats, browser):
    more = {"atletismo": ["fue", "agi"], "sigilo": ["agi", "agi"]}
    seats.gm.play(**figure("goro", player="ben", actions=more))
    seats.gm.play("yokai_senso.check", character="kaede", action="atletismo", dice=[12])
    seats.gm.play("yokai_senso.describe_trouble", character="kaede", text="Limps")
    gm, ana = seated(browser, seats.gm), seated(browser, seats.ana)

    gm.screen.press("Word it")
    expect(gm.dialog.field("Text")).to_have_value("Limps")
    gm.confirm()
    gm.press("Impose an Event")
    expect(options_of(gm.dialog.field("Action"))).to_have_text(["Atletismo"])
    gm.confirm()
    ana.screen.shows("Event 1")
    expect(ana.screen.button("Call off")).to_have_count(0)

    seats.gm.play(
        "yokai_senso.hinder", character="kaede", attribute="fue", cause="Curse", secret=True
    )
    ana.screen.shows("cause unknown")
    gm.company.follow("Kaede")
    gm.screen.shows("Curse")
    gm.screen.press("Lift")
    ana.screen.lacks("cause unknown")
    assert "Curse" not in str(ana.heard)
