import msgspec
import pytest

from harness.one_ring import ARMED, CLUB, RUNE, SLING, Company, hero, orc
from rollbook_events.one_ring.combat import AdjustFoe, Attack, BeginCombat, CombatTask, PlayRound
from rollbook_events.one_ring.growth import AwardMark
from rollbook_events.one_ring.rolls import (
    CallRoll,
    Choose,
    InvokeTrait,
    MoveOn,
    Roll,
    Rolled,
    RollWaived,
    Settle,
)
from rollbook_events.ring.combat import Band

OTHER_SHEET = {
    "attribute_level": 9,
    "endurance": 77,
    "hate": 1,
    "parry": 8,
    "shield": 0,
    "armour": 4,
    "weapons": (CLUB, SLING),
    "wounds": 3,
}


def seen_by_a_player(table):
    """All that Ana can learn, from the view, previews and a refusal."""
    previews = [table.preview(Attack("ada"), by="ana")]
    if table.game.combat.round:
        previews.append(table.preview(CombatTask("ada", "escape"), by="ana"))
    refusal = table.refuses(Attack("ada"), "wrong_dice", by="ana", dice=[12, 6, 6, 6, 6])
    return table.company(sees_hidden=False), table["ada"], previews, refusal


def test_an_adversarys_sheet_is_secret_even_unasked():
    table = Company(orc())
    assert table.audience == ["gm"]
    assert [each["id"] for each in table.company()["adversaries"]] == ["orc"]
    assert table.company(sees_hidden=False)["adversaries"] == []


def test_two_different_sheets_look_the_same_to_a_player():
    tables = [Company(hero(**ARMED), orc(**sheet)) for sheet in ({}, OTHER_SHEET)]
    for command in (BeginCombat((Band("orc"),)), MoveOn(), AdjustFoe("orc", "Fire", -9, -3)):
        first, second = (msgspec.json.encode(table.when(command)) for table in tables)
        assert first == second
        assert seen_by_a_player(tables[0]) == seen_by_a_player(tables[1])
    assert tables[0].foe() != tables[1].foe()


def test_a_player_gets_the_odds_of_an_attack_once_the_table_has_seen_the_number():
    table = Company(hero(**ARMED)).fight()
    assert table.preview(Attack("ada"), by="ana").success is None
    table.when(Attack("ada"), dice=[1, 1, 1])
    assert table.preview(Attack("ada"), by="ana").facts["tn"] == 13


def test_what_is_pending_tells_no_number_of_a_secret_roll_and_its_buttons_keep_the_secret():
    table = Company(hero(invoke="ask"), CallRoll("lore", 13, secret=True, to=("ana",)))
    [owed] = table.company(by="ana")["pending"]
    assert owed["text"] == "Ada owes a secret roll."
    table.when(owed["answers"][0]["command"], by="ana", dice=[10])
    assert table.audience == ["ana"]
    [offer] = table.company(by="ana")["pending"]
    assert offer["text"] == "Ada may spend a point of Hope on a secret roll."
    assert all(answer["command"]["secret"] for answer in offer["answers"])


def test_a_public_offer_tells_no_total_either():
    table = Company(hero(invoke="ask"), Roll("ada", "craft", dice=(10,)))
    assert table["ada"]["pending"][0]["text"] == "Ada may spend a point of Hope on Craft."


def test_neither_a_button_nor_a_preview_gives_away_a_secret_call():
    table = Company(hero(), CallRoll("lore", 13, secret=True), CallRoll("song", 17, secret=True))
    first, second = table.company(by="ana")["pending"]
    assert ("lore" in str(first), second["answers"]) == (False, [])
    button = first["answers"][0]["command"]
    assert table.preview(button, by="ana").facts == {}
    assert table.preview(button).facts["tn"] == 13
    rolls = [table.when(button, by="ana", dice=[RUNE]).one(Rolled) for _ in range(2)]
    assert [(each.skill, each.tn) for each in rolls] == [("lore", 13), ("song", 17)]
    assert table.refuses(button, by="ana") == "Ada owes no secret roll"


@pytest.mark.parametrize("answer", [Roll("ada", "lore"), Settle(), Settle(waive=True)])
def test_a_roll_called_in_secret_is_settled_in_secret(answer):
    table = Company(hero(), CallRoll("lore", secret=True), answer)
    assert table.audience == ["gm"]


@pytest.mark.parametrize("answer", [Choose("ada", True), Settle(accept=True), Settle()])
def test_an_offer_of_hope_on_a_secret_roll_is_answered_in_secret(answer):
    table = Company(hero(invoke="ask"), Roll("ada", "craft", dice=(10,), secret=True), answer)
    assert (table.audience, table.game.pending) == (["gm"], [])


def test_a_round_stays_public_while_an_offer_on_a_secret_roll_is_open():
    table = Company(hero(invoke="ask"), Roll("ada", "craft", dice=(10,), secret=True))
    table.given(orc(), BeginCombat((Band("orc"),)), PlayRound(accept=True))
    assert (table.audience, table.waiting("hope")) == (None, ["ada"])


def test_a_trait_does_not_fish_out_the_skill_of_a_secret_call():
    table = Company(hero(traits=("Bold",)), CallRoll("lore", secret=True))
    table.refuses(InvokeTrait("ada", "Bold"), "invalid", by="ana")


def test_a_secret_attack_does_not_give_the_table_the_odds():
    table = Company(hero(**ARMED)).fight()
    table.when(Attack("ada", secret=True), dice=[1, 1, 1])
    assert table.preview(Attack("ada"), by="ana").success is None


@pytest.mark.parametrize("dice", [(1, 1), (10, 5)], ids=["failed", "passed"])
def test_a_player_s_trait_does_not_fish_out_how_a_secret_roll_went(dice):
    table = Company(hero(traits=("Bold",), skills={"awe": 1}), AwardMark("ada", "awe"))
    table.when(Roll("ada", "awe", secret=True), dice=dice)
    table.refuses(InvokeTrait("ada", "Bold", use="advancement"), "forbidden", by="ana")


def test_a_game_master_s_trait_on_a_secret_roll_is_secret():
    table = Company(hero(traits=("Bold",), skills={"awe": 1}), AwardMark("ada", "awe"))
    table.when(Roll("ada", "awe", secret=True), dice=[10, 5])
    table.when(InvokeTrait("ada", "Bold", use="advancement"))
    assert (table.audience, table["ada"]["advancement"]) == (["gm"], 2)


def test_a_trait_that_passes_a_secret_call_does_so_in_secret():
    table = Company(hero(traits=("Bold",)), CallRoll("lore", secret=True))
    table.when(InvokeTrait("ada", "Bold", skill="lore"))
    assert (table.audience, table.game.pending) == (["gm"], [])


def test_a_hero_knocked_out_in_public_does_not_tell_of_a_secret_call():
    table = Company(hero(), CallRoll("song"), CallRoll("lore", secret=True))
    events = table.adjust(endurance=-20)
    waived = [each.skill for each in events if isinstance(each, RollWaived)]
    assert (waived, table.audience, table.waiting("roll")) == (["song"], None, ["ada"])


def test_trying_each_skill_does_not_show_which_one_a_secret_call_names():
    def seen(secret):
        table = Company(hero(), CallRoll(secret, 19, secret=True), CallRoll("lore"))
        previews = [table.preview(Roll("ada", each), by="ana") for each in ("lore", "song", "awe")]
        return (
            previews,
            table.company(by="ana")["pending"],
            table.form(Roll, "ana", hero="ada"),
        )

    assert seen("lore") == seen("song") == seen("awe")


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("pressed", [0, 1])
def test_an_open_and_a_secret_call_for_one_skill_each_have_their_own_button(first, pressed):
    table = Company(
        hero(), CallRoll("lore", 11, secret=first), CallRoll("lore", 12, secret=not first)
    )
    button = table.company()["pending"][pressed]["answers"][0]["command"]
    assert table.when(button, by="ana").one(Rolled).tn == 11 + pressed
    assert [debt.tn for debt in table.game.pending] == [12 - pressed]
