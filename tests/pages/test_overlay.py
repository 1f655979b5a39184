"""The overlay, following real campaigns."""

import json
from time import monotonic

from playwright.sync_api import expect

from harness import sheets
from harness.browser import NETWORK_ERRORS
from harness.gateway import OPERATOR_TOKEN, Seats, start_gateway
from harness.waiting import until

ENDURANCE = ".character[data-id=lifstan] .figure[data-id=endurance] b"
STEADY = "hold=0"  # however slow the machine, the roll is still there to look at

# A frame is seen on the wire before the page's scripts have had it.
NOTE_LAST_ITEM = """
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      window.lastItem = JSON.parse(data).item?.seq ?? window.lastItem;
    });
  }
};
"""


def wound(seats, points, **more):
    return seats.gm.play(
        "one_ring.adjust", hero="lifstan", endurance=-points, reason="Fall", **more
    )


def caught_up(page, reply):
    expect(page.locator("html")).to_have_attribute("data-seq", str(reply["seq"]))


def received(page):
    """The items that reach the page's sockets, as a list that grows."""
    items = []

    def note(frame):
        if item := json.loads(frame).get("item"):
            items.append(item)

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    return items


def test_a_weary_heros_roll_is_drawn_die_by_die_and_not_again_after_a_reload(seats, watch):
    page = watch(seats.viewer, f"{STEADY}&language=es")
    seats.gm.play("one_ring.adjust", hero="lifstan", endurance=-20, fatigue=8, reason="Marsh")
    rolled = seats.ana.play(**sheets.roll(skill="lore", tn=14, dice=[12, 6, 2, 4]))
    caught_up(page, rolled)

    faces = "dice => dice.map(({ dataset }) => [dataset.face, dataset.mark, 'void' in dataset])"
    assert page.locator(".roll .die").evaluate_all(faces) == [
        ["12", "rune", False],
        ["6", "six", False],
        ["2", None, True],
        ["4", None, False],
    ]
    expect(page.locator(".roll[data-outcome=great] .roll-target")).to_have_text("contra14")
    expect(page.locator(".character .badge")).to_have_text("Cansado", ignore_case=True)
    expect(page.locator(".gauge[data-id=endurance][data-low]")).to_contain_text("Aguante6")

    page.reload()
    caught_up(page, rolled)
    caught_up(page, seats.gm.play("story.post", note="Amanece"))
    assert page.locator(".roll").count() == 0
    expect(page.locator(".ticker li")).to_contain_text(["Amanece"])


def test_even_a_game_masters_token_shows_a_secret_only_once_it_is_revealed(browser, seats, watch):
    page = browser.open()
    items = received(page)
    watch(seats.gm, STEADY, page)
    secret = seats.gm.play("dice.roll", formula="7d20", secret=True)
    caught_up(page, wound(seats, 3, secret=True))
    expect(page.locator(ENDURANCE)).to_have_text("23")
    assert [set(item) for item in items] == [{"seq", "hash"}] * 2

    seats.gm.play("campaign.reveal", seq=secret["seq"])
    expect(page.locator(".roll-what")).to_have_text("7d20")


def test_a_delay_holds_back_rolls_and_numbers_across_a_reload(browser, seats, watch):
    page = browser.open()
    page.clock.install()
    page.add_init_script(NOTE_LAST_ITEM)
    watch(seats.viewer, f"{STEADY}&delay=600", page)
    wound(seats, 3)
    rolled, rolled_at = seats.ana.play(**sheets.roll()), monotonic()
    page.reload()
    until(lambda: page.evaluate("window.lastItem") == rolled["seq"], "the page to have the roll")

    page.clock.fast_forward(300_000)
    caught_up(page, {"seq": 1})
    assert page.locator(".roll, .character, .ticker li").count() == 0
    page.clock.fast_forward(int(1000 * (300 - (monotonic() - rolled_at))))
    expect(page.locator(".roll-who")).to_have_text("Lifstan")
    expect(page.locator(ENDURANCE)).to_have_text("23")


def test_eight_heroes_with_awkward_names_stay_text_and_stay_on_screen(seats, watch):
    markup = "<img src=x onerror=alert(1)>"
    names = [markup, "W" * 60, *(f"Hero {n}, child of a very long line" for n in range(5))]
    seats.campaign.play_all(*(sheets.hero(f"h{n}", name=name) for n, name in enumerate(names)))
    page = watch(seats.viewer, f"{STEADY}&position=right&scale=2")
    caught_up(page, seats.ana.play(**sheets.roll("h0")))

    expect(page.locator(".character h2")).to_have_text(["Lifstan", *names])
    expect(page.locator(".roll-who")).to_have_text(markup)
    assert page.locator("img").count() == 0
    for part in (".company", ".character:last-child h2", ".roll"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_journey_shows_its_progress_and_gives_way_to_a_combat(seats, watch):
    page = watch(seats.viewer, "widgets=journey,combat")
    route = [{"hexes": 15, "terrain": "easy"}]
    seats.gm.play("one_ring.travel_stage", route=route, season="winter", to="Ford", rolls="players")
    caught_up(page, seats.ana.play(**sheets.roll(dice=[10, 5, 5])))
    expect(page.locator(".journey h2")).to_have_text("Ford")
    stage = seats.viewer.read("company")["journey"]["stage"]
    assert page.locator(".step").count() == stage["tests"] > 1
    assert page.locator(".step.behind").count() == 1

    wolf = {"adversary": "wolf", "name": "Wolf", "attribute_level": 3, "endurance": 9, "hate": 1}
    seats.gm.play("one_ring.define_adversary", **wolf)
    seats.gm.play("one_ring.begin_combat", foes=[{"adversary": "wolf", "count": 2}])
    expect(page.locator(".fighter span")).to_have_text(["Lifstan", "Wolf 1", "Wolf 2"])
    expect(page.locator(".journey")).to_be_hidden()


def test_yokai_senso_shows_its_degrees_and_its_round_even_without_motion(stack, watch):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso", language="es")
    sheet = {"attributes": {"agi": 2, "per": 1}, "actions": {"Sigilo": ["agi", "per"]}}
    seats.gm.play(
        "yokai_senso.create_character", character="kaede", name="Kaede", player="ana", **sheet
    )
    seats.gm.play("yokai_senso.next_round")
    page = watch(seats.viewer, STEADY, reduced_motion="reduce")
    seats.ana.play("yokai_senso.check", character="kaede", action="Sigilo", cd=9, dice=[6])
    expect(page.locator(".roll-verdict")).to_have_text("Éxito Definitivo")
    expect(page.locator(".die")).to_have_css("animation-name", "none")
    expect(page.locator(".combat h2")).to_have_text("Ronda 1")
    expect(page.locator(".fighter")).to_have_text("Kaedeya ha actuado")


def test_a_name_plate_takes_the_custom_css_of_obs_over_its_theme(browser, seats, watch):
    browser.tolerate("inline style")
    seats.gm.play(**sheets.hero("beran"))
    page = watch(seats.viewer, "widgets=company&characters=beran&theme=parchment")
    page.evaluate(
        "css => document.head.appendChild(document.createElement('style')).append(css)",
        ":root { --text: rgb(1, 2, 3) }",
    )
    expect(page.locator(".stage h2")).to_have_text(["Beran"])
    expect(page.locator(".stage h2")).to_have_css("color", "rgb(1, 2, 3)")


def test_a_revoked_token_leaves_the_stream_blank(browser, seats, watch):
    browser.tolerate(NETWORK_ERRORS)
    page = watch(seats.viewer)
    expect(page.locator("body")).to_contain_text("Lifstan")
    for ending in (lambda: seats.gm.revoke(seats.viewer), page.reload):
        ending()
        expect(page.locator("html")).to_have_attribute("data-state", "refused")
        assert page.inner_text("body") == ""


def test_the_overlay_survives_a_gateway_restart(browser, stack, watch):
    browser.tolerate(NETWORK_ERRORS)
    gateway = start_gateway(stack)
    seats = Seats(stack, gateway.http, OPERATOR_TOKEN)
    seats.gm.play(**sheets.hero())
    page = watch(seats.viewer, STEADY)

    gateway.kill()
    expect(page.locator("html")).to_have_attribute("data-state", "away")
    expect(page.locator(ENDURANCE)).to_have_text("26")
    seats.campaign.play("one_ring.adjust", hero="lifstan", endurance=-4, reason="Meanwhile")

    gateway = start_gateway(stack, "--port", gateway.port)
    expect(page.locator(ENDURANCE)).to_have_text("22")
    seats.ana.play("dice.roll", formula="3d8")
    expect(page.locator(".roll-what")).to_have_text("3d8")
    gateway.terminate()
