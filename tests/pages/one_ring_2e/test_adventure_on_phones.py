"""A whole adventure of the second edition, with everyone on a phone."""

from playwright.sync_api import expect

from harness.gateway import Seats
from harness.web_table import PHONE, seated

HERO = {"attributes": {"strength": 5, "heart": 6, "wits": 5}, "endurance": 25, "hope": 14}
HERO |= {"parry": 15, "proficiencies": {"swords": 2}, "weapons": [{"id": "sword"}]}
HERO |= {"skills": {"travel": 2, "explore": 2, "courtesy": 2, "song": 1}}
THIEF = {"adversary": "thief", "name": "Thief", "attribute_level": 2, "endurance": 4, "resolve": 2}
THIEF |= {"weapons": [{"id": "cudgel", "rank": 2, "damage": 3, "injury": 12}]}


def test_a_journey_a_council_a_combat_and_a_fellowship_phase(browser, stack):
    seats = Seats(stack, stack.http, stack.token, "one_ring_2e")
    seats.gm.play("one_ring_2e.create_hero", hero="ada", name="Ada", player="ana", **HERO)
    seats.gm.play("one_ring_2e.create_hero", hero="bo", name="Bo", player="ben", **HERO)
    seats.gm.play("one_ring_2e.define_adversary", **THIEF)
    gm, ana, ben = (seated(browser, each, **PHONE) for each in (seats.gm, seats.ana, seats.ben))
    travel(gm, ana, ben)
    assert seats.gm.read("company")["day"] == 5
    hold_a_council(gm, ana, ben)
    assert {seats.gm.read(f"characters/{id}")["hope"]["current"] for id in ("ada", "bo")} == {13}
    fight(gm, ana)
    come_home(gm, ana, ben)
    ada = seats.gm.read("characters/ada")
    assert (ada["skills"]["lore"], ada["skill_points"], ada["hope"]["current"]) == (1, 4, 14)
    assert list(seats.gm.read("company")["songs"]) == ["The Toll"]


def with_dice(player, dice):
    player.pending.press("Odds and options")
    player.confirm({"Table dice": dice})


def travel(gm, ana, ben):
    for player, hero, *roles in ((ana, "Ada", "Guide", "Hunter"), (ben, "Bo", "Scout", "Look-out")):
        for role in roles:
            player.go("Journey").item(hero).press(role)
            expect(player.screen.item(hero).button(role)).to_have_attribute("aria-pressed", "true")
    gm.go("Journey").fill({"Destination": "Bree", "Hexes": 5, "By the players": True})
    gm.screen.shows("Marching tests")
    gm.screen.submit()
    ana.pending.shows("marching test")
    with_dice(ana, "9 4 4 1 5 4")  # Three hexes, and then a mishap for the scouts.
    ben.pending.shows("to face a mishap")
    with_dice(ben, "9 4 4")
    ana.pending.shows("marching test")
    with_dice(ana, "9 4 4")
    for player in (ana, ben):
        player.pending.shows("to shake off Fatigue")
        with_dice(player, "9 6 4")


def hold_a_council(gm, ana, ben):
    gm.go("Council").fill({"Hosts": "The reeve"}).submit()
    ana.go("Council").item("Ada").press("Courtesy 2")
    ana.confirm({"Table dice": "9 4 4"})
    ben.go("Council").item("Bo").press("Song 1")
    ben.confirm({"Table dice": "10 5"})
    ben.turn_to("Play").screen.press("Support")
    ben.confirm()
    ana.screen.shows("Successes 1")
    ana.screen.item("Ada").press("Song 1")
    ana.dialog.shows("With Hope and Bo's support")
    ana.dialog.fill({"Hope": True, "Supported by": "Bo · +1d"})
    ana.confirm({"Table dice": "9 6 4 4"})
    gm.screen.shows("The company is before nobody")


def fight(gm, ana):
    gm.go("Combat").fill({"Volleys": 0}).press("Begin a combat")
    ana.go("Combat").group("Moves of Ada").press("Forward")
    gm.pending.press("Move on")
    ana.screen.group("Moves of Ada").press("Attack")
    ana.confirm({"Table dice": "8 4 4 4"})
    gm.screen.item("Thief").shows("out of the fight")
    gm.screen.press("End the combat")
    gm.confirm()


def come_home(gm, ana, ben):
    gm.go("Fellowship").press("Award experience")
    gm.confirm({"Skill points": 8})
    gm.screen.fill({"Place": "Bree"})
    gm.screen.submit()
    ana.go("Fellowship").item("Ada").press("Buy a rank")
    ana.dialog.locator.get_by_label("Lore 1").press("Space")
    ana.confirm()
    ben.go("Fellowship").item("Bo").press("Undertake")
    ben.dialog.locator.get_by_label("Write a song").press("Space")
    ben.confirm({"Text": "The Toll"})
    gm.screen.item("Bo").shows("rite a song")
