"""The One Ring at the table: a game master at a desk, and players on their phones."""

import pytest
from playwright.sync_api import expect

from harness import sheets
from harness.gateway import Seats
from harness.web_table import PHONE, seated

AXE = {"id": "axe", "rank": 2, "damage": 5, "edge": 12, "injury": 18, "encumbrance": 3}
AXE |= {"two_handed": {"damage": 7, "injury": 20}}
FURY = {"id": "fury", "name": "Fury", "kind": "virtue", "text": "A red mist.", "cost": 1}
FURY |= {"effects": [{"applies_to": "damage", "modifier": 3}]}
ORC = {"adversary": "orc", "name": "Orc", "attribute_level": 3, "endurance": 30, "hate": 4}
ORC |= {"armour": 1, "weapons": [{"id": "club", "rank": 2, "damage": 4, "edge": 10, "injury": 12}]}


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token)
    gear = {"weapons": [AXE], "shield": {"parry": 2}, "abilities": [FURY]}
    seats.gm.play(**sheets.hero(**gear, experience=9, traits=["Bold"], knockback="never"))
    seats.gm.play(**sheets.hero("bo", "ben"))
    return seats


def lifstan(seats):
    return seats.gm.read("characters/lifstan")


def assert_in_full_view(control):
    """Nothing that holds it cuts it off, and it cuts off none of its own words."""
    control.scroll_into_view_if_needed()
    expect(control).to_be_in_viewport(ratio=0.99)
    assert control.evaluate("each => each.scrollWidth <= each.clientWidth + 1")


def test_a_player_edits_their_sheet_while_the_game_goes_on(browser, seats):
    seats.ana.play(**sheets.roll())
    gm, ana = seated(browser, seats.gm), seated(browser, seats.ana, "edit/lifstan", **PHONE)
    editor = ana.screen
    editor.shows("A change of numbers waits for the game master")
    editor.fill({"Culture": "", "Notes": "Owes the ferryman.\nFears heights."})
    editor.group("Traits").row(0).locator.get_by_role("textbox").press("Enter")
    ana.page.keyboard.type("Wary")
    editor.group("Weapons").row(0).fill({"Name": "Biter", "Encumbrance": 2})

    seats.gm.play("one_ring.fellowship_phase", place="Home")
    seats.ana.play("one_ring.advance", **{"hero": "lifstan", "raise": "axe"})
    ana.page.reload()
    editor.shows("as you left it")
    editor.submit()
    editor.lacks("as you left it")
    ana.screen.shows("Fears heights.")
    sheet = lifstan(seats)["sheet"]
    assert (sheet["culture"], sheet["traits"]) == (None, ["Bold", "Wary"])
    assert sheet["weapons"] == [AXE | {"name": "Biter", "rank": 3}]

    gm.pending.shows("Biter, Encumbrance: 3 → 2.")
    expect(ana.pending.button("Allow")).to_have_count(0)
    gm.pending.press("Allow")
    expect(ana.pending.locator).to_be_hidden()
    assert lifstan(seats)["fatigue"] == 2

    expect(ana.screen.button("Take up gear")).to_be_hidden()
    ana.screen.press("Leave gear")
    ana.confirm({"Item": "Biter"})
    ana.screen.shows("not carried")
    assert lifstan(seats)["fatigue"] == 0


def test_a_fight_with_abilities_two_hands_and_table_dice(browser, seats, watch):
    seats.gm.play("one_ring.define_adversary", **ORC)
    gm, ana = seated(browser, seats.gm, "combat"), seated(browser, seats.ana, "combat", **PHONE)
    overlay = watch(seats.viewer)
    gm.screen.press("Edit Orc")
    power = gm.dialog.group("Abilities").add_row({"Name": "Snake speed", "Cost": 1})
    power.group("Effects").add_row({"Applies to": "Parry", "Modifier": 2})
    gm.confirm()
    seats.gm.play("one_ring.begin_combat", foes=[{"adversary": "orc"}])
    seats.gm.play("one_ring.move_on")

    orc = gm.moves_of("Orc", when="Round 1")
    orc.press("Ability")
    gm.dialog.shows("Parry +2")
    gm.confirm()
    orc.press("Condition")
    gm.confirm({"Text": "Cornered"})
    ana.screen.item("Orc").shows("Cornered")
    ana.screen.item("Orc").lacks("Snake speed")

    assert ana.pending.locator.locator("li").first.inner_text().startswith("It is Lifstan's turn")
    assert_in_full_view(ana.pending.button("Pass"))
    me = ana.moves_of("Lifstan", when="Round 1")
    expect(me.button("Rearward")).to_be_hidden()
    me.press("Task")
    expect(ana.dialog.group("Task").locator.locator("label")).to_have_text(
        ["Rally", "Escape", "Pass"]
    )
    ana.page.keyboard.press("Escape")
    me.press("Ability")
    ana.confirm()
    ana.screen.item("Lifstan").shows("Fury")
    expect(overlay.locator("body")).to_contain_text("Fury")
    me.press("Attack")
    expect(ana.dialog.field("Hands")).to_contain_text("Two hands")  # once its choices have come
    ana.dialog.fill({"Hands": "Two hands · damage 7, injury 20", "Table dice": "12 1 1"})
    ana.confirm()
    gm.chronicle.shows("A piercing blow on Orc, for 10 damage.")

    gm.pending.locator.get_by_role("listitem").filter(has_text="must roll Protection").get_by_role(
        "button", name="Odds and options"
    ).press("Enter")
    gm.confirm({"Table dice": "1 2"})
    gm.chronicle.shows("Orc rolls Protection against 20: 1 + [2] = 3, a failure.")
    ana.screen.shows("The company holds the field")


def test_a_blind_test_of_corruption_and_the_madness_that_it_brings(browser, seats):
    seats.gm.play("one_ring.adjust", hero="lifstan", reason="Despair", shadow=12)
    gm, ana = seated(browser, seats.gm), seated(browser, seats.ana, "sheet/lifstan", **PHONE)
    gm.screen.press("Call for a roll")
    gm.confirm({"Lifstan": True, "Corruption": True, "Blind": True})
    ana.pending.shows("owes a blind roll of Wisdom")
    ana.pending.press("Odds and options")
    ana.confirm({"Table dice": "11 1"})
    gm.chronicle.shows("Eye + [1] = 1, a failure")
    ana.pending.shows("waits for the game master")
    assert (ana.rolls_heard(), lifstan(seats)["shadow"]) == (set(), 12)

    gm.pending.press("Let it take effect")
    ana.screen.shows("Madness")
    expect(ana.screen.button("Orders")).to_be_hidden()
    gm.pending.press("Odds and options")
    gm.confirm({"Flaw": "Spiteful"})
    ana.screen.shows("Spiteful")
    ana.screen.press("Orders")
    expect(ana.dialog.group("Spend Hope").field("Never")).to_be_checked()


def test_forms_start_from_what_is_true_in_spanish_too(browser, seats):
    seats.gm.play(
        "one_ring.adjust", hero="lifstan", reason="x", hope=-2, treasure=12, advancement=20
    )
    seats.ana.play("one_ring.name_focus", hero="lifstan", focus="bo")
    seats.gm.play("one_ring.set_condition", hero="bo", condition="dying")
    gm = seated(browser, seats.gm)
    ana = seated(browser, seats.ana, "sheet/lifstan", **PHONE)
    ana.choose_language("Settings", "Español")
    gm.screen.press("Rest")
    gm.dialog.shows("Bo is dying, and will die in this time")
    ana.screen.press("Tratar")
    expect(ana.dialog.field("Paciente").locator(":checked")).to_have_text("Bo")
    ana.confirm({"Dados de la mesa": "12"})
    gm.dialog.lacks("will die")

    me = ana.go("Comunidad").item("Lifstan")
    me.press("Tomar Esperanza")
    ana.dialog.shows("La reserva tiene 2 de 2. Sin permiso, cada punto trae 1 de Sombra.")
    ana.page.keyboard.press("Escape")
    me.press("Foco")
    ana.confirm()
    assert lifstan(seats)["focus"] == "bo"

    seats.gm.play("one_ring.fellowship_phase", place="Casa")
    me.press("Comprar un nivel")
    assert_in_full_view(ana.dialog.locator.locator("label[data-value=axe]"))
    ana.dialog.shows("Axe 3 · 6 de experiencia")
    ana.page.keyboard.press("Escape")
    me.press("Emprender")
    ana.dialog.fill({"Subir el estatus · cuesta 12 de tesoro": True})
    expect(ana.dialog.field("Tesoro")).to_have_count(0)
    ana.confirm()
    assert lifstan(seats)["standing"] == 1
