"""The forms that are generated from the commands' schemas."""

import re

import pytest
from playwright.sync_api import expect

from harness import sheets
from harness.gateway import Seats
from harness.web_table import Visitor, seated

# Opens each command's form in turn, and gives its title and the controls that have no label.
OPEN_EVERY_FORM = """async () => {
  const forms = [];
  for (const card of document.querySelectorAll(".index-card")) {
    card.click();
    await new Promise((resolve) => setTimeout(resolve));
    const dialog = document.querySelector("dialog");
    const controls = [...dialog.querySelectorAll("input, select, textarea")];
    const unlabelled = controls.filter((each) => !each.ariaLabel && !each.labels[0]?.textContent);
    forms.push([dialog.ariaLabel, unlabelled.map((each) => each.outerHTML)]);
    dialog.remove();
  }
  return forms;
}"""

# Gives what the page then asks for. Timers run in order, so the form's pause ends before ours.
EDIT_AND_CLOSE = """async () => {
  const asked = [];
  const { fetch } = window;
  window.fetch = (url, how) => asked.push(String(url)) && fetch(url, how);
  const field = document.querySelector("dialog [data-field=modifier] input");
  field.value = "2";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.closest("dialog").close();
  await new Promise((resolve) => setTimeout(resolve, 500));
  return asked;
}"""


@pytest.mark.parametrize("game", ["freeform", "one_ring", "one_ring_2e", "yokai_senso"])
def test_every_command_has_a_form_whose_controls_are_labelled(browser, stack, game):
    browser.tolerate(r"status of 4\d\d .*/previews")  # Nobody is there to roll.
    seats = Seats(stack, stack.http, stack.token, game)
    gm = seated(browser, seats.gm, "commands")
    gm.screen.shows("Every command")
    commands = seats.gm.read(f"/v1/games/{game}")["commands"]
    elsewhere = ("campaign.create", "journal.")  # These have screens of their own.
    expected = [[each["title"], []] for each in commands if not each["type"].startswith(elsewhere)]
    assert sorted(gm.page.evaluate(OPEN_EVERY_FORM)) == sorted(expected)


def test_a_house_rule_is_found_by_search_and_changed_alone(browser, seats):
    before = seats.gm.read("company")["house_rules"]
    gm = seated(browser, seats.gm, "commands")
    gm.screen.fill({"Search the commands": "HOUSE rules change"})
    gm.screen.locator.get_by_role("button").press("Enter")  # It fails if there are several.
    gm.confirm({"Target number": 12})
    assert seats.gm.read("company")["house_rules"] == before | {"target_number": 12}
    assert seats.campaign.entries()[-1]["body"]["command"]["house_rules"] == {"target_number": 12}


def test_a_plug_in_game_is_played_with_generated_forms_alone(browser, with_lantern):
    browser.tolerate(r"status of 404 .*/games/lantern/kit\.js")
    seats = Seats(with_lantern, with_lantern.http, with_lantern.token, "lantern")
    ana = Visitor(browser)
    ana.page.route("**/games/lantern/kit.js", lambda route: route.fulfill(status=404))
    ana.page.goto(f"{seats.ana.http}/#token={seats.ana.token}")
    ana.screen.follow("Fill in a sheet")
    ana.screen.fill({"Name": "Pip the Bold"}).submit()
    ana.screen.press("Delve")
    ana.dialog.shows("83.3%")
    ana.locator.get_by_text("More options").press("Enter")
    ana.confirm({"Table dice": "5"})
    ana.pending.press("Go home")
    expect(ana.pending.locator).to_be_hidden()
    assert seats.ana.read("characters/pip-the-bold")["banked"] == 5


def test_the_form_of_a_secret_roll_names_no_skill_and_makes_that_roll(browser, seats):
    seats.gm.play("one_ring.call_roll", skill="travel", secret=True)
    ana = seated(browser, seats.ana)
    ana.pending.press("Odds and options")
    expect(ana.dialog.locator).to_have_accessible_name("Secret roll")
    ana.dialog.shows("its odds are secret too")
    ana.confirm()
    body = seats.campaign.entries()[-1]["body"]
    assert (body["command"]["skill"], body["events"][0]["skill"]) == ("*", "travel")


def test_the_form_of_a_secret_event_names_no_action_and_makes_that_check(browser, stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**sheets.figure())
    seats.gm.play("yokai_senso.impose", action="atletismo", secret=True)
    ana = seated(browser, seats.ana)
    ana.pending.press("Odds and options")
    expect(ana.dialog.locator).to_have_accessible_name("Check")
    expect(ana.dialog.field("Action")).to_have_count(0)
    ana.confirm()
    assert seats.campaign.entries()[-1]["body"]["command"]["action"] == "*"


def test_a_spanish_table_has_hints_on_its_forms_and_short_labels_on_its_cards(browser, stack):
    seats = Seats(stack, stack.http, stack.token, language="es")
    seats.gm.play(**sheets.hero())
    gm = seated(browser, seats.gm, "commands")
    gm.company.shows("Cansancio")
    gm.company.lacks("Umbral")
    gm.screen.press(re.compile("La compañía descansa"))
    gm.dialog.shows("La compañía descansa, y pasan los días.")
    expect(gm.dialog.locator.get_by_title("Cuántas noches.")).to_be_visible()


def test_a_form_that_is_closed_asks_for_no_more_odds(browser, stack):
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play(**sheets.hero())
    seats.gm.play("one_ring.call_roll", skill="lore")
    ana = seated(browser, seats.ana)
    ana.pending.press("Odds and options")
    ana.dialog.shows("%")
    asked = ana.page.evaluate(EDIT_AND_CLOSE)
    assert [each for each in asked if "/previews" in each] == []
