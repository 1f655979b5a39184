import msgspec

from harness.one_ring import ARMED, CLUB, SLING, Company, hero, orc
from rollbook_events.one_ring.combat import AdjustFoe, Attack, Band, BeginCombat, CombatTask
from rollbook_events.one_ring.rolls import CallRoll, MoveOn, Roll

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
    [owed] = table.company(sees_hidden=False)["pending"]
    assert owed["text"] == "Ada owes a secret roll."
    table.when(owed["answers"][0]["command"], by="ana", dice=[10])
    assert table.audience == ["ana"]
    [offer] = table.company(sees_hidden=False)["pending"]
    assert offer["text"] == "Ada may spend a point of Hope on a secret roll."
    assert all(answer["command"]["secret"] for answer in offer["answers"])


def test_a_public_offer_tells_no_total_either():
    table = Company(hero(invoke="ask"), Roll("ada", "craft", dice=(10,)))
    assert table["ada"]["pending"][0]["text"] == "Ada may spend a point of Hope on Craft."
