"""What a game master's fall ends, and how seats outlive it."""

import json

import pytest

from harness.gateway import Caller, refusal
from rollbook.campaigns.commands.sender import Sender
from rollbook.campaigns.members.tokens import claim, stands
from rollbook.client import Client
from rollbook.store import Store
from rollbook_events.via import Via

REMOVAL = {"type": "member.remove", "member": "old"}
DEMOTION = {"type": "member.change", "member": "old", "role": "player"}


@pytest.fixture
def old(seats):
    """A second game master."""
    seats.gm.play("member.add", member="old", role="gm")
    return seats.operator.invite("old")


def works(caller):
    return caller.get("/v1/me").status_code == 200


def is_revoked(caller):
    answers = caller.get("/v1/me"), caller.request("POST", "/seats/key")
    return all(each.status_code == 401 and each.json()["error"].get("revoked") for each in answers)


def as_in_earlier_releases(stack, *callers):
    [key] = stack.redis.keys(f"*{callers[0].campaign}:tokens")
    for each in callers:
        grant = json.loads(stack.redis.hget(key, each.token_id))
        del grant["salt"]
        stack.redis.hset(key, each.token_id, json.dumps(grant))


@pytest.mark.parametrize(
    ("fall", "rise"),
    [(REMOVAL, {"type": "member.add", "returning": True}), (DEMOTION, {"type": "member.change"})],
)
def test_a_fallen_game_master_loses_all_that_they_issued_for_good(seats, old, fall, rise):
    bot, viewer, as_gm = old.invite(kind="bot"), old.invite(kind="viewer"), old.invite("gm")
    issued = [bot, viewer, old.invite("ana"), as_gm, as_gm.invite("gm").invite(kind="bot")]
    with bot.socket() as socket, viewer.events() as events:
        seats.campaign.play_all(fall, rise | {"member": "old", "role": "gm"})
        assert socket.close_code() == 4401
        assert list(events) == []
    assert all(map(is_revoked, issued))
    listed = {each["id"] for each in seats.gm.read("tokens")["tokens"]}
    assert not listed & {each.token_id for each in issued}
    assert works(seats.bot)
    assert works(seats.operator.invite("old").invite(kind="bot"))
    assert all(map(is_revoked, issued)), "also once they are swept away"


def test_a_player_who_has_taken_their_seat_stays_in_until_its_link_is_revoked(seats, old):
    invitation = old.invite("ana")
    phone = invitation.take_seat()
    with Client(invitation.http, token=invitation.token) as program:
        laptop = Caller(invitation.http, program.seat_key(), seats.id)
    assert phone.read("/v1/me") == invitation.read("/v1/me"), "so entries name one link"
    with phone.socket() as socket:
        seats.gm.play(**REMOVAL)
        rolled = laptop.play("dice.roll", formula="1d6")
        assert socket.items(through=rolled["seq"])
    seats.gm.invite("ben")  # which sweeps
    assert is_revoked(invitation)
    assert is_revoked(Caller(seats.gm.http, invitation.token + "0" * 32))
    assert phone.take_seat().token == phone.token
    [record] = [each for each in seats.gm.read("tokens")["tokens"] if each["id"] == phone.token_id]
    assert record["opened"]
    seats.gm.revoke(invitation)
    assert is_revoked(phone)


def test_a_game_master_keeps_no_seat_by_opening_its_link_in_their_own_browser(seats, old):
    invitation = old.invite("ana")
    own = {"Cookie": old.request("POST", "/seats/key").headers["set-cookie"].partition(";")[0]}
    kept = Caller(old.http, invitation.request("POST", "/seats/key", own).json()["key"])
    assert works(kept)
    phone = invitation.take_seat()
    seats.gm.play(**DEMOTION)
    assert is_revoked(kept)
    assert phone.request("POST", "/seats/key").json()["doubtful_openings"] == 0


def test_a_player_learns_that_their_seat_was_opened_elsewhere_and_ends_that(seats, old):
    def doubts(caller):
        return caller.request("POST", "/seats/key").json()["doubtful_openings"]

    invitation, ben = old.invite("ana"), old.invite("ben").take_seat()
    stolen = [invitation.take_seat(), old.invite("ana").take_seat()]
    phone = invitation.take_seat()
    assert refusal(invitation.request("POST", "/seats/renewal")) == (403, "forbidden")
    assert doubts(phone) == 0
    seats.gm.play(**REMOVAL)
    assert (doubts(phone), doubts(ben)) == (2, 0)
    with stolen[0].socket() as socket:
        renewed = Caller(phone.http, phone.request("POST", "/seats/renewal").json()["key"])
        assert socket.close_code() == 4401
    assert all(map(is_revoked, stolen))
    assert (renewed.read("/v1/me")["member"], doubts(renewed), works(ben)) == ("ana", 0, True)


def test_opening_a_link_made_for_another_game_master_keeps_nobody_in_power(seats, old):
    old.play("member.add", member="heir", role="gm")
    invitation = old.invite("heir")
    heir = invitation.take_seat()
    heirs_bot = heir.invite(kind="bot")
    stolen = [each.take_seat() for each in (invitation, old.invite("heir"), old.invite("gm"))]
    stolen.append(stolen[-1].invite("gm").take_seat())
    heir.play(**REMOVAL)
    assert all(map(is_revoked, stolen))
    assert works(heir)
    assert works(heirs_bot)


def test_of_tokens_from_earlier_releases_only_a_reading_players_is_traded_in(seats, stack, old):
    ana, ben, gm, bot = *map(old.invite, ["ana", "ben", "gm"]), old.invite(kind="bot")
    as_in_earlier_releases(stack, ana, ben, gm, bot)
    for reader in (ana, gm):
        assert reader.request("PUT", "reading", json={"seq": 1}).is_success
    seats.gm.play(**REMOVAL)
    seats.gm.invite("sam")  # which sweeps
    assert all(map(is_revoked, (ben, gm, bot)))
    assert not works(ana)
    assert works(ana.take_seat())
    assert is_revoked(ana)


async def test_a_grant_from_a_backup_has_later_keys_and_undoes_no_ending(seats, stack, old):
    invitation, sams = old.invite("ana"), old.invite("sam")
    async with await Store.open(stack.redis_url) as store:
        backed_up = await store.tokens.grants(seats.id)
        phone, sam = invitation.take_seat(), sams.take_seat()
        seats.gm.revoke(seats.ben)
        await store.tokens.end(seats.id, invitation.token_id, "withdrawn")
        stack.redis.delete(store.keys.campaign(seats.id).tokens)
        assert refusal(phone.get("company")) == (401, "unauthorized")
        assert not is_revoked(phone), "it is only unknown"
        for grant in backed_up:
            await store.tokens.keep(seats.id, grant)
        endings = await store.tokens.endings(seats.id)
    assert endings == {seats.ben.token_id: "revoked", invitation.token_id: "withdrawn"}
    assert works(phone)
    assert is_revoked(invitation)
    assert is_revoked(seats.ben)
    assert works(sam)
    seats.gm.play(**REMOVAL)
    seats.gm.invite("ben")  # which sweeps
    assert works(sam)


async def test_what_a_fallen_game_master_left_under_way_comes_to_nothing(seats, stack, old):
    bot, invitation = old.invite(kind="bot"), old.invite("ana")
    invitation.take_seat()
    seats.gm.play(**REMOVAL)
    seats.gm.invite("ben")  # which sweeps
    back = {"type": "member.add", "member": "old", "role": "gm", "returning": True}
    queued = json.dumps(back | {"id": "late", "campaign": seats.id, "actor": "gm"}).encode()
    async with await Store.open(stack.redis_url) as store, Sender(store) as sender:
        reply = await (await sender.submit(queued, Via("bot", bot.token_id)))
        grant = await store.tokens.find(seats.id, invitation.token_id)
        for has_key in (True, False):
            assert await stands(store, seats.id, claim(grant, has_key=has_key)) is has_key
    assert json.loads(reply)["error"]["code"] == "forbidden"


def test_a_cookie_gives_a_key_back_and_opens_nothing(seats):
    taken = seats.ana.request("POST", "/seats/key?secure")
    cookie, *attributes = taken.headers["set-cookie"].split("; ")
    assert set(attributes) == {"Max-Age=34560000", "HttpOnly", "SameSite=Strict", "Secure"}
    nobody, sent = Caller(seats.ana.http, None, seats.id), {"Cookie": f"{cookie}; other=1"}
    assert nobody.request("GET", "/seats/kept", sent).json()["seats"] == [
        {"campaign": seats.id, "member": "ana", "key": taken.json()["key"]}
    ]
    for path in ("commands", "/seats/key", "/qr"):
        assert refusal(nobody.request("POST", path, sent, json={})) == (401, "unauthorized")
    elsewhere = nobody.request("GET", "/seats/kept", sent | {"Host": "127.0.0.1:1"})
    assert elsewhere.json() == {"seats": []}
    assert "set-cookie" not in seats.bot.request("POST", "/seats/key").headers
    assert refusal(nobody.request("DELETE", "/seats/kept?member=a;b")) == (400, "invalid")
