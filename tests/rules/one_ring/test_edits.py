"""Players own their sheets."""

import pytest
from msgspec.structs import replace

from harness.one_ring import ARMED, BOW, SWORD, Company, hero, orc
from rollbook_events.one_ring.fellowship import Give
from rollbook_events.one_ring.growth import Advance, FellowshipPhase
from rollbook_events.one_ring.heroes import (
    Carry,
    ChangeHero,
    EditProposed,
    RuleOnEdit,
    SeenParts,
    SheetKept,
)
from rollbook_events.one_ring.rolls import Roll, Settle
from rollbook_events.one_ring.sheet import Ability, Armour, Effect, Helm, WeaponSkill
from rollbook_events.table.commands import ChangeHouseRules
from rollbook_rules.one_ring.sheet_commands import adversary_as_command, hero_as_command


@pytest.fixture
def table():
    """Ada has rolled."""
    sheet = ARMED | {"experience": 20, "traits": ("Bold",), "culture": "Hill"}
    return Company(hero(**sheet), hero("bo"), Roll("ada", "awe", dice=(1,)))


def sheet(table):
    return table.game.characters["ada"].sheet


def test_a_player_changes_numbers_at_will_until_the_hero_has_rolled():
    table = Company(hero(), hero("bo"), Roll("bo", "awe"))
    table.when(ChangeHero("ada", skills={"song": 3}), by="ana")
    assert (table["ada"]["skills"]["song"], table.game.pending) == (3, [])
    table.refuses(ChangeHero("ada", player="ben"), "forbidden", by="ana")
    table.refuses(ChangeHero("ada", clear=("player",)), "forbidden", by="ana")


@pytest.mark.parametrize(
    "words",
    [
        {"name": "Adda", "notes": "Owes Bo.", "inventory": ("Rope",), "traits": ("Bald",)},
        {"weapons": (replace(BOW, carried=False), replace(SWORD, name="Nail"))},
        {"armour": Armour(1, 4, name="Jerkin", carried=False)},
        {"abilities": (Ability("luck", "Luck", text="Finds coins."),)},
    ],
)
def test_words_and_what_is_carried_never_wait(table, words):
    table.when(ChangeHero("ada", **words), by="ana")
    assert ({name: getattr(sheet(table), name) for name in words}, table.game.pending) == (
        words,
        [],
    )


@pytest.mark.parametrize(
    "numbers",
    [
        {"endurance": 30},
        {"favoured_skills": ("awe",)},
        {"standard_of_living": "rich"},
        {"weapons": (SWORD,)},
        {"weapons": (replace(SWORD, called_shot="trips"), BOW)},
        {"armour": Armour(5)},
        {"remove": ("helm",)},
        {"effects": (Effect("awe", 1),)},
        {"weapon_skills": (WeaponSkill("axes", 6),)},
        {"abilities": (Ability("luck", "Luck", effects=(Effect("awe", modifier=9),)),)},
    ],
)
def test_numbers_wait_for_consent_and_then_do_what_a_game_master_s_edit_would(table, numbers):
    before, other = sheet(table), Company(hero_as_command(table.game.characters["ada"]))
    table.when(ChangeHero("ada", **numbers), by="ana").one(EditProposed)
    table.when(Settle(accept=True))
    assert (sheet(table), table.waiting("edit")) == (before, [None])
    assert "→" in table.company("es")["pending"][0]["text"]
    table.refuses(RuleOnEdit("ada", True), "forbidden", by="ana")
    table.when(RuleOnEdit("ada", True))
    other.when(ChangeHero("ada", **numbers))
    assert sheet(table) == sheet(other) != before


def test_the_words_of_an_edit_stand_even_if_its_numbers_are_refused(table):
    weapons = (replace(SWORD, name="Nail", damage=7), BOW)
    table.when(ChangeHero("ada", weapons=weapons, skills={"song": 2}), by="ana")
    assert table.company()["pending"][0]["text"] == (
        "Ada's player asks to change the sheet. Skills, Song: – → 2; Nail, Damage: 5 → 7."
    )
    table.when(RuleOnEdit("ada", False))
    assert (sheet(table).weapons[0], sheet(table).skills) == (replace(SWORD, name="Nail"), {})
    table.refuses(RuleOnEdit("ada", True))


def test_consent_keeps_what_changed_while_it_waited(table):
    table.when(ChangeHero("ada", weapons=(replace(SWORD, damage=7), BOW)), by="ana")
    table.given(FellowshipPhase("Home"), Advance("ada", "sword"), Give("ada", "bo", "bow"))
    table.when(RuleOnEdit("ada", True))
    assert sheet(table).weapons == (replace(SWORD, damage=7, rank=3),)


def test_a_proposal_that_no_longer_fits_can_only_be_refused(table):
    table.when(ChangeHero("ada", skills={"song": 6}), by="ana")
    table.when(ChangeHouseRules({"max_rank": 5}))
    assert [each["label"] for each in table.company()["pending"][0]["answers"]] == ["Refuse"]


def test_an_editor_that_was_open_meanwhile_reverts_nothing(table):
    seen = SeenParts(weapons=(SWORD, BOW), traits=("Bold",), helm=ARMED["helm"])
    table.given(FellowshipPhase("Home"), Advance("ada", "sword"), Give("ada", "bo", "helm"))
    table.when(ChangeHero("ada", traits=("Bold", "Wary")))
    edit = {"weapons": (replace(SWORD, name="Nail"), BOW), "traits": ("Tall",), "helm": Helm(4, 5)}
    table.when(ChangeHero("ada", was=seen, **edit), by="ana")
    assert sheet(table).weapons == (replace(SWORD, name="Nail", rank=3), BOW)
    assert (sheet(table).traits, sheet(table).helm) == (("Tall", "Wary"), None)
    assert table.game.pending == []


def test_a_line_that_both_added_is_the_later_one_s(table):
    first, later = (
        Ability("luck", "Luck", effects=(Effect(skill, 1),)) for skill in ("awe", "song")
    )
    table.given(ChangeHero("ada", abilities=(first,)))
    table.when(ChangeHero("ada", abilities=(later,), was=SeenParts(abilities=())))
    assert [effect.skill for effect in sheet(table).abilities[0].effects] == ["song"]


def test_an_edit_empties_fields(table):
    table.given(ChangeHero("ada", notes="Tall.", parry=9))
    table.when(ChangeHero("ada", notes="", traits=(), clear=("culture", "parry", "player")))
    ada = table["ada"]
    assert (ada["sheet"]["culture"], ada["sheet"]["traits"], ada["player"]) == (None, [], None)
    assert (ada["parry"], "notes" in ada["sheet"]) == (3, False)


def test_the_view_s_sheet_sent_back_changes_nothing_and_is_not_stored_again(table):
    table.when(
        ChangeHero("ada", abilities=(Ability("a", "A", cost=1, effects=(Effect("awe", 1),)),))
    )
    edit = {"type": "one_ring.change_hero", "hero": "ada"} | table["ada"]["sheet"]
    assert table.when(edit, by="ana") == [SheetKept("ada")]


def test_a_higher_maximum_leaves_a_whole_hero_whole_and_a_hurt_one_as_hurt(table):
    table.adjust(hope=-1)
    table.when(ChangeHero("ada", endurance=25, hope=12))
    assert (table.endurance(), table.hope()) == (25, 9)


def test_gear_that_is_left_weighs_nothing_and_does_nothing(table):
    for item in ("sword", "Yelmo", "armour", "shield"):
        table.when(Carry("ada", item, leave=True), by="ana")
    assert table["ada"]["fatigue"] == 1
    assert table.preview(Roll("ada", "protection")).success.exact == "1/12"
    table.when(Carry("ada", "armour"), by="ana")
    assert table["ada"]["fatigue"] == 5


def test_a_sheet_stays_small_enough_for_one_command(table):
    table.when(ChangeHero("ada", notes="n" * 30_000))
    table.refuses(ChangeHero("ada", inventory=("i" * 2000,) * 15), "too_large")


def test_a_hero_joins_in_mid_career():
    past = {"current_endurance": 7, "current_hope": 0, "travel_fatigue": 7, "treated": True}
    table = Company(hero(**past, marks={"Movimiento": 2}, conditions=("herida",)))
    ada = table["ada"]
    assert (table.endurance(), ada["marks"]["movement"], ada["treated"]) == (7, 2, True)
    assert ada["conditions"] == ["miserable", "spent", "weary", "wounded"]
    table.refuses(hero("bo", current_hope=11), "invalid")


def test_a_hero_and_an_adversary_are_made_again_as_they_stand(table):
    table.given(ChangeHero("ada", favoured_skills=("sword",)), Give("ada", "bo", "sword"))
    table.given(
        orc(skills={"movement": 2}, favoured_skills=("armour",)), Roll("ada", "awe", dice=(12,))
    )
    table.adjust(endurance=-3, shadow=2, fatigue=1)
    other = Company(
        hero_as_command(table.game.characters["ada"]),
        adversary_as_command("orc", table.game.adversaries["orc"]),
    )
    same = ("endurance", "hope", "fatigue", "shadow", "marks", "advancement", "experience")
    assert [other["ada"][each] for each in same] == [table["ada"][each] for each in same]
    assert other["ada"]["sheet"]["weapon_skills"] == [{"id": "sword", "rank": 2}]
    assert other.game.adversaries == table.game.adversaries


def test_a_second_change_of_numbers_is_added_to_the_one_that_waits(table):
    sharper, lighter = replace(SWORD, damage=9), replace(SWORD, encumbrance=1)
    table.when(ChangeHero("ada", skills={"awe": 2, "song": 1}, weapons=(sharper, BOW)), by="ana")
    table.when(ChangeHero("ada", skills={"awe": 3}, hope=12, weapons=(lighter, BOW)), by="ana")
    table.when(ChangeHero("ada", notes="Tall."), by="ana")
    assert table.waiting("edit") == [None]
    table.given(RuleOnEdit("ada", True))
    now = sheet(table)
    assert (now.skills["awe"], now.skills["song"], now.hope) == (3, 1, 12)
    assert now.weapons == (replace(sharper, encumbrance=1), BOW)
