"""A map as each reader finds it, and what none of them may."""

import html
import json
import re

import pytest

from harness.gateway import Seats, refusal
from harness.pictures import opened, picture
from harness.sheets import hero

WAY = [[column, 0] for column in range(7)]
OTHERS = ("ana", "ben", "sam", "viewer")


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play(**hero(invoke="never"))
    return seats


def lay_out(seats):
    seats.gm.play("map.set", map="vale", title="The vale", columns=8, rows=2)
    seats.gm.play("map.paint", map="vale", hexes=[[3, 0, 4]], paint="hard")
    seats.gm.play("map.show", map="vale")


def everything(caller):
    """All that a reader can fetch of the campaign, as one text."""
    paths = [
        "maps",
        "maps/vale",
        "chronicle",
        "export",
        "company",
        "replay?format=html&secrets=true",
    ]
    return "".join(caller.get(path).text for path in paths)


def upload_map(caller, data):
    return caller.request("POST", "map-pictures", content=data)


def in_replay(caller):
    return maps_in(caller.get("replay", format="html", secrets=True).text)


def maps_in(page):
    return json.loads(html.unescape(re.search(r"data-maps='(.*?)'", page)[1]))


def test_a_map_is_kept_until_it_is_shown_and_then_none_of_its_drafts_is(seats):
    draft, final = (upload_map(seats.gm, picture(each)).json()["id"] for each in ("red", "blue"))
    seats.gm.play("map.set", map="vale", title="Smaug's lair", picture=draft)
    seats.gm.play("map.paint", map="vale", hexes=[[0, 0, 2]], paint="daunting")
    seats.gm.play("map.trace", map="vale", hexes=WAY)
    seats.gm.play("map.set", map="vale", title="The vale", picture=final, columns=8, rows=1)
    seats.gm.play("map.paint", map="vale", hexes=[[0, 0]])
    assert seats.gm.request("POST", "screen", json={}).json()["revealed"] == []
    for other in (getattr(seats, who) for who in OTHERS):
        assert other.read("maps") == {"maps": [], "current": None}
        assert refusal(other.get(f"pictures/{final}")) == (404, "not_found")
        assert not re.search(f"The vale|Smaug|{final}", everything(other))

    seats.gm.play("map.show", map="vale")
    seen = seats.ana.read("maps/vale")
    assert (seen["title"], seen["layers"][0]["hexes"], seen["trace"]) == (
        "The vale",
        ".5......",
        None,
    )
    assert seats.viewer.get(f"pictures/{final}").status_code == 200
    assert not re.search(f"Smaug|{draft}", everything(seats.ana))

    seats.gm.play("map.remove", map="vale")
    assert seats.operator.get(f"pictures/{final}").status_code == 404
    seats.gm.play("map.set", map="vale", title="Anew", columns=8, rows=1)
    assert seats.gm.read("maps/vale")["layers"][0]["hexes"] == "........"


def test_only_a_game_master_uploads_a_map_and_it_keeps_its_pixels(seats):
    wide = picture(size=(6000, 20))
    assert refusal(upload_map(seats.ana, wide)) == (403, "forbidden")
    id = upload_map(seats.gm, wide).json()["id"]
    assert opened(seats.gm.get(f"pictures/{id}").content).size == (6000, 20)


def test_a_pin_is_as_secret_as_its_page(seats):
    lay_out(seats)
    seats.gm.play("journal.write", page="hoard", title="Dragon gold", note="Much.")
    seats.gm.play("map.pin", map="vale", page="hoard", hex=[5, 1])
    assert not re.search("hoard|Dragon", everything(seats.ana))

    seats.gm.play("journal.share", page="hoard", members=["ana"])
    pin = {"page": "hoard", "title": "Dragon gold", "hex": [5, 1], "public": False}
    assert seats.ana.read("maps/vale")["pins"] == [pin | {"may_move": False}]
    assert seats.gm.read("maps/vale")["pins"] == [pin | {"may_move": True}]
    assert not re.search("hoard|Dragon", everything(seats.ben))
    assert (
        seats.ana.send("map.pin", map="vale", page="hoard").json()["error"]["code"] == "forbidden"
    )
    seats.gm.play("map.pin", map="vale", page="hoard")
    assert seats.ana.read("maps/vale")["pins"] == []


def test_a_route_is_travelled_and_an_undo_brings_company_and_route_back(seats):
    lay_out(seats)
    seats.gm.play("map.move", map="vale", hexes=WAY[:1])
    seats.ana.play("map.trace", map="vale", hexes=WAY, choices={"season": "spring"})
    trace = seats.viewer.read("maps/vale")["trace"]
    assert trace["preview"]["text"].startswith("6 hexes. 160 km on foot in spring, 5 days, 1 ")

    stage = seats.gm.play(**trace["command"])["seq"]
    seats.gm.play("one_ring.settle", waive=True)
    seen = seats.ben.read("maps/vale")
    assert (seen["company"], seen["trace"]) == (WAY[-1], None)
    undo = seats.gm.play("campaign.undo", reason="a slip", count=2)["seq"]
    seen = seats.ben.read("maps/vale", language="es")
    assert (seen["company"], seen["trace"]["preview"]["text"][:11]) == (WAY[0], "6 hexágonos")
    [shown] = in_replay(seats.ben)
    assert [(each["seq"], each["undone_by"]) for each in shown["road"][1:2]] == [(stage, undo)]


def test_a_route_lapses_when_the_company_goes_anywhere_but_to_its_start(seats):
    def is_proposed():
        return bool(seats.ben.read("maps/vale")["trace"])

    lay_out(seats)
    seats.ana.play("map.trace", map="vale", hexes=WAY)
    seats.gm.play("map.move", map="vale", hexes=[[0, 1]])
    assert not is_proposed()
    seats.gm.play("map.move", map="vale", hexes=WAY[:1])
    seats.gm.play(**seats.gm.read("maps/vale")["trace"]["command"] | {"rolls": "players"})

    seats.ana.play("map.trace", map="vale", hexes=[WAY[-1], [7, 0]])
    seats.ana.play("one_ring.roll", hero="lifstan", skill="travel", dice=[11, 6, 6])
    assert is_proposed()
    seats.gm.play("campaign.undo", reason="a slip")
    seats.gm.play("one_ring.abandon_stage", days=1)
    assert not is_proposed()


def test_the_newest_map_is_the_current_one_until_the_company_is_on_another(stack, seats):
    for id in ("west", "east"):
        seats.gm.play("map.set", map=id, title=id)
    stack.cli("rebuild", seats.id)  # Stored views have their keys in order.
    listed = seats.gm.read("maps")
    assert ([each["id"] for each in listed["maps"]], listed["current"]) == (
        ["west", "east"],
        "east",
    )
    seats.gm.play("map.show", map="west")
    seats.gm.play("map.move", map="west", hexes=WAY[:1])
    assert seats.gm.read("maps")["current"] == "west"


def test_a_route_of_a_limited_scene_and_its_stage_stay_there(seats):
    lay_out(seats)
    seats.gm.play("scene.open", scene="dream", title="A dream", members=["ana"])
    seats.ana.play("map.trace", map="vale", hexes=WAY, scene="dream")
    assert seats.ben.read("maps/vale")["trace"] is None

    seats.gm.play(**seats.gm.read("maps/vale")["trace"]["command"])
    assert seats.ana.read("maps/vale")["road"][0]["hexes"] == WAY
    assert in_replay(seats.ana)
    for other in (seats.ben, seats.viewer):
        assert (other.read("maps/vale")["company"], in_replay(other)) == (None, [])
        assert "[1,0]" not in everything(other)


def test_a_players_bundle_audits_as_sound_and_replays_the_road(stack, seats, tmp_path):
    drawn = upload_map(seats.gm, picture()).json()["id"]
    seats.gm.play("map.set", map="vale", title="The vale", picture=drawn)
    seats.gm.play("map.show", map="vale")
    seats.ana.play("journal.write", page="camp", title="Our camp")
    seats.ana.play("map.pin", map="vale", page="camp", hex=[1, 1])
    seats.ana.play("map.trace", map="vale", hexes=WAY)
    seats.gm.play(**seats.gm.read("maps/vale")["trace"]["command"])
    for name, caller in (("ana", seats.ana), ("gm", seats.gm)):
        (file := tmp_path / f"{name}.zip").write_bytes(caller.get("bundle").content)
        assert json.loads(stack.cli("audit", str(file), "--json").stdout)["verdict"] == "sound"
    page = stack.cli("replay", str(tmp_path / "ana.zip"), "--format", "html").stdout
    assert maps_in(page) == in_replay(seats.ana) != []


def test_without_terrains_a_route_is_its_length(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play("map.set", map="vale", title="The vale")
    seats.gm.play("map.show", map="vale")
    seats.ana.play("map.trace", map="vale", hexes=WAY)
    trace = seats.gm.read("maps/vale")["trace"]
    assert trace["preview"]["text"] == "6 hexes."
    seats.gm.play(**trace["command"])
    assert seats.ana.read("maps/vale")["company"] == WAY[-1]
