"""Journeys and councils where they meet the map, secrets, undo, deadlines, forms and odds."""

from fractions import Fraction

import pytest

from harness.one_ring_2e import GAME, RUNE, Company, hero, settle
from harness.one_ring_2e_journey import FAIL, PASS, SCOUT, Travellers, stage
from harness.ring_odds import chance_of, exact
from rollbook_events.one_ring_2e.councils import BeginCouncil, BeginEndeavour, EndCouncil, Introduce
from rollbook_events.one_ring_2e.journey import AbandonStage, Leg, MarchOn, TakeRole, TravelStage
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll
from rollbook_events.table.commands import OpenScene, Undo
from rollbook_events.table.maps import CompanyAdvanced, HexMarked, Path, SetMap, ShowMap
from rollbook_events.table.turns import SetDeadline
from rollbook_rules import Route
from rollbook_rules.one_ring_2e.journey.route import stage_along

EAST = Path("vale", tuple((column, 0) for column in range(6)))
TO_A_MISHAP = [*PASS, *SCOUT, 5]


def on_the_map():
    table = Travellers()
    table.given(SetMap("vale", "The vale"), ShowMap("vale"))
    return table


def test_the_company_moves_as_it_marches_and_an_event_is_marked_where_it_fell():
    table = on_the_map()
    table.when(stage(5, path=EAST, rolls="players"))
    events = table.when(Roll("ada", "travel"), by="ana", dice=TO_A_MISHAP)
    assert events.one(CompanyAdvanced).hexes == EAST.hexes[:4]
    assert events.one(HexMarked) == HexMarked("vale", (3, 0), "mishap")
    table.when(Roll("bo", "explore"), by="ben", dice=PASS)
    events = table.when(Roll("ada", "travel"), by="ana", dice=PASS)
    assert events.one(CompanyAdvanced).hexes == EAST.hexes[3:]


def test_legs_that_are_not_as_long_as_the_path_are_refused():
    assert "5 hexes" in on_the_map().refuses(stage(4, path=EAST))


def test_a_traced_route_becomes_legs_by_its_paint():
    dark = {"terrain": "hard", "region": "dark", "peril": "2"}
    choices = {"season": "winter", "by": "horse", "pace": "forced", "rolls": "players"}
    route = Route(path=EAST, ground=[{}, {}, dark, dark, {"terrain": "road"}], choices=choices)
    planned = stage_along(Travellers().game, route)
    assert planned.route == (Leg(2), Leg(2, "hard", "dark", 2), Leg(1, "road"))
    assert (planned.season, planned.by, planned.forced) == ("winter", "horse", True)


def test_a_stage_has_the_odds_that_icepool_finds():
    table = Travellers(hero(skills={"travel": 2}), hero("bo", skills={"explore": 3}))
    preview = table.preview(stage(1, Leg(3, "hard")))
    ours = {each.id: Fraction(each.exact) for each in preview.chances}
    for id, rank, tn in (("marching", 2, 14), ("scout", 2, 17), ("hunter", 0, 15)):
        assert ours[id] == chance_of(exact(rank, tn), lambda _, fell: fell != "failure")
    assert preview.facts == {"hexes": 4, "days": 7, "tests": 2, "events": 1}


def test_a_stage_in_a_limited_scene_stays_there():
    table = Travellers()
    table.when(OpenScene("dream", "A dream", ("ana", "ben")))
    table.when(stage(5, rolls="players"), scene="dream")
    table.when(Roll("ada", "travel"), by="ana", dice=TO_A_MISHAP)
    assert table.audience == ["ana", "ben"]
    assert table.company(by="ben")["journey"]["stage"]["event"] == "mishap"
    assert (table.company(by="cleo")["journey"], table.owed(by="cleo")) == (None, [])


@pytest.mark.parametrize("how", [{"secret": True}, {"blind": True}])
def test_one_unseen_roll_leaves_the_rest_of_a_stage_in_the_open(how):
    table = on_the_map()
    table.when(stage(5, path=EAST, rolls="players"))
    table.when(Roll("ada", "travel", **how), by="ana", dice=PASS)
    if "blind" in how:
        table.when(settle())
    table.wait()
    assert table.audience is None
    assert table.game.map_road.step == 3
    assert table.company(by="cleo")["journey"]["stage"]["event"]
    assert "to face" in table.owed(by="cleo")[0]


def test_a_stage_goes_on_before_the_whole_of_its_scene_and_nobody_else():
    table = Travellers()
    table.when(OpenScene("dream", "A dream", ("ana", "ben")))
    table.when(stage(5, rolls="players"), scene="dream")
    table.when(Roll("ada", "travel"), by="ana", dice=PASS, secret=True)
    assert table.wait()
    assert table.audience == ["ana", "ben", "gm"]
    assert table.company(by="cleo")["journey"] is None


def test_after_an_undo_the_game_master_says_when_the_stage_goes_on():
    table = Travellers()
    table.when(stage(3, rolls="players"))
    table.refuses(MarchOn())
    table.when(Roll("ada", "travel"), by="ana", dice=PASS, secret=True)
    table.wait()
    table.when(Undo("a slip"))
    assert (table.wait(), len(table.cards("stage"))) == ([], 1)
    table.when(MarchOn())
    assert table.stage is None


def test_a_deadline_plays_an_introduction_that_was_called_for():
    table = Company(hero(), hero("bo"), SetDeadline(60), BeginCouncil("The elders"))
    table.when(CallRoll("awe"))
    table.when(CallRoll("insight", heroes=("bo",)))
    table.when(settle())
    assert table.game.council.limit is None
    table.when(CallRoll("courtesy", heroes=("bo",)))
    table.wait(60)
    assert table.game.council.limit == 3


def test_a_council_in_a_limited_scene_stays_there():
    table = Travellers()
    table.when(OpenScene("aside", "A back room", ("ana",)))
    table.when(BeginCouncil("A spy"), scene="aside")
    table.when(Introduce("ada", "awe"), by="ana", dice=PASS)
    table.when(Roll("ada", "song"), by="ana", dice=PASS)
    assert table.audience == ["ana"]
    table.when(Roll("bo", "song"), by="ben", dice=PASS)
    assert table.audience is None
    assert table.company(by="ben")["council"] is None
    council = table.company(by="ana")["council"]
    assert (council["successes"], list(council["heroes"])) == (1, ["ada"])


def test_a_roll_is_no_part_of_a_secret_that_its_player_does_not_share():
    table = Travellers()
    table.when(BeginEndeavour("A raft"))
    table.when(BeginCouncil("A spy", secret=True))
    table.when(Introduce("ada", "awe"), dice=PASS)
    table.when(Roll("bo", "song"), by="ben", dice=PASS)
    assert table.audience is None
    assert (table.game.council.attempts, table.game.endeavour.attempts) == (0, 1)


def test_a_blind_attempt_tells_nothing_by_the_count():
    table = Company(hero(), hero("bo"), BeginCouncil("The elders"))
    table.when(Introduce("ada", "awe"), by="ana", dice=PASS)
    table.when(Roll("ada", "song", blind=True), by="ana", dice=PASS)
    assert table.company(by="ana")["council"]["successes"] == 0


def test_an_undo_takes_the_march_back():
    table = on_the_map()
    table.when(stage(5, path=EAST, rolls="players"))
    before = table.stage, table.owed(), table.days
    table.when(Roll("ada", "travel"), by="ana", dice=TO_A_MISHAP)
    table.when(Undo("a slip"))
    assert (table.stage, table.owed(), table.days) == before
    assert table.game.map_road.step == 0


def test_deadlines_play_a_stage_to_its_end():
    table = Travellers(house_rules={"journey_events": {"eye": "mishap"}})
    table.given(SetDeadline(60), stage(9, rolls="players"))
    while table.wait(60):
        pass
    assert (table.stage, table.owed()) == (None, [])
    assert table.days >= 6


def test_the_forms_offer_only_what_works():
    table = Travellers()
    roles = table.form(TakeRole, "ben", hero="bo").fields["role"].choices
    assert "guide" not in [each.value for each in roles]
    assert table.form(AbandonStage).closed
    assert table.form(EndCouncil).closed
    table.when(BeginCouncil("The elders"))
    assert table.form(TravelStage).closed
    assert not table.form(Introduce, "ben", hero="bo").closed


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("en", "The company meets with a joyful sight (feat die: rune)."),
        ("es", "La compañía se topa con una vista gozosa (dado de proeza: runa)."),
    ],
)
def test_a_stage_is_told_and_has_its_cues(language, told):
    table = Travellers()
    events = table.when(stage(4), dice=[*PASS, *SCOUT, RUNE, *FAIL, *PASS])
    assert told in table.told(events, language)
    fired = {cue for cue, fires in GAME.cues.items() if any(map(fires, events))}
    assert fired == {"journey_start", "journey_event", "arrival", "rune"}
