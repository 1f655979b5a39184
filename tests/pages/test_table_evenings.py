"""An evening of each game from an empty server, played through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from harness.servers import redis_server
from harness.stack import running
from harness.web_table import PHONE, Part, Visitor

pytestmark = pytest.mark.timeout(600)  # Three pages and some hundred steps, on a busy machine.

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def printed_link(tmp_path):
    with redis_server(tmp_path / "redis") as url, running(tmp_path, "--redis", url) as stack:
        yield re.search(r"http\S+#token=\S+", stack.up.output())[0]


def starting(text):
    return re.compile(f"^{text}")


def invite(gm, browser, member, **how):
    """From the members' screen, in any language."""
    Part(gm.screen.locator.locator("form")).fill(member).submit()
    link = gm.dialog.locator.get_by_role("textbox").input_value()
    gm.page.keyboard.press("Escape")
    return Visitor(browser, link, **how)


def open_overlay(gm, browser, button):
    gm.screen.press(button)
    setup = gm.dialog.locator.get_by_role("link").evaluate("link => link.href")
    gm.page.keyboard.press("Escape")
    assert "/overlay/setup#token=" in setup
    address = setup.replace("/setup#", "?widgets=roll,company,ticker&hold=0#")
    overlay = Visitor(browser, address, width=640, height=360, reduced_motion="reduce")
    overlay.page.locator("html[data-state=live][data-seq]").wait_for(state="attached")
    return overlay


def heard(visitor):
    return " ".join(visitor.heard)


def test_an_evening_of_the_one_ring(printed_link, browser):
    gm = Visitor(browser, printed_link)
    gm.fill({"Name of the campaign": "The Marsh Road", "Your name": "Marta"}).submit()
    expect(gm.page).to_have_url(re.compile("/#/the-marsh-road"))
    gm.go("Members")
    ana = invite(gm, browser, {"Name": "Ana"})
    overlay = open_overlay(gm, browser, "Make an overlay")

    fill_in_a_hero(ana)
    for visitor in (gm, ana, overlay):
        visitor.shows(MARKUP)
        assert visitor.page.locator("img").count() == 0

    gm.go("Table").press("Open a session")
    gm.confirm({"Title": "The ford"})
    roll_and_spend_hope(ana, overlay)
    roll_in_secret(gm, ana, overlay)
    answer_a_call(gm, ana)
    travel_and_rest(gm, ana)
    fight(gm, ana)
    meet_the_ferryman(gm, ana)
    grow(gm, ana)

    gm.go("Table").press("Close the session")
    gm.confirm()
    gm.go("History").press("Audit the log")
    gm.screen.shows("The log is sound.")


def fill_in_a_hero(ana):
    ana.screen.follow("Fill in a sheet")
    sheet = ana.screen.fill({"Name": MARKUP, "Endurance": 26, "Hope": 12, "Lore is favoured": True})
    sheet.group("Attributes").fill({"Body": 5, "Heart": 6, "Wits": 3})
    sheet.group("Favoured attributes").fill({"Body": 7, "Heart": 8, "Wits": 4})
    for skill in ("Travel", "Lore", "Courtesy"):
        sheet.group(skill).fill({"2": True})
    sword = {"Name": "Long sword", "Damage": 5, "Edge": 10, "Injury": 16, "Rank": 2}
    sheet.group("Weapons").add_row(sword)
    sheet.fill({"Armour": True}).fill({"Protection": 2}).submit()
    expect(ana.screen.button(starting("Lore"))).to_have_accessible_name("Lore (marked) 2")


def roll_and_spend_hope(ana, overlay):
    ana.screen.press(starting("Travel"))
    ana.dialog.shows("41.9%")
    ana.dialog.fill({"Target number": 12}).shows("against 12")
    ana.confirm({"Table dice": "4 3 3"})
    overlay.shows("Failure")
    ana.pending.press("Spend Hope")
    ana.company.shows("11/12")
    expect(ana.pending.locator).to_be_hidden()


def roll_in_secret(gm, ana, overlay):
    gm.company.follow(MARKUP)
    gm.screen.press(starting("Riddle"))
    gm.confirm({"Secret": True, "Table dice": "1"})
    gm.chronicle.shows("Riddle")
    gm.composer.fill({"Who reads it": "Whisper to Ana", "Tell the story": "You know that lamp."})
    gm.composer.submit()
    expect(gm.composer.field("Tell the story")).to_be_empty()
    gm.composer.fill({"Who reads it": "To everyone", "Tell the story": "Night falls."}).submit()
    overlay.shows("Night falls.")
    ana.chronicle.shows("Night falls.")
    ana.chronicle.shows("You know that lamp.")
    assert "Night falls." in heard(overlay)
    assert "that lamp" not in heard(overlay)
    assert ana.rolls_heard() == overlay.rolls_heard() == gm.rolls_heard() - {"Riddle"}
    assert {"Travel", "Riddle"} <= gm.rolls_heard()

    Part(gm.entries("one_ring.roll").last).press(starting("Reveal"))
    gm.confirm()
    ana.chronicle.shows("Riddle")


def answer_a_call(gm, ana):
    gm.go("Table").press("Call for a roll")
    gm.confirm({"Skill": "Lore", "Target number": 16})
    ana.pending.press("Odds and options")
    ana.dialog.shows("against 16")
    ana.confirm({"Table dice": "10 5 4"})
    expect(gm.pending.locator).to_be_hidden()

    gm.screen.press("Adjust a hero")
    gm.confirm({"Reason": "A fall", "Endurance": -9})
    ana.company.shows("17/26")
    gm.press("Undo")
    gm.confirm({"Reason": "The wrong hero"})
    ana.company.shows("26/26")
    Part(ana.entries("one_ring.adjust")).shows("Taken back")


def travel_and_rest(gm, ana):
    ana.go("Journey").press("Guide")
    expect(ana.screen.button("Guide")).to_have_attribute("aria-pressed", "true")
    planner = gm.go("Journey").fill({"Destination": "Reedmere", "Players": True})
    planner.group("Route").row(0).fill({"Hexes": 4})
    planner.group("Route").add_row({"Hexes": 2, "Terrain": "Hard"})
    planner.shows("Kilometres 128")
    planner.shows("Days 4")
    planner.submit()
    ana.screen.shows("On the way to Reedmere")
    ana.pending.press("Odds and options")
    ana.confirm({"Table dice": "11 1 1"})
    gm.pending.press("Dismiss")
    ana.shows("Day 4")

    gm.go("Table").press("Rest")
    gm.confirm({"Nights": 2})
    ana.shows("Day 6")


def fight(gm, ana):
    gm.go("Combat").press("New adversary")
    wolf = {"Name": "Wolf", "Attribute level": 3, "Endurance": 17, "Hate": 2, "Parry": 4}
    gm.dialog.fill(wolf).group("Weapons").add_row(
        {"Name": "Bite", "Damage": 3, "Edge": 10, "Injury": 14}
    )
    gm.confirm()
    gm.screen.fill({"Volleys": 0, "Adversary": "Wolf"}).submit()
    gm.pending.press("Move on")

    ana.go("Combat")
    me = ana.moves_of(MARKUP, when="Round 1")
    me.press("Forward")
    expect(me.button("Forward")).to_have_attribute("aria-pressed", "true")
    me.press("Attack")
    ana.confirm({"Table dice": "8 4 4"})
    gm.screen.item("Wolf").shows("12/17")
    ana.screen.item("Wolf").lacks("17")

    gm.moves_of("Wolf", when="12/17").press("Attack")
    gm.confirm({"Table dice": "9"})
    ana.pending.press("Stand firm")
    ana.company.shows("23/26")
    gm.screen.press("End the combat")
    gm.confirm()
    ana.screen.shows("No combat is under way.")


def meet_the_ferryman(gm, ana):
    gm.go("Encounter").fill({"Hosts": "The ferryman", "Modifier": 1}).submit()
    ana.go("Encounter").shows("Tolerance 2")
    ana.screen.press("Introduce")
    ana.confirm({"Table dice": "10 5 5"})
    gm.screen.shows("properly introduced")
    ana.screen.press("Roll")
    ana.confirm({"Skill": "Lore", "Table dice": "10 5 5"})
    gm.screen.shows("Successes 1")
    gm.screen.press("End the encounter")
    gm.confirm()


def grow(gm, ana):
    gm.go("Fellowship").press("End the chapter")
    gm.confirm({"Bonus": 5})
    gm.screen.fill({"Place": "Reedmere"}).submit()
    ana.go("Fellowship").press("Undertake")
    ana.confirm({"Meet patron": True, "Text": "The ferryman's aunt"})
    ana.screen.press("Buy a rank")
    ana.confirm({"Long sword 3 · 6 experience": True})
    gm.screen.shows("Experience 0")
    gm.screen.press("Close the fellowship phase")
    gm.confirm()


def test_an_evening_of_yokai_senso_in_spanish_with_a_player_on_a_phone(printed_link, browser):
    gm = Visitor(browser, printed_link, locale="es-ES")
    gm.fill({"Nombre de la campaña": "Edo", "Yôkai Sensô": True, "Tu nombre": "Marta"}).submit()
    gm.go("Miembros")
    ana = invite(gm, browser, {"Nombre": "Ana"}, **PHONE)
    overlay = open_overlay(gm, browser, "Crear un overlay")

    fill_in_two_characters(gm, ana)
    check_safely(ana, overlay)
    check_in_secret(gm, ana, overlay)
    hinder_and_lift(gm, ana)
    count_rounds_and_narrate(gm, ana, overlay)
    pass_an_activity_and_an_event(gm, ana)

    gm.go("Historial").press("Auditar el registro")
    gm.screen.shows("El registro está íntegro.")


def fill_in_two_characters(gm, ana):
    ana.screen.follow("Rellenar una ficha")
    attributes, actions = ana.screen.group("Atributos"), ana.screen.group("Acciones")
    attributes.row(0).fill({"Nombre": "Fuerza", "2": True})
    attributes.row(1).fill({"Nombre": "Percepción", "3": True})
    actions.row(0).fill({"Nombre": "Caza", "Atributo 1": "Fuerza", "Atributo 2": "Percepción"})
    actions.row(1).fill({"Nombre": "Empujón", "Atributo 1": "Fuerza", "Atributo 2": "Fuerza"})
    ana.screen.field("Nombre").first.fill("Kaede")
    ana.screen.submit()
    expect(ana.screen.button(starting("Caza"))).to_contain_text("+5")

    # The second sheet starts with the rows of the first.
    gm.company.follow("Nuevo personaje")
    gm.screen.group("Atributos").row(0).fill({"4": True})
    gm.screen.field("Nombre").first.fill("Oni")
    gm.screen.submit()
    gm.screen.follow("Editar")
    gm.screen.group("Acciones").row(0).press("Quitar de Acciones")
    gm.screen.group("Contadores").add_row({"Nombre": "Ira ciega", "Ahora": 2, "Máximo": 5})
    gm.screen.submit()
    expect(gm.screen.button(starting("Empujón"))).to_contain_text("+8")
    gm.screen.shows("Ira ciega2/5")
    gm.screen.lacks("Caza")


def check_safely(ana, overlay):
    ana.screen.press(starting("Caza"))
    expect(ana.dialog.locator.locator(".ways b")).to_have_text(["75 %", "50 %"])
    ana.confirm({"Tirar con Seguridad": True, "Dados de la mesa": "4"})
    ana.news.shows("Éxito Definitivo")
    overlay.shows("Éxito Definitivo")


def check_in_secret(gm, ana, overlay):
    gm.screen.press(starting("Empujón"))
    gm.confirm({"En secreto": True, "Dados de la mesa": "3"})
    gm.chronicle.shows("Éxito Completo")
    gm.composer.fill({"Cuenta la historia": "Algo cruje."}).submit()
    overlay.shows("Algo cruje.")
    ana.chronicle.shows("Algo cruje.")
    for outsider in (ana, overlay):
        assert outsider.rolls_heard() == {"Caza"}
        assert "Oni" not in heard(outsider)


def hinder_and_lift(gm, ana):
    gm.company.follow("Kaede")
    gm.screen.shows("Kaede")
    gm.screen.press("Poner un Estorbo")
    gm.confirm({"Atributo": "Fuerza", "Causa": "Brazo roto"})
    ana.screen.shows("Brazo roto")
    ana.screen.press(starting("Caza"))
    ana.confirm({"Dados de la mesa": "4"})
    ana.chronicle.shows("Éxito Completo")
    gm.screen.press("Quitar")
    ana.screen.lacks("Brazo roto")


def count_rounds_and_narrate(gm, ana, overlay):
    gm.go("Mesa").press("Contar rondas")
    ana.company.shows("Ronda 1")
    ana.screen.press(starting("Caza"))
    ana.confirm({"Dados de la mesa": "12"})
    ana.screen.shows("Ya ha actuado")
    gm.screen.press("Describir")
    gm.confirm({"Texto": "Pierde una sandalia"})
    ana.screen.shows("Pierde una sandalia")
    gm.screen.press("Terminar las Rondas")

    narrative = gm.screen.locator.get_by_role("switch", name="Modo narrativo")
    narrative.press("Enter")
    expect(narrative).to_be_checked()
    ana.screen.press(starting("Caza"))
    ana.confirm()
    overlay.shows("○")
    narrative.press("Enter")
    expect(narrative).not_to_be_checked()


def pass_an_activity_and_an_event(gm, ana):
    ana.screen.press("Empezar una Actividad")
    ana.confirm({"Acción": "Caza", "Título": "Rastrear", "Días": 2})
    gm.screen.shows("Rastrear")
    gm.screen.press("Imponer un Evento")
    gm.confirm({"Acción": "Empujón", "Título": "La puerta"})
    ana.pending.press("Elegir Parcial")
    expect(gm.pending.locator).to_be_hidden()
    gm.screen.press("Dejar pasar el tiempo")
    gm.confirm({"Días": 2})
    Part(ana.entries("yokai_senso.pass_time")).shows("Rastrear")
