"""What a seat makes of honest play, and of a server that lies to it."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.logs import forge_a_die, rechain
from harness.receipts import Witness, upgraded
from harness.sheets import call_for_roll, hero
from harness.waiting import until
from harness.web_table import Part


@pytest.fixture
def seats(stack):
    return upgraded(stack, stack.http, stack.token)


def meddling(meddle):
    """`meddle(command)` may change a command on its way, or give a reply in the server's place."""

    def stand_between(page_end):
        server = page_end.connect_to_server()

        def forward(text):
            message = json.loads(text)
            if reply := "command" in message and meddle(message["command"]):
                page_end.send(json.dumps({"type": "reply", "reply": reply}))
            else:
                server.send(json.dumps(message))

        page_end.on_message(forward)

    return lambda page: page.route_web_socket(re.compile("/socket$"), stand_between)


def serving(seats, change):
    """The seat reads the log as `change` leaves its entries."""

    def answer(route):
        entries = seats.gm.read("entries", limit=1000)["entries"]
        change(entries)
        after = int(re.search(r"after=(\d+)", route.request.url)[1])
        route.fulfill(json={"entries": entries[after:], "seq": len(entries), "more": False})

    return lambda page: page.route("**/entries?*", answer)


def test_honest_play_raises_nothing(browser, seats):
    seats.bot.play("story.post", actor="ana", note="From before this browser had the seat.")
    ana = Witness(browser, seats.ana)
    ana.composer.fill({"Tell the story": "Onward."}).submit()
    ana.chronicle.shows("Onward.")
    ana.roll("2d6+1 Climb")
    blind = ana.roll("1d20", Blind=True)
    seats.gm.play("dice.roll", formula="d6", secret=True)
    seats.gm.play("campaign.undo", reason="A slip")
    seats.gm.play("dice.rotate")
    ana.roll("1d6")
    ana.has_checked()

    seats.gm.play("campaign.reveal", seq=blind["seq"])
    ana.page.reload()
    ana.has_checked()
    expect(ana.alarm.locator).to_be_empty()


def test_another_device_and_a_bot_are_asked_about_quietly_and_only_once(browser, seats):
    ana = Witness(browser, seats.ana)
    for sender, how in ((seats.ana, "it came by your own link"), (seats.bot, "came from a bot")):
        sender.play("story.post", actor="ana", note=f"I say that {how}.")
        ana.has_checked("asking")
        expect(ana.alarm.locator).to_be_empty()
        ana.receipts().shows(f"I say that {how}.")
        ana.screen.press("That was me")
        sender.play("story.post", actor="ana", note="Once more.")
        sender.play("dice.roll", actor="ana", formula="d6", blind=True)
        ana.has_checked()

    # They stay listed, and the player can think again.
    ana.page.reload()
    ana.screen.locator.get_by_text("came from a bot").press("Enter")
    Part(ana.screen.locator.locator(".quoted", has_text="Once more.")).press("That was not me")
    ana.is_alarmed("Somebody else has acted in your name.")


def test_a_new_link_raises_no_alarm_about_what_came_by_the_old_one(browser, seats):
    seats.ana.play("story.post", note="From the phone that I lost.")
    ana = Witness(browser, seats.gm.invite("ana"))
    seats.ana.play("story.post", note="From my desk, which still has the old link.")
    seats.gm.play("map.set", map="vale", title="The vale")
    seats.gm.play("map.show", map="vale")
    seats.ana.play("map.trace", map="vale", hexes=[[0, 0]])
    ana.has_checked("asking")
    expect(ana.alarm.locator).to_be_empty()
    ana.receipts().shows("Trace a route")
    ana.screen.press("That was me")
    ana.has_checked()


def test_a_refused_roll_is_remembered_and_keeps_its_id_and_a_changed_one_is_announced(
    browser, seats
):
    ids = []

    def meddle(command):
        ids.append(command["id"])
        if len(ids) == 1:
            error = {"code": "against_rules", "message": "not now"}
            return {"id": command["id"], "status": "rejected", "error": error}
        if "formula" in command:
            command["formula"] = command["formula"].removesuffix("+5")
        else:
            command["note"] = "I yield."
        return None

    ana = Witness(browser, seats.ana, meddling(meddle))
    ana.composer.press("Roll dice")
    ana.dialog.fill({"Formula": "1d20"}).submit()
    ana.dialog.shows("Not now")
    ana.page.reload()
    ana.receipts().shows(re.compile("Plays refused or never answered.*Roll dice.*Not now"))
    assert ana.roll("1d20")["body"]["command"]["id"] == ids[0]
    ana.screen.lacks("Not now")

    changed = ana.roll("1d20+5")
    ana.is_alarmed(f"Entry {changed['seq']} does not record your command")
    ana.composer.fill({"Tell the story": "I stand my ground."}).submit()
    ana.is_alarmed(f"Entry {changed['seq'] + 1} does not record your command")


def test_a_forged_die_is_announced_when_its_seed_is_revealed(browser, seats):
    rolled = seats.gm.play("dice.roll", formula="d20")["seq"]

    def forge(entries):
        forge_a_die(entries[rolled - 1])
        rechain(entries)

    ana = Witness(browser, seats.ana, serving(seats, forge))
    ana.has_checked()
    ana.leave()
    seats.gm.play("dice.rotate")
    ana.sit_down()
    ana.is_alarmed(f"The dice of entry {rolled} were forged")


def test_a_secret_is_checked_once_it_is_revealed(browser, seats):
    secret = seats.gm.play("dice.roll", formula="d20", secret=True)["seq"]
    seats.gm.play("dice.rotate")

    def open_another_roll(entries):
        if entries[-1]["body"]["command"]["type"] == "campaign.reveal":
            forge_a_die(entries[secret - 1])
        else:
            del entries[secret - 1]["body"]

    ana = Witness(browser, seats.ana, serving(seats, open_another_roll))
    ana.has_checked()
    seats.gm.play("campaign.reveal", seq=secret)
    ana.is_alarmed(f"What entry {secret} records was changed.")


def test_with_nothing_to_hash_with_it_says_so_and_still_compares_its_receipts(browser, seats):
    ana = Witness(
        browser, seats.ana, lambda page: page.add_init_script("delete Crypto.prototype.subtle")
    )
    last = ana.roll("1d6")["seq"]
    ana.has_checked("compared")
    ana.receipts().shows("this page cannot check the chain or the dice")
    expect(ana.screen.locator.get_by_role("link", name="Save verify.html")).to_be_visible()
    ana.choose_language("Settings", "Español")

    ana.leave()
    serving(seats, list.pop)(ana.page)
    ana.sit_down()
    ana.is_alarmed(f"lo vio llegar a la entrada {last}, y después lo encontró terminado en la")


def test_an_answer_that_the_server_plays_for_an_absent_player_is_not_asked_about(browser, seats):
    seats.gm.play(**hero())
    ana = Witness(browser, seats.ana)
    seats.gm.play("member.away", member="ana", away=True)
    seats.gm.play(**call_for_roll(heroes=["lifstan"]))
    until(lambda: ana.last_entry()["body"]["command"].get("automatic"), "the server to answer")
    ana.has_checked()
