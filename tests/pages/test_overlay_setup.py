"""The overlay's set-up page."""

from playwright.sync_api import expect

from harness.browser import NETWORK_ERRORS


def set_up(browser, caller, **how):
    return browser.open(f"{caller.http}/overlay/setup#token={caller.token}", **how)


def test_a_streamer_chooses_options_tries_a_roll_and_copies_the_link(browser, seats):
    before = seats.gm.read("company")["seq"]
    page = set_up(browser, seats.viewer, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Journey").uncheck()
    page.get_by_label("Top left").check()
    page.get_by_label("Parchment").check()
    preview = page.frame_locator("iframe")
    expect(preview.locator("[data-theme=parchment] .character h2")).to_have_text("Lifstan")

    page.get_by_role("button", name="Sample roll").click()
    expect(preview.locator(".roll-what")).to_have_text("Sample roll")
    assert seats.gm.read("company")["seq"] == before

    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    options = "widgets=roll,company,combat,ticker,handout&position=top-left&theme=parchment"
    link = f"{seats.viewer.http}/overlay?{options}#token={seats.viewer.token}"
    assert page.evaluate("navigator.clipboard.readText()") == link


def test_a_game_masters_token_is_traded_for_a_viewers(browser, seats):
    page = set_up(browser, seats.gm, locale="es-ES")
    expect(page.get_by_role("status")).to_contain_text("ve todos los secretos")
    expect(page.get_by_label("Enlace para OBS")).to_have_count(0)

    page.get_by_role("button", name="Crear un token").click()
    token = page.get_by_label("Enlace para OBS").input_value().partition("#token=")[2]
    me = seats.gm.request("GET", "/v1/me", {"Authorization": f"Bearer {token}"}).json()
    assert (me["kind"], me["campaign"]) == ("viewer", seats.id)
    assert seats.gm.token not in page.url


def test_the_page_says_what_is_wrong_with_a_token_and_takes_another(browser, seats):
    browser.tolerate(NETWORK_ERRORS)
    seats.gm.revoke(seats.ben)
    page = set_up(browser, seats.ben)
    expect(page.get_by_role("status")).to_contain_text("revoked")

    def paste(text):
        page.get_by_label("Link or token").fill(text)
        page.keyboard.press("Enter")

    paste(seats.ana.token)
    expect(page.get_by_role("status")).to_contain_text("belongs to a member")
    paste(f" {seats.viewer.http}/overlay#token={seats.viewer.token} ")
    assert page.get_by_label("Link for OBS").input_value().endswith(seats.viewer.token)


def test_every_label_has_both_languages(browser, stack):
    keys = """async (language) => {
        const paths = (words) => Object.entries(words).flatMap(([key, each]) =>
            typeof each === "string" ? key : paths(each).map((path) => `${key}.${path}`));
        return paths((await import(`/pages/overlay/wording/${language}.js`)).default);
    }"""
    page = browser.open(f"{stack.http}/overlay")
    assert page.evaluate(keys, "es") == page.evaluate(keys, "en") != []
