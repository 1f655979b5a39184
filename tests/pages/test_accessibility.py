"""axe-core finds nothing serious on any screen, in the light or in the dark."""

import os

import pytest
from playwright.sync_api import expect

from harness import ROOT, sheets
from harness.gateway import Seats
from harness.web_table import PHONE, Visitor, seated

AXE = ROOT / "node_modules/axe-core/axe.min.js"

# The theme changes nothing but colours. Preloading would copy styles in, which the page forbids.
SERIOUS_FAULTS = """async () => {
  const faults = [];
  for (const [theme, only] of [["light", {}], ["dark", { runOnly: ["color-contrast"] }]]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...only });
    for (const { id, impact, nodes } of violations)
      if (["serious", "critical"].includes(impact))
        for (const { target, failureSummary } of nodes)
          faults.push(`${theme} ${id} ${target}: ${failureSummary}`);
  }
  return faults;
}"""
# A transition would be caught half way.
STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def inspect():
    """Checks the page as it stands, and fails the test at its end with all that was found."""
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("axe-core is not installed: run scripts/lint-js")
    found = {}

    def inspect(visitor):
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(AXE.read_text("utf-8"))
        for fault in visitor.page.evaluate(SERIOUS_FAULTS):
            found.setdefault(fault, visitor.page.url)

    yield inspect
    assert not found, "\n".join(f"{url}: {fault}" for fault, url in found.items())


def tell_a_story(seats):
    seats.gm.play("session.open")
    seats.gm.play("story.post", note="A *rumour*.", markdown=True, secret=True, to=["ana"])
    seats.gm.play("dice.roll", formula="2d6")
    seats.gm.play("campaign.undo", reason="A slip")


def inspect_every_place(gm, inspect):
    for place in gm.navigation.locator.locator("a > span:not(.unread)").all_text_contents():
        gm.go(place)
        inspect(gm)


def test_every_screen_of_a_game_master(browser, stack, seats, inspect):
    tell_a_story(seats)
    wolf = {"name": "Wolf", "attribute_level": 3, "endurance": 17, "hate": 2}
    seats.gm.play("one_ring.define_adversary", adversary="wolf", **wolf)
    seats.gm.play("one_ring.begin_combat", foes=[{"adversary": "wolf"}], volleys=0)
    seats.gm.play("one_ring.move_on")
    gm = seated(browser, seats.gm, **STILL)
    gm.pending.unfold()
    inspect(gm)

    # On a phone, each screen is alone on the page, and is checked the sooner.
    gm.page.set_viewport_size({"width": PHONE["width"], "height": PHONE["height"]})
    expect(gm.navigation.choice("Company")).to_be_attached()
    inspect_every_place(gm, inspect)
    for path, heading in (("new", "New character"), ("saves", "Bring a sheet in")):
        gm.page.goto(f"{stack.http}/#/{seats.id}/{path}")
        gm.screen.locator.get_by_role("heading", name=heading).first.wait_for()
        inspect(gm)


@pytest.mark.parametrize("game", ["freeform", "one_ring_2e"])
def test_the_other_games_with_a_page_and_a_map_in_spanish(browser, stack, inspect, game):
    seats = Seats(stack, stack.http, stack.token, game, language="es")
    seats.gm.play("journal.write", page="vado", title="El vado", note="Crecido.")
    seats.gm.play("map.set", map="valle", title="El valle", columns=8, rows=6)
    gm = seated(browser, seats.gm, **PHONE, **STILL)
    expect(gm.navigation.choice("Mapa")).to_be_attached()
    inspect_every_place(gm, inspect)


def test_a_players_phone_and_the_pages_before_a_table(browser, stack, seats, inspect):
    tell_a_story(seats)
    ana = seated(browser, seats.ana, **PHONE, **STILL)
    seats.gm.play(**sheets.call_for_roll())
    seats.gm.invite("ana").play("story.post", note="Not hers.")
    ana.shows("Was it you?")
    inspect(ana)
    ana.pending.press("Odds and options")
    ana.dialog.shows("%")
    inspect(ana)

    yokai = Seats(stack, stack.http, stack.token, "yokai_senso", language="es")
    yokai.gm.play(**sheets.figure())
    gm = seated(browser, yokai.gm, **PHONE, **STILL)
    inspect(gm)
    gm.page.goto(f"{stack.http}/#/{yokai.id}/sheet/kaede")
    gm.screen.shows("Atletismo")
    inspect(gm)

    for address, words in (
        (stack.http, "Your link"),
        (f"{stack.http}/#token={stack.token}", "Begin"),
    ):
        visitor = Visitor(browser, address, **STILL)
        visitor.shows(words)
        inspect(visitor)
