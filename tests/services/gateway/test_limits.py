"""A gateway with settings of its own."""

import re
import socket as sockets
from contextlib import ExitStack

import pytest

from harness.gateway import Caller, refusal, start_gateway
from harness.stack import Installation
from harness.waiting import until
from rollbook.gateway.feed import BACKLOG

ROLL = {"type": "dice.roll", "formula": "1d6"}
FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def strict(stack, tmp_path_factory):
    flags = ["--rate-limit", 0.5, "--max-body", 1, "--timeout", 0.5, "--cors-origins", FRIEND]
    with Installation(tmp_path_factory.mktemp("strict"), stack.redis_url) as installation:
        public = ["--public-url", "https://dice.example"]
        yield start_gateway(installation, *flags, *public, operator=stack.token).http


def metric(http, name):
    return float(
        re.search(f"^{re.escape(name)} (.*)", Caller(http, None).get("/metrics").text, re.M)[1]
    )


def test_a_token_past_its_rate_is_told_when_to_come_back(seats, strict):
    ana = seats.ana.via(strict)
    assert [ana.get("/v1/me").status_code for _ in range(5)] == [200] * 5
    refused = next(r for r in (ana.get("/v1/me") for _ in range(100)) if r.status_code != 200)
    assert refusal(refused) == (429, "rate_limited")
    assert 1 <= int(refused.headers["retry-after"]) <= 2
    assert seats.ben.via(strict).get("/v1/me").status_code == 200
    until(lambda: ana.get("/v1/me").status_code == 200, "the bucket to refill")


def test_the_body_limit_is_a_setting(seats, strict):
    response = seats.ana.via(strict).send("story.post", note="x" * 1024)
    assert refusal(response) == (413, "too_large")
    assert "1 KiB" in response.text


def test_a_view_does_not_wait_for_ever(seats, strict):
    assert refusal(seats.ana.via(strict).get("company", after=5)) == (409, "conflict")


def test_invitations_use_the_public_url(seats, strict):
    issued = seats.gm.via(strict).request("POST", "tokens", json={"member": "ana"}).json()
    assert issued["url"].startswith("https://dice.example/#token=")


def test_only_the_sites_named_may_call_from_a_browser(seats, strict):
    def allowed(caller, origin, method):
        asked = {"Access-Control-Request-Method": "POST"}
        asked["Access-Control-Request-Headers"] = "authorization"
        response = caller.request(method, "company", {"Origin": origin} | asked)
        return response.headers.get("access-control-allow-origin")

    for method in ("OPTIONS", "GET"):
        assert allowed(seats.operator.via(strict), FRIEND, method) == FRIEND
        assert allowed(seats.operator.via(strict), "https://stranger.example", method) is None
        assert allowed(seats.operator, FRIEND, method) is None


def test_many_viewers_share_one_read(seats, strict, stack):
    def reading():
        return sum(client["cmd"] == "xread" for client in stack.redis.client_list())

    operator = seats.operator.via(strict)
    with ExitStack() as opened:
        before = reading()
        viewers = [opened.enter_context(operator.socket()) for _ in range(40)]
        seats.ana.play(**ROLL)
        assert {viewer.next("item")["seq"] for viewer in viewers} == {5}
        assert reading() - before < 10  # A pooled connection keeps the name of its last command.
        assert metric(strict, "rollbook_gateway_open_feeds") == 40
    until(lambda: metric(strict, "rollbook_gateway_open_feeds") == 0, "the feeds to close")


def test_a_viewer_who_stops_reading_is_dropped_and_holds_nobody_up(seats, strict):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", int(strict.rpartition(":")[2])))
    stalled, last = seats.viewer.via(strict), 4
    with stalled.connect(sock=narrow, max_queue=1) as slow, seats.sam.via(strict).socket() as quick:
        slow.say(type="hello", token=stalled.token)
        slow.next("ready")
        while not metric(strict, "rollbook_gateway_dropped_feeds_total"):
            assert last < 10 * BACKLOG
            # Long notes fill the connection's buffers, and plain rolls then fill the queue.
            burst = [ROLL | {"note": "x" * 60_000}] * 30 + [ROLL] * 250
            first, last = last + 1, seats.campaign.play_all(*burst)[-1]["seq"]
            assert [item["seq"] for item in quick.items(last)] == list(range(first, last + 1))
        assert slow.close_code() in (1013, None)
    received = [message["item"]["seq"] for message in slow.unread if "item" in message]
    assert received == list(range(5, 5 + len(received)))
    assert received[-1] < last


def test_requests_are_counted_by_route_and_status(seats, strict):
    name = 'rollbook_gateway_requests_total{method="GET",route="/v1/games/{game}",status="404"}'
    seats.ana.via(strict).get("/v1/games/chess")
    assert metric(strict, name) == 1
    assert seats.id not in seats.ana.via(strict).get("/metrics").text
