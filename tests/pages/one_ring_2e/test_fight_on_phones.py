"""A hero from Foundry fights a pasted adversary, on phones."""

import json
import re

from playwright.sync_api import expect

from harness.foundry import actor
from harness.gateway import Seats
from harness.web_table import PHONE, seated

REAVER = """Reaver
Attribute level 4, Endurance 37, Might 1, Resolve 3, Parry +1, Armour 2
Attacks: Boat-hook 2 (4/16, Seize)
"""


def test_an_imported_hero_spends_icons_on_a_pasted_foe_and_leaves_orders(browser, stack):
    seats = Seats(stack, stack.http, stack.token, "one_ring_2e")
    gm, ana = seated(browser, seats.gm, **PHONE), seated(browser, seats.ana, "saves", **PHONE)
    ana.screen.fill({"Or paste its text": json.dumps(actor())}).press("Bring Ida in")
    gm.go("Combat").follow("Paste one")
    gm.screen.fill({"Or paste its text": REAVER}).shows("2d, damage 4, injury 16; seize")
    assert seats.gm.read("company")["adversaries"] == []
    gm.screen.press("Bring Reaver in")
    gm.screen.shows("The bestiary is under Combat")
    gm.go("Combat").fill({"Volleys": 0}).press("Begin a combat")
    gm.pending.press("Move on")

    moves = ana.go("Combat").group("Moves of Ida")
    moves.press("Orders")
    ana.dialog.shows("Pierce if it can")
    ana.confirm({"At need": True})
    ana.go("My sheet").press(re.compile("Long sword"))
    expect(ana.dialog.field("Foe")).to_have_value("Reaver")
    ana.dialog.shows("With Hope")
    ana.confirm({"Table dice": "7 6 4"})
    ana.pending.press("Fend off: 5 damage, Parry +2")
    ana.go("Combat").item("Ida").shows("Parry +2")
    gm.screen.item("Reaver").shows("32/37")
    ana.screen.item("Reaver").lacks("37")

    gm.screen.group("Moves of Reaver").press("Attack")
    gm.dialog.shows("against 19")
    gm.confirm({"Table dice": "9 6 4"})
    ana.screen.item("Ida").shows("Seized")
    ana.screen.shows("Round 2")

    gm.moves_of("Reaver", when="Round 2").press("Condition")
    gm.confirm({"Text": "On fire"})
    ana.screen.item("Reaver").shows("On fire")
