"""The forms that are generated from the commands' schemas."""

import re

import pytest
from playwright.sync_api import expect

from harness.gateway import Seats
from harness.web_table import seated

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


@pytest.mark.parametrize("game", ["one_ring", "yokai_senso"])
def test_every_command_has_a_form_whose_controls_are_labelled(browser, stack, game):
    browser.tolerate(r"status of 4\d\d .*/previews")  # Nobody is there to roll.
    seats = Seats(stack, stack.http, stack.token, game)
    gm = seated(browser, seats.gm, "commands")
    gm.screen.shows("Every command")
    commands = seats.gm.read(f"/v1/games/{game}")["commands"]
    expected = [[each["title"], []] for each in commands if each["type"] != "campaign.create"]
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
    ana = seated(browser, seats.ana)
    ana.screen.follow("See the commands")
    ana.screen.press(re.compile("Bring a new delver"))
    ana.confirm({"Name": "Pip the Bold"})
    ana.go("My sheet").press("Delve")
    ana.dialog.shows("83.3%")
    ana.locator.get_by_text("More options").press("Enter")
    ana.confirm({"Table dice": "5"})
    ana.pending.press("Go home")
    expect(ana.pending.locator).to_be_hidden()
    assert seats.ana.read("characters/pip-the-bold")["banked"] == 5
