import json

from playwright.sync_api import expect

from harness.gateway import Seats
from harness.saves import ONLINE_SHEET, online_sheet
from harness.sheets import figure
from harness.web_table import PHONE, seated


def downloaded(visitor, button):
    with visitor.page.expect_download() as download:
        visitor.screen.press(button)
    return download.value.path()


def test_a_player_pastes_a_hero_sees_it_first_and_takes_it_to_another_table(stack, seats, browser):
    browser.tolerate("status of 400.*/arrivals")
    ben, gm = seated(browser, seats.ben, "saves", **PHONE), seated(browser, seats.gm)
    ben.screen.fill({"Or paste its text": "Náin, a dwarf"})
    ben.screen.shows("This is not a saved sheet")
    ben.screen.fill({"Or paste its text": json.dumps(online_sheet(pony="<b>Bill</b>"))})
    ben.screen.shows("27/31")
    ben.page.reload()
    ben.screen.shows("Not understoodpony: <b>Bill</b>")
    ben.screen.lacks("Save the bestiary")
    gm.company.lacks("Náin")
    ben.screen.press("Bring Náin 🪓 in")
    gm.company.shows("Náin")

    ben.screen.follow("Take along")
    file = downloaded(ben, "Save the sheet")
    others = Seats(stack, stack.http, stack.token)
    host = seated(browser, others.gm, "saves")
    host.screen.field("Saved file").set_input_files(file)
    host.screen.fill({"Played by": "ana"})
    expect(host.screen.locator.locator(".sheet .who")).to_contain_text("ana")
    host.screen.press("Bring Náin 🪓 in")
    host.company.shows("Náin")
    assert others.ana.read("characters/nain")["player"] == "ana"


def test_a_game_master_takes_a_bestiary_along_in_spanish(stack, browser):
    old, new = (
        Seats(stack, stack.http, stack.token, "yokai_senso", language="es") for _ in range(2)
    )
    for name in ("oni", "tengu"):
        old.gm.play(**figure(name, player=None))
    file = downloaded(seated(browser, old.gm, "saves"), "Guardar el bestiario")

    browser.tolerate("status of 422.*/arrivals")
    gm, ana = seated(browser, new.gm, "saves"), seated(browser, new.ana)
    gm.screen.field("Archivo guardado").set_input_files(ONLINE_SHEET)
    gm.screen.shows("y la campaña juega a Yôkai Sensô")
    gm.screen.field("Archivo guardado").set_input_files(file)
    gm.screen.press("Traerlas (2)")
    gm.company.shows("Tengu")
    gm.screen.shows("El bestiario ya está aquí.")
    assert "Tengu" not in str(ana.heard)


def test_a_player_starts_from_a_kept_sheet_and_is_offered_no_hidden_one(stack, browser):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**figure("oni", player=None))
    secret = seats.gm.play("starting_point.keep", character="oni")["seq"]
    seats.gm.play("campaign.reveal", seq=secret)
    seats.gm.play(**figure("monk", player="ben"))
    gm = seated(browser, seats.gm, "saves/monk")
    gm.screen.press("Keep as a starting point")
    gm.confirm({"Name": "<b>Monk</b>"})
    ana = seated(browser, seats.ana, "saves", **PHONE)
    ana.screen.shows("Start from<b>Monk</b>")
    ana.screen.lacks("Oni")
    assert seats.ana.get(f"starting-points/{secret}").status_code == 404
    assert seats.gm.read(f"starting-points/{secret}")["sheets"][0]["name"] == "Oni"

    seats.gm.play("campaign.undo", reason="Only a model")
    ana.screen.press("<b>Monk</b>")
    ana.dialog.fill({"Name": "Jun Itô"})
    ana.dialog.press("Make the sheet")
    gm.company.shows("Jun Itô")
    assert seats.gm.read("characters/jun-ito")["player"] == "ana"
