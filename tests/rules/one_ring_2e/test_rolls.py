import pytest

from harness.one_ring_2e import EYE, RUNE, Company, hero, settle
from rollbook_events.one_ring_2e.abilities import UseAbility
from rollbook_events.one_ring_2e.fellowship import NameFocus
from rollbook_events.one_ring_2e.health import PassTime
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll, Rolled, SpendIcon, Support
from rollbook_events.one_ring_2e.sheet import Ability, Effect, UsefulItem
from rollbook_events.table.commands import Undo
from rollbook_events.table.turns import SetDeadline

LORE = {"skills": {"lore": 2}}


def pool(table, skill="lore", by="gm", **options):
    """The success dice of a roll, and which feat die it keeps."""
    rolled = table.when(Roll("ada", skill, **options), by=by).one(Rolled)
    return len(rolled.faces), rolled.keep


@pytest.mark.parametrize(
    ("skill", "tn"),
    [("awe", 15), ("swords", 15), ("travel", 14), ("valour", 14), ("scan", 17), ("wisdom", 17)],
)
def test_a_target_number_is_20_less_the_attribute(skill, tn):
    assert Company(hero()).when(Roll("ada", skill)).one(Rolled).tn == tn


@pytest.mark.parametrize("rules", [{"solo": True}, {"tn_base": 18}])
def test_a_short_or_a_solo_campaign_takes_it_from_18_and_prowess_lowers_it(rules):
    table = Company(hero(prowess=["Mente"]), house_rules=rules)
    assert table["ada"]["target_numbers"] == {"strength": 13, "heart": 12, "wits": 14}


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ([10, 3, 3], "failure"),
        ([10, 3, 4], "success"),
        ([10, 6, 1], "great"),
        ([5, 6, 6], "extraordinary"),
        ([EYE, 6, 6], "failure"),
        ([RUNE, 1, 1], "success"),
    ],
)
def test_a_roll_succeeds_by_its_total_and_icons_give_the_degree(dice, outcome):
    assert Company(hero(**LORE)).when(Roll("ada", "lore"), dice=dice).one(Rolled).outcome == outcome


def test_favoured_and_ill_favoured_cancel_however_many_sources_each_has():
    table = Company(hero(favoured_skills=["lore"]))
    assert pool(table) == (0, "better")
    assert pool(table, favoured=True, ill_favoured=True) == (0, None)
    table.adjust(shadow=14)
    assert pool(table, "awe") == (0, "worse")


def test_a_proficiency_cannot_be_favoured():
    assert Company().refuses(hero(favoured_skills=["swords"])) == "Swords cannot be favoured"


def test_dice_gained_and_lost_are_summed_and_stay_between_0_and_12():
    table = Company(hero(**LORE, proficiencies={"bows": 3, "axes": 1}))
    assert pool(table, extra_dice=-4, hope=True) == (0, None)
    assert pool(table, extra_dice=12) == (12, None)
    assert pool(table, "brawling") == (2, None)


def test_hope_buys_a_die_before_the_roll_or_two_if_inspired():
    table = Company(hero(**LORE, current_hope=2))
    assert pool(table, inspired=True)[0] == 2
    assert pool(table, hope=True)[0] == 3
    table.refuses(Roll("ada", "valour", hope=True, inspired=True))
    assert pool(table, hope=True, inspired=True)[0] == 4
    assert table.refuses(Roll("ada", "lore", hope=True)) == "Ada has no Hope to spend"


@pytest.mark.parametrize(("hope", "outcome"), [(False, "success"), (True, "failure")])
def test_the_eye_fails_a_hero_whom_that_very_hope_leaves_miserable(hope, outcome):
    table = Company(hero(**LORE, current_hope=4, shadow=3))
    rolled = table.when(Roll("ada", "lore", 2, hope=hope), dice=[EYE, *[4] * (2 + hope)])
    assert rolled.one(Rolled).outcome == outcome


def test_a_companions_hope_is_spent_only_on_their_players_offer():
    table = Company(hero(**LORE), hero("bo", skills={"riddle": 1}))
    assert table.refuses(Roll("ada", "lore", support="bo")) == "Bo has no rank in Lore"
    table.when(Support("bo", "ada", "riddle"), by="ben")
    assert table.score("hope", "bo") == 14
    assert pool(table, by="ana", support="bo")[0] == 3
    assert (table.score("hope", "bo"), table.cards("support")) == (13, [])
    table.given({"type": "one_ring_2e.change_hero", "hero": "bo", "skills": {"lore": 1}})
    refusal = table.refuses(Roll("ada", "lore", support="bo"), by="ana")
    assert refusal == "Bo has not offered their support"


@pytest.mark.parametrize("end", [Support("bo"), PassTime(1), Roll("ada", "awe"), Undo("no")])
def test_an_offer_of_support_does_not_linger(end):
    table = Company(hero(), hero("bo", **LORE), Support("bo", "ada"), end)
    table.refuses(Roll("ada", "lore", support="bo"), by="ana")


@pytest.mark.parametrize(("rule", "dice"), [("helping_focus", 2), ("helped_by_focus", 1)])
def test_supporting_ones_focus_gives_two_dice(rule, dice):
    rules = {"focus_die": rule}
    table = Company(hero(), hero("bo", **LORE), NameFocus("bo", "ada"), house_rules=rules)
    assert pool(table, support="bo")[0] == dice


def test_a_useful_item_helps_its_own_skill():
    table = Company(hero(useful_items=[UsefulItem("Old almanac", "Saber")]))
    assert pool(table, useful_item=True)[0] == 1
    table.refuses(Roll("ada", "awe", useful_item=True))


def test_a_magical_success_takes_a_blessing_and_rolls_only_for_icons():
    ring = Ability(
        "ring", "Ring", "blessing", effects=(Effect("lore", extra_dice=2, magical=True),)
    )
    table = Company(hero(abilities=[ring]))
    table.refuses(Roll("ada", "awe", magical=True))
    table.refuses(Roll("ada", "lore", magical=True, hope=True))
    rolled = table.when(Roll("ada", "lore", magical=True), dice=[6, 1]).one(Rolled)
    assert (rolled.feat, rolled.outcome, table.score("hope")) == (None, "great", 13)


def test_an_ability_that_is_paid_for_serves_once():
    keen = Ability("keen", "Keen eye", cost=1, effects=(Effect("scan", feat_dice="better"),))
    table = Company(hero(abilities=[keen]), UseAbility("ada", "keen eye"))
    assert [pool(table, skill)[1] for skill in ("awe", "scan", "scan")] == [None, "better", None]
    assert table.score("hope") == 13


@pytest.mark.parametrize("solo", [False, True])
def test_each_icon_buys_one_thing_and_in_solo_play_a_die(solo):
    table = Company(hero(**LORE), house_rules={"solo": solo})
    table.when(Roll("ada", "lore"), dice=[9, 6, 6])
    table.when(SpendIcon("ada", "silencio"))
    if solo:
        table.when(SpendIcon("ada", "die"))
    table.refuses(SpendIcon("ada", "die"))
    assert [pool(table)[0], pool(table)[0]] == [2 + solo, 2]


@pytest.mark.parametrize("how", [{"blind": True}, {"secret": True}])
def test_an_unseen_roll_leaves_no_icons_on_the_sheet(how):
    table = Company(hero(**LORE))
    table.when(Roll("ada", "lore"), dice=[9, 6, 6], **how)
    assert table.score("icons") == 0


def test_a_called_roll_keeps_the_callers_terms_and_its_player_may_add_hope():
    table = Company(hero(**LORE), CallRoll("lore", 9, extra_dice=-1, ill_favoured=True))
    rolled = table.when(Roll("ada", "lore", 1, hope=True), by="ana").one(Rolled)
    assert (rolled.tn, len(rolled.faces), rolled.keep) == (9, 2, "worse")
    assert table.cards("roll") == []


def test_a_deadline_makes_the_roll_and_spends_no_hope():
    table = Company(hero(), SetDeadline(60), CallRoll("lore"))
    assert [type(each) for each in table.wait(60)] == [Roll]
    assert table.score("hope") == 14


def test_a_blind_shadow_test_shows_nothing_until_the_game_master_says():
    table = Company(hero(), CallRoll(test="dread", shadow=3, blind=True))
    table.when(Roll("ada", "valour"), by="ana", dice=[1, 1])
    assert (table.reply, table.audience, table.score("shadow")) == ([], [], 0)
    table.when(settle())
    assert table.score("shadow") == 3


def test_a_secret_call_tells_its_player_neither_the_skill_nor_the_odds():
    table, plain = Company(hero(**LORE)), Company(hero(**LORE))
    table.when(CallRoll("lore", 3, ("ada",)), secret=True)
    [card] = table.cards("roll")
    assert card["text"] == "Ada owes a secret roll."
    assert {each["command"]["skill"] for each in card["answers"]} == {"*"}
    assert table.preview(Roll("ada", "lore"), by="ana") == plain.preview(Roll("ada", "lore"))
    form = {"kind": Roll, "by": "ana", "hero": "ada", "skill": "lore"}
    assert table.form(**form) == plain.form(**form)


def test_whoever_falls_owes_no_roll():
    table = Company(hero(), CallRoll("lore"))
    table.adjust(endurance=-25)
    assert table.cards("roll") == []
