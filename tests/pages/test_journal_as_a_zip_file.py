"""A vault goes in and out at the table, on a phone."""

from harness.vaults import unzipped, zipped
from harness.web_table import PHONE, seated

VAULT = {"NPCs/Reeve Osmund.md": "He keeps the toll. %%He fears silver.%%", "<b>rules.pdf": ""}


def test_a_vault_comes_in_with_a_list_of_what_did_not_and_goes_out(browser, seats):
    browser.tolerate(r"status of 400 .*/vault")
    gm = seated(browser, seats.gm, "journal", **PHONE)
    gm.screen.press("Bring in a ZIP file")
    gm.choose_picture(gm.dialog, "Choose the ZIP file", b"# Notes", "notes.zip")
    gm.dialog.shows("no ZIP file")
    gm.choose_picture(gm.dialog, "Choose the ZIP file", zipped(VAULT), "notes.zip")
    gm.dialog.shows("Pages added: 1.")
    gm.dialog.shows("<b>rules.pdf")
    gm.dialog.lacks("no ZIP file")
    gm.page.keyboard.press("Escape")
    gm.screen.shows("Reeve Osmund")

    with gm.page.expect_download() as download:
        gm.screen.press("Download as a ZIP file")
    assert b"fears silver" in unzipped(download.value.path().read_bytes())["NPCs/Reeve Osmund.md"]
