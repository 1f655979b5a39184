"""A browser's seat: how it is given, and what it outlasts."""

import re
from io import BytesIO
from urllib.parse import unquote

import segno
from playwright.sync_api import expect

from harness.browser import NETWORK_ERRORS
from harness.gateway import OPERATOR_TOKEN, Caller, Seats, start_gateway
from harness.web_table import PHONE, Visitor, seated
from rollbook.campaigns.members import operator_links

WIPE = "localStorage.clear(); sessionStorage.clear()"
PERSIST = "if (navigator.storage) navigator.storage.persist = async () => (window.asked = true)"
DRAFT = "Half a thought about the ford"


def test_a_seat_outlasts_its_game_master_and_the_browsers_storage(browser, stack, seats):
    seats.gm.play("member.add", member="old", role="gm")
    invitation = seats.operator.invite("old").invite("ana")
    elsewhere = Seats(stack, stack.http, stack.token, name="Elsewhere")
    ana = Visitor(browser)
    ana.page.add_init_script(PERSIST)
    for link in (elsewhere.ben, invitation):
        ana.page.goto(f"{stack.http}/#token={link.token}")
        ana.page.wait_for_url(re.compile(f"#/{link.campaign}/"))
    assert ana.page.evaluate("asked")
    seats.gm.play("member.remove", member="old")
    ana.post("Still here.")

    ana.page.evaluate(WIPE)
    ana.page.goto("about:blank")
    ana.page.goto(f"{stack.http}/#token={invitation.token}")  # the old message in the chat
    ana.post("And after a week away.")
    assert invitation.get("/v1/me").status_code == 401
    expect(ana.page.locator(".receipts-mark a")).to_have_attribute("data-state", "checked")

    ana.press("Settings")
    ana.dialog.press("Forget this link")
    expect(ana.page.get_by_role("heading", level=1)).to_have_text("Elsewhere")
    [cookie] = ana.page.context.cookies()
    assert (cookie["path"], cookie["httpOnly"]) == ("/seats", True)
    assert cookie["value"].startswith(elsewhere.ben.token)


def test_a_player_shuts_out_a_former_game_master_who_opened_their_link(browser, stack, seats):
    browser.tolerate(NETWORK_ERRORS)
    seats.gm.play("member.add", member="old", role="gm")
    invitation = seats.operator.invite("old").invite("ana")
    stolen, ana = invitation.take_seat(), seated(browser, invitation, **PHONE)
    seats.gm.play("member.remove", member="old")
    ana.page.reload()
    ana.dialog.shows("Other browsers that did: 1.")
    ana.page.wait_for_timeout(500)
    with ana.page.expect_event("load"):
        ana.dialog.press("Sign out everywhere else")
    ana.turn_to("Chronicle").post("Mine alone.")
    ana.press("Settings")
    ana.page.wait_for_timeout(500)
    assert stolen.get("/v1/me").status_code == 401


def test_open_pages_wait_for_a_restore_and_say_what_it_took(browser, stack, seats, watch, tmp_path):
    browser.tolerate(NETWORK_ERRORS)
    stack.cli("backup", tmp_path / "backup.jsonl")
    ana, overlay = seated(browser, seats.ana, **PHONE).turn_to("Chronicle"), watch(seats.viewer)
    ana.post("Lost to the restore.")
    ana.composer.fill({"Tell the story": DRAFT})

    stack.cli("erase", seats.id, "--yes")
    ana.shows("This page keeps trying")
    expect(overlay.locator("html")).to_have_attribute("data-state", "away")
    ana.page.reload()
    ana.shows("The server does not know this link just now.")

    stack.cli("restore", tmp_path / "backup.jsonl", "--only", seats.id)
    ana.shows("Play that you saw has been replaced, as after restoring a backup.")
    expect(ana.turn_to("Chronicle").composer.field("Tell the story")).to_have_value(DRAFT)
    ana.chronicle.lacks("Lost to the restore.")
    expect(overlay.locator("html")).to_have_attribute("data-state", "live")


def test_a_new_link_is_scanned_or_shared_ends_the_lost_one_and_gets_its_drafts(browser, stack):
    browser.tolerate(NETWORK_ERRORS)
    gateway = start_gateway(stack, "--public-url", "https://dice.example/table/")
    seats = Seats(stack, gateway.http, OPERATOR_TOKEN)
    ana = seated(browser, seats.ana)
    ana.composer.fill({"Tell the story": DRAFT})
    gm = Visitor(browser)
    gm.page.add_init_script("navigator.share = async (data) => (window.shared = data)")
    gm.page.goto(f"{gateway.http}/#token={seats.gm.token}")
    gm.go("Members").press("New link for ana")

    link = gm.dialog.locator.locator("input").input_value()
    address, _, token = link.partition("#token=")
    assert address == "https://dice.example/table/"
    gm.dialog.lacks("this computer")
    gm.dialog.press("Share")
    assert gm.page.evaluate("shared.url") == link
    code, expected = gm.dialog.locator.get_by_role("img", name="QR code"), BytesIO()
    expect(code).to_have_attribute("src", re.compile("svg"))
    segno.make_qr(link).save(expected, kind="svg", light="white", omitsize=True)
    assert unquote(code.get_attribute("src")).endswith(expected.getvalue().decode())

    gm.dialog.press("End earlier links")
    ana.shows("This link no longer opens the table.")
    assert Caller(gateway.http, token).read("/v1/me")["member"] == "ana"
    ana.fill({"Your link": link}).submit()
    expect(ana.composer.field("Tell the story")).to_have_value(DRAFT)
    gateway.terminate()


def test_the_operator_stays_in_after_the_printed_link_expires(browser, stack, monkeypatch):
    browser.tolerate(NETWORK_ERRORS)
    fresh = f"{stack.http}/#token={operator_links.new_pass(stack.token)}"
    monkeypatch.setattr(operator_links, "PASS_MINUTES", -1)
    expired = f"{stack.http}/#token={operator_links.new_pass(stack.token)}"
    operator = Visitor(browser, expired)
    operator.shows("This link has expired.")
    for link in (fresh, "about:blank", expired):
        operator.page.goto(link)
        if link != "about:blank":
            operator.button("Settings").wait_for()
    operator.lacks("expired")
    assert stack.token not in operator.page.evaluate("JSON.stringify(localStorage)")
