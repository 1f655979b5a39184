from itertools import islice

import pytest

from harness.gateway import OPERATOR_TOKEN, Caller, start_gateway
from harness.receiver import Receiver
from harness.servers import LocalRedis
from harness.stack import Installation
from rollbook.client import Client, Refused, RollbookError, Unanswered

D6 = {"type": "dice.roll", "formula": "1d6", "actor": "ana"}


def forwarded(stack, request):
    response = Caller(stack.http, stack.token).request("POST", request.path, content=request.body)
    return response.status_code, {}, response.content


def test_a_command_plays_once_through_a_rate_limit_outages_and_a_lost_reply(stack):
    campaign = stack.campaign()
    answers = iter(
        [
            lambda request: (429, {"retry-after": 1}, b""),
            lambda request: (503, {}, b"<html>Back soon</html>"),
            lambda request: forwarded(stack, request) and None,
            lambda request: forwarded(stack, request) and (504, {}, b""),
            lambda request: forwarded(stack, request),
        ]
    )
    with (
        Receiver(lambda request: next(answers)(request)) as proxy,
        Client(proxy.url, token=stack.token) as client,
    ):
        reply = client.send(campaign.id, D6)

    assert (reply.seq, reply.duplicate, len(campaign.entries())) == (5, True, 5)
    assert {each.json["id"] for each in proxy.requests} == {reply.id}
    assert proxy.requests[1].at - proxy.requests[0].at >= 1


def test_an_unanswered_command_can_be_sent_again(installation):
    create = {"type": "campaign.create", "name": "Test", "game": "one_ring", "actor": "gm"}
    with (
        Client(installation.redis_url, timeout=0.3) as hasty,
        pytest.raises(Unanswered, match="may or may not") as unanswered,
    ):
        hasty.send("late", create)
    installation.start("worker")

    with Client(installation.redis_url, timeout=None) as patient:
        reply = patient.send("late", unanswered.value.command, check=True)
    assert (reply.id, reply.seq) == (unanswered.value.command["id"], 1)


def test_a_server_that_is_no_gateway_is_named_at_once():
    with Receiver(lambda request: (200, {}, b"<html>")) as other, Client(other.url, token="a") as c:
        for call in (lambda: c.send("a", D6), lambda: c.company("a"), lambda: next(c.follow("a"))):
            with pytest.raises(RollbookError, match="not a Rollbook gateway"):
                call()


def test_a_feed_from_now_resumes_from_where_now_was():
    answers = iter([b":\n\n", b'id: 5\r\ndata: {"seq": 5, "hash": "a"}\r\n\r\n'])
    with (
        Receiver(lambda request: (200, {"rollbook-seq": 4}, next(answers, b""))) as gateway,
        Client(gateway.url, token="a") as client,
    ):
        assert next(client.follow("a")).seq == 5

    assert [each.path.partition("?")[2] for each in gateway.requests[:2]] == ["", "after=4"]


def test_a_feed_resumes_across_a_gateways_death(stack):
    campaign, gateway = stack.campaign(), start_gateway(stack)
    with Client(gateway.http, token=OPERATOR_TOKEN) as client:
        feed = client.follow(campaign.id, after=2)
        before = list(islice(feed, 2))
        gateway.kill()
        gateway.wait()
        campaign.play_all(D6, D6)
        gateway = start_gateway(stack, "--port", gateway.port)
        client.send(campaign.id, D6, check=True)

        assert [item.seq for item in (*before, *islice(feed, 3))] == [3, 4, 5, 6, 7]
    gateway.terminate()


def test_a_feed_and_a_command_outlast_a_redis_restart(tmp_path):
    with LocalRedis(tmp_path / "redis") as redis, Installation(tmp_path, redis.url) as installation:
        installation.start("worker")
        campaign = installation.campaign()
        with Client(redis.url, timeout=None) as client:
            feed = client.follow(campaign.id, after=3)
            assert next(feed).seq == 4
            redis.kill()
            redis.start()

            assert client.send(campaign.id, D6).hash == next(feed).hash
        with (
            Client(redis.url.replace("test-password", "wrong")) as client,
            pytest.raises(Refused, match="Redis refuses"),
        ):
            client.company(campaign.id)
