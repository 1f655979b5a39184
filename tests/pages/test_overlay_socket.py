"""The pages' WebSocket client, against a gateway whose messages a test can lose."""

import json

import pytest

from harness.waiting import until

CONNECT = """async ([campaign, token]) => {
    const { CampaignSocket } = await import("/pages/shared/socket.js");
    window.seqs = [];
    await new Promise((ready) => {
        const item = (item) => seqs.push(item.seq);
        window.socket = new CampaignSocket(campaign, { token }, { ready, item });
    });
}"""
ROLL = """() => { window.reply = socket.send({ type: "dice.roll", formula: "1d6" }) }"""


class Line:
    """Once `dead`, a connection stays open and loses all that the gateway sends."""

    def __init__(self, route):
        self.route, self.dead, self.lost = route, False, []
        route.connect_to_server().on_message(self._carry)

    def _carry(self, message):
        if self.dead:
            self.lost.append(json.loads(message)["type"])
        else:
            self.route.send(message)


@pytest.mark.parametrize("ending", ["cut", "silence"])
def test_a_roll_whose_reply_is_lost_is_made_once_and_no_item_is_missed(browser, seats, ending):
    page, lines = browser.open(), []
    page.clock.install()
    page.route_web_socket("**/socket", lambda route: lines.append(Line(route)))
    page.goto(f"{seats.ana.http}/overlay")
    page.evaluate(CONNECT, [seats.id, seats.ana.token])
    before = seats.gm.read("company")["seq"]

    line = lines[-1]
    line.dead = True
    page.evaluate(ROLL)
    until(lambda: page.evaluate("true") and "reply" in line.lost, "the reply to be lost")
    seats.gm.play("story.post", note="Meanwhile")
    if ending == "cut":
        line.route.close(code=1012)
    else:
        page.clock.fast_forward(41_000)

    reply = page.evaluate("reply")
    assert (reply["seq"], reply["duplicate"]) == (before + 1, True)
    until(lambda: page.evaluate("seqs.length") >= 2, "the missed items")
    assert page.evaluate("seqs") == [before + 1, before + 2]
