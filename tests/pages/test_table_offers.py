"""Forms offer only what can work, and start from what is true, as the server says."""

import pytest
from playwright.sync_api import expect

from harness import sheets
from harness.gateway import Seats
from harness.web_table import seated


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**sheets.figure(actions={"atletismo": ["fue", "agi"], "nadar": ["fue", "fue"]}))
    seats.gm.play(**sheets.figure("taro", "ben"))
    return seats


def open_command(visitor, title):
    visitor.screen.locator.locator(".index-card", has_text=title).press("Enter")
    return visitor.dialog


def test_an_open_form_follows_its_other_fields_and_what_other_seats_do(browser, seats):
    gm, ben = seated(browser, seats.gm), seated(browser, seats.ben)
    gm.screen.press("Impose an Event")
    actions = expect(gm.dialog.field("Action").locator("option"))
    actions.to_have_text(["Atletismo"])
    gm.dialog.group("Characters").fill({"Kaede": True})
    actions.to_have_text(["Atletismo", "Nadar"])

    gm.dialog.fill({"Action": "Nadar"})
    seats.ana.play("yokai_senso.edit_character", character="kaede", actions={"caza": ["agi"] * 2})
    actions.to_have_count(3)
    gm.confirm()
    ben.pending.shows("Nadar")


def test_a_form_starts_from_the_truth_until_someone_touches_it(browser, seats):
    seats.gm.play("yokai_senso.set_scene", narrative=True, danger=True)
    seats.gm.play("member.change", member="ben", role="gm")
    gm, ben = seated(browser, seats.gm, "commands"), seated(browser, seats.ben)
    scene = open_command(gm, "Set the scene")
    narrative, danger = (
        scene.locator.locator(f"[data-field={name}]") for name in ("narrative", "danger")
    )
    expect(narrative.get_by_label("Yes")).to_be_checked()
    narrative.get_by_label("No").press("Space")

    ben.screen.locator.get_by_role("switch").last.press("Enter")
    expect(danger.get_by_label("No")).to_be_checked()
    expect(narrative.get_by_label("No")).to_be_checked()
    gm.confirm()
    company = seats.gm.read("company")
    assert (company["narrative"], company["danger"]) == (False, False)


def test_a_chip_is_not_replaced_while_it_is_pressed(browser, seats):
    seats.gm.play("yokai_senso.set_scene", narrative=True, danger=True)
    gm = seated(browser, seats.gm, "commands")
    scene = open_command(gm, "Set the scene")
    narrative, danger = (
        scene.locator.locator(f"[data-field={name}]") for name in ("narrative", "danger")
    )
    expect(narrative.get_by_label("Yes")).to_be_checked()
    neither = narrative.locator("label").first
    neither.hover()
    gm.page.mouse.down()
    seats.gm.play("yokai_senso.set_scene", narrative=False, danger=False)
    seats.ana.play("story.post", note="Rain.")
    gm.chronicle.shows("Rain.")
    gm.page.mouse.up()
    expect(danger.get_by_label("No", exact=True)).to_be_checked()
    expect(neither.locator("input")).to_be_checked()


def test_what_would_be_refused_is_not_offered_or_says_why(browser, seats):
    gm, ana = seated(browser, seats.gm, "commands"), seated(browser, seats.ana)
    begin = ana.screen.button("Begin an Activity")
    expect(begin).to_be_visible()
    reason = open_command(gm, "End the rounds").locator.locator(".advice.closed")
    expect(reason).to_be_visible()

    seats.gm.play("yokai_senso.next_round")
    expect(reason).to_have_count(0)
    seats.ana.play("yokai_senso.check", character="kaede", action="nadar", dice=[12])
    expect(begin).to_be_hidden()
    gm.confirm()
    expect(begin).to_be_visible()

    gm.go("Table").press("Impose an Event")
    gm.dialog.locator.get_by_text("More options").press("Enter")
    expect(gm.dialog.field("Opponent's action")).to_have_count(0)
    gm.dialog.fill({"Opponent": "Kaede"})
    expect(gm.dialog.field("Opponent's action")).to_be_visible()
