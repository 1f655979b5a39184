"""A stage that sets out from the map, and a lone hero's questions, on phones."""

from playwright.sync_api import expect

from harness.gateway import Seats
from harness.web_map import MapUser
from harness.web_table import PHONE, seated

ADA = {"hero": "ada", "name": "Ada", "player": "ana", "endurance": 24, "hope": 12, "parry": 14}
ADA |= {"attributes": {"strength": 4, "heart": 5, "wits": 5}}


def seats_with_ada(stack, **house_rules):
    seats = Seats(stack, stack.http, stack.token, "one_ring_2e", house_rules=house_rules)
    seats.gm.play("one_ring_2e.create_hero", **ADA)
    return seats


def test_a_traced_route_is_travelled_and_its_event_is_marked(browser, stack):
    seats = seats_with_ada(stack)
    seats.gm.play("map.set", map="vale", title="The vale", columns=8, rows=5)
    seats.gm.play("map.paint", map="vale", hexes=[[2, 2]], paint="hard")
    seats.gm.play("map.paint", map="vale", hexes=[[3, 2]], layer="region", paint="wild")
    seats.gm.play("map.show", map="vale")
    seats.gm.play("map.move", map="vale", hexes=[[0, 2]])
    ana, gm = seated(browser, seats.ana, **PHONE), seated(browser, seats.gm, "map", **PHONE)

    ana.go("Journey").shows("Still to be covered: Guide, Hunter, Look-out, Scout.")
    for role in ("Guide", "Hunter", "Look-out", "Scout"):
        ana.screen.press(role)
        expect(ana.screen.button(role)).to_have_attribute("aria-pressed", "true")
    ana.screen.follow("Trace a route on the map")
    MapUser(ana, 8, 5).take("Trace").touch((0, 2), (5, 2))
    gm.screen.shows("5 hexes. 6 days on foot")
    gm.screen.press("Set out")
    gm.dialog.shows("Marching tests")
    gm.confirm({"By the players": True})

    seats.ana.play("one_ring_2e.roll", hero="ada", skill="travel", dice=[12, 1, 5])
    vale = seats.ana.read("maps/vale")
    marks = [step["hexes"] for step in vale["road"] if step["kind"] == "mark"]
    assert (vale["company"], marks) == ([3, 2], [[[3, 2]]])
    ana.go("Journey").shows("3 of 5 hexes, facing a mishap")
    ana.screen.item("Ada").shows("Guide, Hunter, Look-out, Scout")


def test_a_lone_hero_asks_the_telling_table_and_reaches_a_milestone(browser, stack):
    seats = seats_with_ada(stack, solo=True)
    ana = seated(browser, seats.ana, **PHONE)
    ana.go("Telling table").fill({"Question": "Is the ford held?", "Likely": True})
    ana.screen.shows("66.7% that the answer is yes")
    ana.screen.fill({"Table dice": "12"}).submit()
    expect(ana.screen.field("Question")).to_have_value("")
    told = seats.ana.get("replay", format="markdown").text
    assert "Is the ford held?" in told and "Yes, with a twist." in told

    ana.go("My sheet").press("Milestone")
    ana.confirm({"Skill points": 2})
    assert seats.ana.read("characters/ada")["skill_points"] == 2
