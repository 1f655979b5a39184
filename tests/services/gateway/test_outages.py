"""The gateway restarts, and Redis or the workers go away."""

import signal
from itertools import islice

import pytest

from harness.gateway import OPERATOR_TOKEN, Caller, Seats, refusal, start_gateway
from harness.servers import LocalRedis
from harness.stack import Installation
from harness.waiting import PATIENCE_SECONDS, until

ROLL = {"type": "dice.roll", "formula": "1d6"}


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name)
def test_feeds_resume_across_a_restart_with_no_gap_or_repeat(seats, stack, tmp_path, ending):
    with Installation(tmp_path, stack.redis_url) as installation:
        first = start_gateway(installation)
        sam = seats.sam.via(first.http)
        with sam.socket() as socket, sam.events() as events:
            seats.campaign.play_all(*[ROLL] * 3)
            on_socket, on_http = socket.items(through=7), list(islice(events, 3))
            first.send_signal(ending)
            status = first.wait(PATIENCE_SECONDS)
            if ending == signal.SIGTERM:
                assert (status, socket.close_code(), list(events)) == (0, 1012, [])
                assert '"level": "error"' not in first.output()
        seats.campaign.play_all(*[ROLL] * 3)

        start_gateway(installation, "--port", first.port)
        with (
            sam.socket(after=on_socket[-1]["seq"]) as socket,
            sam.events({"Last-Event-ID": str(on_http[-1]["seq"])}) as events,
        ):
            seats.campaign.play_all(*[ROLL] * 3)
            on_socket += socket.items(through=13)
            on_http += islice(events, 6)
    assert on_socket == on_http
    assert [item["seq"] for item in on_socket] == list(range(5, 14))


def test_with_no_worker_a_command_is_unanswered_and_safe_to_send_again(installation):
    operator = Caller(start_gateway(installation, "--timeout", 600).http, OPERATOR_TOKEN, "late")
    creation = {"type": "campaign.create", "actor": "gm", "name": "Late", "game": "yokai_senso"}
    response = operator.send(**creation)
    assert (*refusal(response), response.json()["status"]) == (504, "timeout", "unanswered")
    assert "same id again is safe" in response.text

    installation.start("worker")
    until(lambda: operator.get("company").status_code == 200, "the waiting command")
    assert operator.play(**creation, id=response.json()["id"])["duplicate"]


def test_while_redis_is_away_requests_say_so_and_feeds_wait(tmp_path):
    with LocalRedis(tmp_path / "redis") as redis, Installation(tmp_path, redis.url) as installation:
        installation.start("worker")
        gateway = start_gateway(installation)
        seats = Seats(installation, gateway.http, OPERATOR_TOKEN, "yokai_senso")
        with seats.viewer.socket() as socket:
            redis.kill()
            for response in (
                seats.ana.send(**ROLL),
                seats.operator.send(**ROLL, actor="ana"),
                seats.ana.get("company"),
                seats.ana.get("feed"),
                seats.ana.get("/readyz"),
            ):
                assert refusal(response) == (503, "unavailable")
                assert "same id again is safe" in response.text
                assert response.headers["retry-after"]
            assert seats.ana.get("/healthz").status_code == 200
            with seats.ana.connect() as newcomer:
                newcomer.say(type="hello", token=seats.ana.token)
                assert newcomer.close_code() == 1013

            redis.start()
            until(lambda: seats.ana.send(**ROLL, id="back").status_code == 200, "service")
            assert socket.next("item")["id"] == "back"
        assert "Traceback" not in gateway.output()


def test_a_port_in_use_is_named(stack):
    port = stack.http.rpartition(":")[2]
    assert f"port {port}" in stack.cli("gateway", "--port", port, status=2).stderr
