"""Notices from a real gateway and relay, to a stand-in for a push service and for Discord."""

import pytest

from harness.gateway import OPERATOR_TOKEN, Caller, start_gateway
from harness.push_service import Phone, as_apple_answers
from harness.receiver import Receiver
from harness.servers import redis_server
from harness.sheets import call_for_roll, hero
from harness.stack import Installation
from harness.waiting import until

ANA_IN_DISCORD = "123456789012345678"
PUBLIC_URL = "--public-url", "https://dice.example.org"


@pytest.fixture(scope="module")
def service():
    with Receiver(
        lambda request: answers.get(request.path) or as_apple_answers(request)
    ) as receiver:
        receiver.answers = answers = {}
        yield receiver


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    folder = tmp_path_factory.mktemp("notices")
    settings = {"ROLLBOOK_PUSH_SERVICES": service.url, "ROLLBOOK_NOTICE_DELAY": "0.1"}
    with redis_server(folder / "redis") as url, Installation(folder, url, **settings) as server:
        server.start("worker")
        server.start("relay")
        server.http = start_gateway(server).http
        yield server


class Group:
    def __init__(self, server, service, **creation):
        self.server, self.service = server, service
        self.campaign = server.campaign(**creation)
        self.operator = Caller(server.http, OPERATOR_TOKEN, self.campaign.id)
        self.seats = {member: self.operator.invite(member) for member in ("gm", "ana", "ben")}
        self.play = self.campaign.play

    def wish(self, member, **wishes):
        response = self.seats[member].request("PUT", "notices", json=wishes)
        assert response.status_code == 200, response.text
        return response.json()

    def phone(self, member, **wishes):
        phone = Phone(self.service, self.seats[member].read("notices")["key"])
        phone.id = self.wish(member, subscription=phone.subscription, **wishes)["id"]
        return phone

    def settle(self):
        """Wait until the relay has dealt with the whole log, for everyone."""
        key = self.campaign.created["log"].replace(":log", ":notices")
        cursor = b'"cursor":%d' % len(self.campaign.entries())
        until(lambda: all(cursor in each for each in self.server.redis.hvals(key)), "the relay")


@pytest.fixture
def group(server, service):
    return Group(server, service)


def test_whoever_owes_a_roll_is_told(group):
    group.campaign.play_all(hero("ada", player="ana"))
    ana, ben = group.phone("ana"), group.phone("ben")
    group.campaign.play_all(call_for_roll())
    [notice] = ana.notices(1)
    assert (notice["title"], notice["body"]) == ("Test", "It is your turn.")
    assert notice["campaign"] == group.campaign.id
    group.settle()
    assert (len(ana.notices()), ben.notices()) == (1, [])


def test_a_player_is_told_each_time_that_the_order_of_turns_comes_to_them(server, service):
    group = Group(server, service, game="freeform")
    group.play("freeform.create_character", "ana", character="mara", name="Mara")
    group.play("freeform.begin_turns")
    group.play("freeform.add_to_turns", name="Rats", initiative="9")
    ana, ben = group.phone("ana"), group.phone("ben")
    for turn in range(1, 5):
        group.play("freeform.next_turn")
        group.settle()
        assert ana.bodies(turn // 2) == ["It is your turn."] * (turn // 2)
    assert ben.notices() == []


def test_a_reminder_comes_while_the_debt_stands(service, installation):
    installation.env |= {"ROLLBOOK_PUSH_SERVICES": service.url}
    installation.start("worker")
    installation.http = start_gateway(installation).http
    group = Group(installation, service)
    group.campaign.play_all(hero("ada", player="ana"))
    ana = group.phone("ana", about=["owed", "scene"], language="es")
    group.campaign.play_all(call_for_roll(), *[{"type": "story.post", "note": "On."}] * 5)
    installation.start("relay", "--notice-delay", 0, "--remind-after", 1, *PUBLIC_URL)
    assert ana.bodies(2) == ["Te toca. La historia ha avanzado.", "La mesa sigue esperándote."]
    assert ana.claims["sub"] == "https://dice.example.org"
    group.play("story.post", aside=True, note="Brb.")
    group.settle()
    assert len(ana.notices()) == 2


def test_a_whisper_and_a_limited_scene_are_news_only_to_those_who_share_them(group):
    ana, ben = group.phone("ana"), group.phone("ben")
    group.play("story.post", secret=True, to=["ana"], note="The innkeeper lies.")
    assert ana.bodies(1) == ["You have a whisper."]
    group.play("scene.open", scene="cellar", title="The traitor's cellar", members=["ana"])
    assert ana.bodies(2)[1] == "The story has moved on."
    group.settle()
    assert ben.notices() == []
    assert not any(word in str(ana.notices()) for word in ("innkeeper", "cellar"))


def test_a_page_is_news_to_nobody_and_reaches_no_webhook_until_it_is_shown(group, server):
    phones = [group.phone(member) for member in ("gm", "ana", "ben")]
    with Receiver() as hook:
        server.cli("webhooks", "add", group.campaign.id, hook.url)
        group.play("journal.write", "ana", page="diary", title="Werewolves", note="Silver.")
        group.play("journal.write", "ana", page="diary", title="Diary", note="Rain.")
        group.play("journal.annotate", page="diary", note="Silver.")
        group.play("journal.share", "ana", page="diary", everyone=True)
        group.settle()
        assert not any(each.notices() for each in phones)
        group.play("story.post", "ana", page="diary")
        until(lambda: "Rain." in str(hook.requests), "the page")
        assert not any(word in str(hook.requests) for word in ("Werewolves", "Silver"))


def test_the_story_is_announced_again_only_once_it_has_been_read(group):
    ana = group.phone("ana")
    for _ in range(2):
        last = group.play("story.post", note="Rain.")["seq"]
        group.settle()
    assert len(ana.notices()) == 1
    group.seats["ana"].request("PUT", "reading", json={"seq": last})
    group.play("story.post", "ana", note="Her own words.")
    group.settle()
    assert len(ana.notices()) == 1
    group.play("story.post", note="Thunder.")
    assert len(ana.notices(2)) == 2


def test_a_mention_pings_one_user_and_no_secret_brings_one(group, server):
    with Receiver(lambda request: (200, {}, {})) as channel:
        assert not group.wish("ana", discord=f"<@{ANA_IN_DISCORD}>")["has_channel"]
        server.cli("webhooks", "add", group.campaign.id, channel.url, "--format", "discord")
        assert group.seats["ana"].read("notices")["has_channel"]
        phone = group.phone("ana")
        group.play("story.post", secret=True, to=["ana"], note="Psst.")
        group.play("scene.open", scene="cellar", title="The cellar", members=["ana"])
        group.settle()
        assert phone.notices() and channel.requests == []

        group.play("story.post", note="Dawn.")
        [mention] = [each.json for each in channel.taken(2) if "<@" in each.json["content"]]
        assert mention == {
            "content": f"<@{ANA_IN_DISCORD}> Something is waiting for you in Test.",
            "allowed_mentions": {"users": [ANA_IN_DISCORD]},
        }


def test_pushes_end_with_the_subscription_the_link_or_the_seat(group, service):
    expired, stopped, kept = (group.phone("gm") for _ in range(3))
    revoked, left = group.phone("ana"), group.phone("ben")
    service.answers[expired.path] = 410, {}, b""
    assert group.seats["gm"].request("DELETE", f"notices/{stopped.id}").status_code == 204
    group.operator.revoke(group.seats["ana"])
    assert group.operator.invite("ana").read("notices")["push"] == []
    group.play("member.remove", member="ben")
    group.play("member.add", member="ben", role="player", returning=True)
    group.play("member.change", member="sam", role="player")
    group.play("story.post", "sam", note="Who is there?")
    kept.notices(1)
    group.settle()
    assert [each.notices() for each in (stopped, revoked, left)] == [[], [], []]
    assert group.seats["gm"].read("notices")["push"] == [kept.id]
    assert group.operator.invite("ben").read("notices")["push"] == []


def test_a_device_whose_service_refuses_is_not_said_to_get_notices(group, service):
    phone, ana = group.phone("ana"), group.seats["ana"]
    service.answers[phone.path] = 403, {}, {"reason": "VapidPkHashMismatch"}
    group.play("story.post", note="Rain.")
    group.settle()
    shown = ana.read("notices")
    assert shown["push"] == [] and "VapidPkHashMismatch" in shown["refused"][phone.id]
    assert len([each for each in service.requests if each.path == phone.path]) == 1

    del service.answers[phone.path]
    group.play("story.post", secret=True, to=["ana"], note="Psst.")
    group.settle()
    assert (ana.read("notices")["push"], ana.read("notices")["refused"]) == ([phone.id], {})


def test_with_no_public_address_the_contact_is_where_the_device_subscribed(group, service):
    phone = Phone(service, group.seats["ana"].read("notices")["key"])
    wishes, host = {"subscription": phone.subscription}, {"host": "table.example.org"}
    group.seats["ana"].request("PUT", "notices", host, json=wishes)
    group.play("story.post", note="Rain.")
    phone.notices(1)
    assert phone.claims["sub"] == "https://table.example.org"


def test_a_member_cannot_choose_the_address_that_is_called(group, service):
    ana, good = group.seats["ana"], Phone(service, "").subscription
    with Receiver() as other:
        for wishes, field in [
            ({"subscription": good | {"endpoint": f"{other.url}/a"}}, "subscription.endpoint"),
            ({"subscription": good | {"keys": {"p256dh": "a", "auth": "é"}}}, "subscription.keys"),
            ({"discord": "@everyone"}, "discord"),
        ]:
            error = ana.request("PUT", "notices", json=wishes).json()["error"]
            assert (error["code"], error["field"]) == ("invalid", field)
    assert ana.read("notices")["push"] == []
    assert group.operator.invite(kind="viewer").get("notices").status_code == 403
