"""What is asked for in a limited scene is answered in its sight. A secret stays narrower."""

import json

import pytest

from harness.one_ring import ARMED, Company, hero, orc
from rollbook_events.one_ring.combat import Attack, BeginCombat, EndCombat, FoeAttack, Reinforce
from rollbook_events.one_ring.encounter import BeginEncounter
from rollbook_events.one_ring.health import Rest
from rollbook_events.one_ring.journey import BeginJourney, Leg, TravelStage
from rollbook_events.one_ring.rolls import CallRoll, Choose, MoveOn, Roll, Settle
from rollbook_events.ring.combat import Band
from rollbook_events.table.commands import (
    AmendStory,
    CloseScene,
    OpenScene,
    PostStory,
    Reveal,
    Undo,
)
from rollbook_events.table.turns import Declare, GoAway, SetDeadline
from rollbook_rules.table.turn import Cited

CALL = CallRoll(skill="song", heroes=("ada",))
NEAR_MISS = [10]


@pytest.fixture
def table():
    table = Company(hero("ada", invoke="ask"))
    table.given(OpenScene("cellar", "The cellar", members=("ana", "ben")))
    table.given(OpenScene("roof", "The roof", members=("ana", "cleo")))
    return table


def press(table, **envelope):
    """The first button that Ana is shown. The public is shown none."""
    assert table.company(sees_hidden=False)["pending"] == []
    [owed] = table.company(by="ana")["pending"]
    assert "song" not in str(owed).lower()
    table.when(owed["answers"][0]["command"], by=owed["player"], **envelope)
    return table.audience


def test_the_scene_sees_the_roll_and_the_hope_that_is_spent_on_it(table):
    table.when(CALL, scene="cellar")
    assert press(table, scene="cellar", dice=NEAR_MISS) == ["ana", "ben"]
    assert press(table) == ["ana", "ben"]
    assert table.state(table.replayed()) == table.state()


@pytest.mark.parametrize(
    ("called", "answered", "audience"),
    [
        ({"scene": "cellar"}, {}, ["ana", "ben"]),
        ({"scene": "cellar"}, {"scene": "roof"}, ["ana", "ben"]),
        ({"scene": "cellar"}, {"secret": True}, ["ana"]),
        ({"scene": "cellar", "secret": True}, {"scene": "cellar", "secret": False}, ["ana"]),
        ({"secret": True}, {"scene": "cellar", "secret": False}, ["ana"]),
        ({"scene": "cellar", "blind": True}, {"scene": "cellar"}, []),
    ],
)
def test_an_answer_is_shown_to_nobody_who_did_not_see_the_call(table, called, answered, audience):
    table.when(CALL, **called)
    assert press(table, **answered) == audience


def test_nor_to_someone_who_has_joined_the_scene_since(table):
    table.when(CALL, scene="cellar")
    table.given(CloseScene("cellar"), OpenScene("cellar", "The cellar", members=("cleo",)))
    assert press(table, scene="cellar") == ["ana"]


@pytest.mark.parametrize("order", [1, -1])
def test_settling_it_along_with_a_secret_keeps_both_secret(table, order):
    for how in [{"scene": "cellar"}, {"secret": True}][::order]:
        table.when(CALL, **how)
    table.when(Settle(waive=True))
    assert table.audience == ["gm"]


def test_a_companion_answers_only_from_within_the_scene(table):
    table.given(GoAway(member="ana", companion="ben"))
    table.when(CALL, scene="cellar")
    assert table.wait() == []
    assert press(table, dice=[12]) == ["ana", "ben"]
    table.when(CALL, scene="roof")
    assert {each.actor for each in table.wait()} == {"ana"}
    assert table.audience == ["ana", "cleo"]


def filed(table):
    """The last entry's scene and audience."""
    return json.loads(table.log[-1])["body"]["command"].get("scene"), table.audience


def fight(**how):
    """Ada's turn against an orc. Ben, who plays Bo, is not in the den."""
    table = Company(hero(**ARMED, knockback="ask"), hero("bo"), orc())
    table.given(OpenScene("den", "The den", members=("ana",)))
    table.when(BeginCombat((Band("orc"),), heroes=("ada",)), **how)
    while not table.game.combat.round:
        table.when(MoveOn())
    return table


def strike(table, **how):
    table.when(FoeAttack("orc", "ada", overrule=True), dice=[10, 5, 5], **how)


def test_a_public_call_is_answered_in_public_whatever_scene_is_in_view(table):
    table.when(CALL)
    assert "note" in table.refuses(Roll("ada", "song"), by="ana", scene="cellar", note="Psst")
    table.when(Roll("ada", "lore"), by="ana", scene="cellar", dice=[1])
    assert filed(table) == ("cellar", ["ana", "ben"])
    table.when(Roll("ada", "song"), by="ana", scene="cellar", dice=NEAR_MISS)
    assert filed(table) == (None, None)
    table.when(Roll("ada", "lore"), by="ana", scene="cellar", dice=[1])  # The offer only lapses.
    assert (filed(table), table.game.pending) == (("cellar", ["ana", "ben"]), [])


def test_an_amendment_does_not_name_the_limited_scene_that_it_was_sent_from(table):
    table.when(PostStory(note="Hello"), by="ana")
    post = Cited("ana", False, True, type="story.post")
    table.when(AmendStory(table.campaign.seq, note="Hi"), by="ana", scene="cellar", cited=post)
    assert filed(table) == (None, None)


@pytest.mark.parametrize(
    ("begun", "struck", "place"),
    [({"scene": "den"}, {}, "den"), ({}, {"scene": "den"}, "den"), ({}, {"secret": True}, None)],
)
def test_the_answers_to_a_secret_blow_are_as_secret(begun, struck, place):
    table = fight(**begun)
    strike(table, **struck)
    for answer in (Choose("ada", True), Roll("ada", "protection", dice=(12, 6))):
        shown = [*table.character("ada")["pending"], *table.company(by="ben")["pending"]]
        assert {"knockback", "roll"}.isdisjoint(each["kind"] for each in shown)
        assert answer.type_name() in str(table.company(by="ana")["pending"])
        table.when(answer, by="ana")
        assert filed(table) == (place, ["ana"])
    assert table.state(table.replayed()) == table.state()


@pytest.mark.parametrize(
    ("begin", "venture"),
    [
        (BeginCombat((Band("orc"),)), "combat"),
        (BeginEncounter("The envoy"), "encounter"),
        (BeginJourney(), "journey"),
    ],
)
def test_a_venture_shows_to_the_scene_that_it_began_in_until_that_is_revealed(
    table, begin, venture
):
    table.given(orc())
    before = table.company(by="cleo")
    table.when(begin, scene="cellar")
    seq = table.campaign.seq
    assert table.company(by="cleo") == before | {"seq": seq}
    assert table.company(by="ben")[venture]
    assert table.company()["display"]["badges"][-1]["label"] == f"Secret since entry {seq}"
    assert table.company(by="ben")["display"]["badges"][-1]["label"] == "Secret"
    assert table.company("es", by="ben")["display"]["badges"][-1]["label"] == "En secreto"
    table.when(Reveal(seq), cited=Cited("gm", True, False))
    assert table.company(by="cleo")[venture]
    assert "Secret" not in str(table.company()["display"])


def test_a_secret_stage_of_a_public_journey_shows_to_nobody_else():
    table = Company(hero(), hero("bo"), BeginJourney())
    table.when(TravelStage((Leg(12, "easy"),), "winter", rolls="players"), secret=True)
    seen = table.company(by="ben")
    assert (bool(table.company()["journey"]["stage"]), seen["journey"]["stage"]) == (True, None)
    assert {each["character"] for each in seen["pending"] if each["kind"] == "roll"} == {"bo"}


def test_an_undo_brings_a_secret_combat_back_as_secret_as_it_was():
    table = fight(scene="den")
    table.given(CloseScene("den"), EndCombat())
    assert filed(table) == ("den", ["ana", "gm"])
    table.when(Undo("too soon"))
    assert (bool(table.company(by="ana")["combat"]), table.company(by="ben")["combat"]) == (
        True,
        None,
    )


def test_an_outsider_is_refused_and_offered_as_if_there_were_no_combat():
    table, calm = fight(scene="den"), Company(hero(), hero("bo"))
    for each in (Attack("bo"), Attack("bo", "or"), Declare("bo", {"type": "one_ring.attack"})):
        assert table.refuses(each, by="ben") == calm.refuses(each, by="ben")
    assert table.form(Attack, "ben", hero="bo") == calm.form(Attack, "ben", hero="bo")
    assert "combat" in table.refuses(Rest())
    table.when(Roll("bo", "song"), by="ben")
    assert filed(table) == (None, None)


def test_what_is_declared_or_played_by_a_deadline_in_a_secret_combat_stays_there():
    table = fight(scene="den")
    table.given(SetDeadline(60), GoAway(member="ana", companion="ben"))
    assert table.wait()[0].type_name() == "one_ring.attack"
    assert filed(table) == ("den", ["ana"])
    table.when(Declare("ada", {"type": "one_ring.attack", "hero": "ada"}), by="ana")
    assert filed(table) == ("den", ["ana"])
    assert table.company(by="ana")["declarations"][0]["command"]
    assert table.company(by="ben")["declarations"] == []


def test_a_secret_blow_is_not_left_to_a_companion_who_did_not_see_it():
    table = fight()
    table.given(GoAway(member="ana", companion="ben"))
    strike(table, secret=True)
    assert {each.actor for each in table.wait()} == {"ana"}
    assert table.audience == ["ana"]


def test_a_foe_who_joins_a_public_combat_in_secret_is_unseen_until_revealed(table):
    table.given(orc(), BeginCombat((Band("orc"),)))
    before = table.company(by="cleo")["combat"]
    table.when(Reinforce((Band("orc"),)), scene="cellar")
    seq = table.campaign.seq
    assert table.company(by="cleo")["combat"] == before
    assert len(table.company(by="ben")["combat"]["foes"]) == 2
    assert f"Secret since entry {seq}" in str(table.company()["display"]["badges"])
    table.when(Reveal(seq), cited=Cited("gm", secret=True, has_text=False))
    assert len(table.company(by="cleo")["combat"]["foes"]) == 2
