"""Maps, and the company's way across one."""

from itertools import product

import pytest

from harness.one_ring import EYE, Company, hero
from rollbook_events.one_ring.journey import AbandonStage, DismissHazard, Leg, TravelStage
from rollbook_events.one_ring.rolls import Roll
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_events.table.maps import (
    CompanyAdvanced,
    HexMarked,
    Map,
    MoveCompany,
    PaintMap,
    Path,
    RouteLeft,
    SetMap,
    ShowMap,
    TraceRoute,
)
from rollbook_rules.one_ring.route import stage_along
from rollbook_rules.table.hexes import distance
from rollbook_rules.table.travel import Route

EAST = tuple((column, 0) for column in range(25))
TWO_TESTS = TravelStage((Leg(24, "easy"),), "summer", path=Path("vale", EAST))


@pytest.fixture
def company():
    company = Company(hero("ada"))
    company.given(SetMap("vale", "The vale"), ShowMap("vale"))
    return company


@pytest.mark.parametrize(
    ("flat", "centre", "around"),
    [
        (False, (2, 2), {(1, 1), (2, 1), (1, 2), (3, 2), (1, 3), (2, 3)}),
        (False, (2, 1), {(2, 0), (3, 0), (1, 1), (3, 1), (2, 2), (3, 2)}),
        (True, (1, 2), {(0, 2), (0, 3), (1, 1), (1, 3), (2, 2), (2, 3)}),
    ],
)
def test_a_hex_has_six_neighbours(flat, centre, around):
    layout, hexes = Map("", 5, 5, flat), product(range(5), repeat=2)
    assert {hex for hex in hexes if distance(layout, centre, hex) == 1} == around


def test_a_map_that_is_not_shown_is_no_map_to_a_player(company):
    missing = company.refuses(TraceRoute("lair", EAST), "not_found", by="ana")
    for command in (SetMap("lair", "Lair"), PaintMap("lair", ((0, 0),)), TraceRoute("lair", EAST)):
        company.when(command)
        assert company.audience == ["gm"]
    assert company.refuses(TraceRoute("lair", EAST), "not_found", by="ana") == missing
    assert "show the map" in company.refuses(MoveCompany("lair", EAST))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (TraceRoute("vale", ((0, 0), (2, 0))), "[2, 0] is not next to [0, 0]"),
        (TraceRoute("vale", ((0, 20),)), "off the map"),
        (TraceRoute("vale", EAST, {"season": "wintr"}), "did you mean 'winter'"),
        (PaintMap("vale", ((25, 0, 6),), paint="hard"), "[30, 0] is off the map"),
        (PaintMap("vale", ((0, 0),), paint="lava"), "no terrain 'lava'"),
        (PaintMap("vale", ((0, 0),), layer="weather"), "no layer 'weather'"),
    ],
)
def test_a_mistake_is_named(company, command, cause):
    assert cause in company.refuses(command, "invalid")


def test_painting_leaves_nothing_in_the_state(company):
    company.when(SetMap("vale", "The vale", 100, 100))
    before = len(company.rulebooks.freeze(company.campaign))
    company.when(PaintMap("vale", tuple((0, row, 100) for row in range(100)), paint="hard"))
    assert len(company.rulebooks.freeze(company.campaign)) == before


def test_a_route_becomes_legs_in_the_region_of_most_hexes():
    wild, dark = {"terrain": "hard", "region": "wild"}, {"terrain": "hard", "region": "dark"}
    route = Route(
        None, [{}, wild, dark, dark, wild, {"region": "free"}], {"season": "winter", "by": "foot"}
    )
    stage = stage_along(None, route)
    assert stage.route == (Leg(1, "easy"), Leg(4, "hard"), Leg(1, "easy"))
    assert (stage.region, stage.season) == ("dark", "winter")


def test_the_company_stops_at_a_hazard_and_then_arrives(company):
    events = company.when(TWO_TESTS, dice=[EYE])
    assert events.one(CompanyAdvanced).hexes == EAST[:7]
    assert events.one(HexMarked) == HexMarked("vale", (6, 0), "hazard")
    assert "on its way" in company.refuses(MoveCompany("vale", EAST))

    events = company.when(DismissHazard(), dice=[5])
    assert [each.hexes for each in events.all(CompanyAdvanced)] == [EAST[6:19], EAST[18:]]
    assert company.game.map_road is None
    company.when(Undo("no"))
    assert company.game.map_road.step == 6
    assert company.state(company.replayed()) == company.state()


def test_the_company_moves_as_players_roll_and_stays_where_it_gives_up(company):
    assert not company.when(TWO_TESTS, rolls="players").all(CompanyAdvanced)
    events = company.when(Roll("ada", "travel"), by="ana", dice=[5])
    assert events.one(CompanyAdvanced).hexes[-1] == (6, 0)
    events = company.when(AbandonStage(days=5))
    assert (events.one(CompanyAdvanced).hexes[-1], events.one(RouteLeft).map) == ((10, 0), "vale")


def test_a_stage_that_sets_out_in_a_limited_scene_goes_on_there(company):
    company.when(OpenScene("dream", "A dream", ("ana",)))
    company.when(TWO_TESTS, scene="dream", dice=[EYE])
    assert company.when(DismissHazard(), dice=[5]).all(CompanyAdvanced)
    assert company.audience == ["ana", "gm"]


def test_a_route_has_odds(company):
    chances = {each.id: each.exact for each in company.preview(TWO_TESTS).chances}
    assert chances == {"passes.ada": "1/12", "hazard": "23/144"}
