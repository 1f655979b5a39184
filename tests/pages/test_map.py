from playwright.sync_api import expect

from harness.waiting import until
from harness.web_map import MapUser
from harness.web_table import PHONE, seated


def test_a_route_is_traced_on_a_phone_and_the_game_master_sets_out(seats, browser, watch):
    seats.gm.play("map.set", map="vale", title="The vale", columns=8, rows=5)
    seats.gm.play("map.show", map="vale")
    gm = MapUser(seated(browser, seats.gm, "map"), 8, 5)
    ana = MapUser(seated(browser, seats.ana, "map", **PHONE), 8, 5)
    overlay = watch(seats.viewer, "widgets=map")

    def vale():
        return seats.ben.read("maps/vale")

    gm.touch((0, 2))
    gm.screen.press("Put the company here")
    gm.take("Paint").screen.fill({"Hard": True})
    gm.touch((4, 2), (6, 2))
    until(lambda: vale()["layers"][0]["hexes"][16:24] == "....333.", "the paint")
    ana.take("Trace").touch((0, 2), (3, 2), lift=False)
    gm.screen.shows("3 hexes. 48 km on foot in summer, 2 days")
    ana.visitor.page.mouse.up()
    ana.touch((6, 2))
    ana.screen.shows("6 hexes. 144 km")
    ana.screen.field("Season").select_option(label="Winter")
    gm.screen.shows("in winter, 5 days, 2 fatigue tests")
    gm.screen.shows("At least one hazard 16%")

    gm.screen.press("Set out")
    gm.visitor.confirm()
    ana.screen.lacks("6 hexes")
    seats.gm.play("one_ring.settle", waive=True)
    assert vale()["company"] == [6, 2]
    expect(overlay.get_by_role("img", name="The vale")).to_be_visible()
    seats.gm.play("campaign.undo", reason="a slip", count=2)
    ana.screen.shows("6 hexes")
