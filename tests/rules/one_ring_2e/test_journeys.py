import pytest

from harness.one_ring_2e import EYE, RUNE, Company, hero, settle
from harness.one_ring_2e_journey import FAIL, HUNTER, LOOKOUT, PASS, SCOUT, Travellers, stage
from rollbook_events.one_ring_2e.councils import BeginCouncil, EndCouncil
from rollbook_events.one_ring_2e.health import Rest
from rollbook_events.one_ring_2e.journey import (
    AbandonStage,
    BeginJourney,
    EndJourney,
    EventMet,
    EventTargeted,
    FaceEvent,
    Leg,
    Marched,
    MarchOn,
    StagePlanned,
    TakeRole,
)
from rollbook_events.one_ring_2e.rolls import Roll, Rolled, Support

NONE_SHED = FAIL * 3
"""The three Travel rolls on arriving."""
UNEVENTFUL = [*SCOUT, RUNE, *FAIL]
"""A joyful sight that goes unheeded."""


def one_event(feat, roll, target=SCOUT):
    """The dice of four hexes: the event falls in the third."""
    return [*PASS, *target, feat, *roll, *PASS]


@pytest.mark.parametrize(
    ("season", "dice", "hexes"),
    [
        ("winter", [10, 2, 2], 3),
        ("winter", [10, 6, 2], 4),
        ("winter", [10, 6, 6], 5),
        ("spring", [1, 6, 6], 2),
        ("summer", [9, 2, 2], 2),
        ("autumn", [9, 2, 2], 1),
        ("winter", [9, 2, 2], 1),
    ],
)
def test_a_marching_test_says_how_far_off_the_next_event_is(season, dice, hexes):
    table = Travellers(hero(skills={"travel": 2}), hero("bo"))
    table.when(stage(9, season=season, rolls="players"))
    events = table.when(Roll("ada", "travel"), by="ana", dice=[*dice, *SCOUT, 5])
    assert events.one(Marched).hexes == table.stage["step"] == hexes


def test_a_march_that_reaches_the_destination_meets_no_event():
    table = Travellers()
    table.when(stage(3), dice=PASS)
    assert (table.days, table.each("fatigue"), table.company()["journey"]) == (3, [0, 0, 0], None)


@pytest.mark.parametrize(
    ("face", "rolled"),
    [
        *((face, ("bo", "explore")) for face in (1, 2)),
        *((face, ("cy", "awareness")) for face in (3, 4)),
        *((face, ("cy", "hunting")) for face in (5, 6)),
    ],
)
def test_a_success_die_says_who_faces_the_event(face, rolled):
    events = Travellers().when(stage(4), dice=one_event(RUNE, FAIL, [face]))
    facing = events.all(Rolled)[1]
    assert (facing.hero, facing.skill) == rolled


@pytest.mark.parametrize(
    ("region", "feats", "event"),
    [
        ("border", [EYE, 1], "despair"),
        ("border", [10, RUNE], "joyful_sight"),
        ("wild", [9], "short_cut"),
        ("dark", [1, EYE], "terrible_misfortune"),
        ("dark", [RUNE, 10], "chance_meeting"),
    ],
)
def test_the_land_favours_the_events_die_or_not(region, feats, event):
    table = Travellers()
    table.when(stage(Leg(4, region=region), rolls="players"))
    assert table.when(Roll("ada", "travel"), dice=PASS + SCOUT + feats).one(EventMet).event == event


@pytest.mark.parametrize(
    ("feat", "roll", "fatigue", "days"),
    [
        (EYE, PASS, [3, 3, 3], 4),
        (1, PASS, [2, 2, 2], 4),
        (2, PASS, [2, 2, 2], 4),
        (3, PASS, [2, 2, 2], 4),
        (4, PASS, [2, 2, 2], 4),
        (4, FAIL, [2, 3, 2], 5),
        (7, FAIL, [2, 3, 2], 5),
        (8, PASS, [1, 1, 1], 3),
        (9, PASS, [1, 1, 1], 3),
        (9, FAIL, [1, 1, 1], 4),
        (10, FAIL, [1, 1, 1], 4),
        (10, PASS, [0, 0, 0], 4),
        (RUNE, FAIL, [0, 0, 0], 4),
    ],
)
def test_each_event_has_its_fatigue_and_its_days(feat, roll, fatigue, days):
    table = Travellers()
    table.when(stage(4), dice=one_event(feat, roll) + (NONE_SHED if any(fatigue) else []))
    assert (table.each("fatigue"), table.days, table.owed()) == (fatigue, days, [])


def test_a_terrible_misfortune_wounds_whoever_fails():
    table = Travellers()
    table.when(stage(4), dice=one_event(EYE, [*FAIL, 9]) + NONE_SHED)
    assert table.each("conditions") == [[], ["wounded"], []]


def test_a_hero_left_dying_halts_the_stage_until_they_are_saved_or_dead():
    table = Travellers()
    table.when(stage(4), dice=[*PASS, *SCOUT, EYE, *FAIL, EYE])
    assert "dying" in table["bo"]["conditions"]
    [card] = table.cards("stage")
    table.when(card["answers"][0]["command"], dice=PASS + FAIL * 2)
    assert ("dead" in table["bo"]["conditions"], table.stage) == (True, None)


@pytest.mark.parametrize(("feat", "shadow"), [(1, [1, 1, 1]), (2, [0, 1, 0])])
def test_dread_on_the_road_is_tested_apart_from_dice_thrown_by_hand(feat, shadow):
    table = Travellers()
    table.when(stage(4), dice=one_event(feat, FAIL) + NONE_SHED)
    assert len(table.owed()) == sum(shadow)
    table.when(settle(), dice=[1, 1] * sum(shadow))
    assert table.each("shadow") == shadow


def test_a_stage_that_the_server_rolls_leaves_nothing_owed():
    faces = dict.fromkeys([*map(str, range(1, 11)), "eye", "rune"], "despair")
    table = Travellers(house_rules={"journey_events": faces})
    rolled = table.when(stage(12)).all(Rolled)
    assert "valour" in [each.skill for each in rolled]
    assert (table.stage, table.owed()) == (None, [])


def test_a_joyful_sight_gives_everyone_hope():
    table = Travellers()
    table.adjust("ada", hope=-3)
    table.adjust("cy", hope=-3)
    table.when(stage(4), dice=one_event(RUNE, PASS))
    assert table.each("hope") == [12, 14, 12]


@pytest.mark.parametrize(("terrain", "dice"), [("open", 2), ("hard", 1), ("road", 3)])
def test_the_ground_of_its_hex_changes_only_the_events_roll(terrain, dice):
    table = Travellers(hero("bo", skills={"explore": 2}))
    events = table.when(stage(2, Leg(1, terrain), 1), dice=one_event(RUNE, FAIL + [1] * dice))
    assert [len(each.faces) for each in events.all(Rolled)] == [0, dice, 0]


@pytest.mark.parametrize(
    ("legs", "fields", "days"),
    [
        ((5, Leg(2, "road")), {}, 7),
        ((5, Leg(2, "hard")), {}, 9),
        ((5, Leg(2, "hard")), {"by": "horse"}, 5),
        ((7,), {"forced": True}, 4),
    ],
)
def test_a_stage_takes_a_day_a_hex_and_one_more_for_a_hard_one(legs, fields, days):
    events = Travellers().when(stage(*legs, rolls="players", **fields))
    assert events.one(StagePlanned).days == days


def test_a_forced_march_tires_everyone_for_each_of_its_days():
    table = Travellers()
    table.when(stage(3, forced=True), dice=PASS + NONE_SHED)
    assert (table.days, table.each("fatigue")) == (2, [2, 2, 2])


def test_a_perilous_area_stops_the_march_and_holds_its_events():
    table = Travellers()
    dice = PASS + UNEVENTFUL * 2 + PASS
    events = table.when(stage(1, Leg(3, peril=2), 4), dice=dice)
    assert [(each.hexes, each.events) for each in events.all(Marched)] == [(2, 2), (3, 0), (3, 0)]


def test_on_arriving_a_mount_and_then_a_travel_roll_shed_fatigue():
    ada = hero(skills={"travel": 1}, fatigue=6, standard_of_living="prosperous")
    table = Travellers(ada, hero("cy", fatigue=1, standard_of_living="common"))
    table.when(stage(3), dice=[RUNE, 1, RUNE, 6])
    assert table.each("fatigue") == [2, 0, 0]


def test_fatigue_does_not_fall_on_the_road():
    table = Travellers(hero(fatigue=4))
    table.when(stage(9, rolls="players"))
    table.when(Roll("ada", "travel"), dice=[*PASS, *SCOUT, 5])
    table.refuses(Rest(at="refuge"))
    assert (table.days, table.score("fatigue")) == (2, 4)


def test_every_role_is_covered_and_there_is_one_guide():
    table = Travellers()
    assert "Ada" in table.refuses(TakeRole("bo", "guide"), by="ben")
    table.when(TakeRole("cy", "hunter", give_up=True), by="cleo")
    assert table.refuses(stage(3)).endswith("still vacant: hunter")
    table.when(TakeRole("bo", "hunter"), by="ben")
    assert table.refuses(stage(3, absent=("ada",))).endswith("still vacant: guide")
    assert "20 hexes" in table.refuses(stage(21))
    assert table.each("roles") == [["guide"], ["hunter", "scout"], ["lookout"]]


def two_hunters():
    table = Travellers(hero("bo", skills={"hunting": 2}), hero("cy", skills={"hunting": 1}))
    table.given(TakeRole("bo", "hunter"), stage(4, rolls="players"))
    table.when(Roll("ada", "travel"), by="ana", dice=[*PASS, *HUNTER, 5])
    return table


def test_the_event_is_put_to_the_best_of_its_role_and_another_may_step_forward():
    table = two_hunters()
    assert table.owed() == ["Bo owes a roll of Hunting, to face a mishap."]
    table.refuses(FaceEvent("ada"), by="ana")
    [card] = table.cards("event", by="cleo")
    table.when(card["answers"][0]["command"], by="cleo", dice=[1, 1])
    assert table.each("fatigue") == [2, 2, 3]
    assert table.owed() == ["Ada owes a roll of Travel, for the marching test."]


def test_only_one_of_the_role_supports_and_they_share_the_consequence():
    table = two_hunters()
    table.given(Support("cy", "bo"))
    table.refuses(Roll("bo", "hunting", support="ada"))
    table.when(Roll("bo", "hunting", support="cy"), by="ben", dice=[1, 1, 1, 1])
    assert table.each("fatigue") == [2, 3, 3]


def test_the_stage_waits_for_a_council_on_the_way():
    table = two_hunters()
    table.when(BeginCouncil("A pedlar"))
    table.when(Roll("bo", "hunting"), dice=[RUNE, 1, 1])
    assert table.owed() == []
    table.when(EndCouncil())
    assert table.owed() == ["Ada owes a roll of Travel, for the marching test."]


def test_a_blind_roll_holds_the_stage_until_the_game_master_lets_it_go_on():
    table = Travellers()
    table.when(stage(4, rolls="players"))
    table.when(Roll("ada", "travel", blind=True), by="ana", dice=PASS)
    assert (table.stage["step"], table.owed()) == (0, [])
    [card] = table.cards("blind_roll")
    assert table.when(card["answers"][0]["command"]).one(Marched)
    assert table.when(MarchOn(), dice=[*LOOKOUT, 5]).one(EventTargeted)


def test_a_stage_that_is_given_up_keeps_its_fatigue_and_owes_nothing():
    table = two_hunters()
    table.when(Roll("bo", "hunting"), dice=[RUNE, 1, 1])
    table.when(AbandonStage(3))
    assert (table.days, table.each("fatigue"), table.owed()) == (3, [2, 2, 2], [])


def test_a_journey_adds_up_its_stages():
    table = Travellers()
    table.when(BeginJourney("Bree"))
    table.when(stage(3), dice=PASS)
    table.when(stage(Leg(2, "hard")), dice=PASS)
    assert table.company()["journey"]["text"] == "5 hexes in 7 days so far"
    table.when(EndJourney())
    table.check_rebuilt()


def test_a_lone_hero_has_no_roles_and_despairs_the_more():
    table = Company(hero(), house_rules={"solo": True})
    table.refuses(TakeRole("ada", "guide"))
    table.when(stage(4), dice=one_event(1, FAIL) + FAIL)
    table.when(Roll("ada", "valour"), dice=[1, 1])
    assert table.score("shadow") == 2
