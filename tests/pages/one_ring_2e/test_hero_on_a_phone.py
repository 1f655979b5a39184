"""A hero of the second edition, made and played on a phone."""

from playwright.sync_api import expect

from harness.gateway import Seats
from harness.web_table import PHONE, seated

BO = {"hero": "bo", "name": "Bo", "player": "ben", "endurance": 24, "hope": 12, "parry": 14}
BO |= {"attributes": {"strength": 4, "heart": 5, "wits": 5}, "skills": {"lore": 1}}


def test_a_player_makes_a_hero_rolls_with_help_and_grows(browser, stack):
    seats = Seats(stack, stack.http, stack.token, "one_ring_2e")
    seats.gm.play("one_ring_2e.create_hero", **BO)
    ana = seated(browser, seats.ana, "new", **PHONE)
    editor = ana.screen
    editor.locator.get_by_label("Name", exact=True).first.fill("Ada")
    editor.fill({"Strength": 5, "Heart": 6, "Wits": 3, "Endurance": 25, "Hope": 14, "Parry": 15})
    editor.fill({"Lore is favoured": True})
    editor.group("Weapons").add_row({"Kind": "Spear"})
    editor.fill({"Armour": True})
    editor.submit()
    ana.screen.shows("damage 4, injury 14/16, Load 3")
    assert seats.gm.read("characters/ada")["load"] == 6

    seats.ben.play("one_ring_2e.support", hero="bo", companion="ada")
    ana.screen.locator.get_by_role("button", name="Lore (marked)").press("Enter")
    helps = ana.dialog.locator.locator(".helps li")
    expect(helps).to_have_count(4)
    expect(helps.last).to_contain_text("With Hope and Bo's support")
    ana.dialog.fill({"Hope": True, "Supported by": "Bo · +1d"})
    ana.dialog.shows("Inspired")
    ana.confirm({"Table dice": "9 2 6 4"})
    hopes = [seats.gm.read(f"characters/{each}")["hope"]["current"] for each in ("ada", "bo")]
    assert hopes == [13, 11]

    seats.gm.play("one_ring_2e.award", adventure_points=8)
    seats.gm.play("one_ring_2e.fellowship_phase", place="Bree")
    ana.go("Fellowship").item("Ada").locator.wait_for()
    ana.screen.item("Ada").press("Buy a rank")
    ana.dialog.locator.get_by_label("Valour 2").press("Space")
    ana.dialog.fill({"Reward": "Keen · pierces more often"})
    expect(ana.dialog.field("Item")).to_contain_text("Spear")
    ana.confirm()
    assert seats.gm.read("characters/ada")["sheet"]["weapons"][0]["rewards"] == ["keen"]

    ana.page.goto(f"{seats.ana.http}/#/{seats.id}/edit/ada")
    ana.screen.group("Weapons").row(0).fill({"Kind": "Axe"})
    ana.screen.submit()
    gm = seated(browser, seats.gm)
    gm.pending.shows("Damage: 4 → 5")
