import json

import pytest

from harness.gateway import Caller, refusal
from harness.sheets import figure
from harness.stack import fresh_id

ROLL = {"type": "dice.roll", "formula": "1d6"}


def test_a_members_token_fills_in_the_campaign_the_actor_and_an_id(seats):
    reply = seats.ana.play(**ROLL, dice=[4])
    assert (reply["campaign"], reply["seq"], reply["events"][0]["total"]) == (seats.id, 5, 4)
    logged = seats.campaign.entries()[-1]["body"]["command"]
    assert (logged["id"], logged["actor"]) == (reply["id"], "ana")


def test_the_same_id_gets_the_first_reply(seats):
    first = seats.ana.play(**ROLL, id="once")
    assert seats.ana.play(**ROLL, id="once") == first | {"duplicate": True}


def test_the_operator_creates_a_campaign_at_its_address(stack):
    operator = Caller(stack.http, stack.token, fresh_id())
    assert refusal(operator.get("company")) == (404, "not_found")
    creation = {"name": "Nuevo", "game": "yokai_senso"}
    assert "'actor' is missing" in operator.send("campaign.create", **creation).text
    assert operator.play("campaign.create", actor="eva", **creation)["log"]
    assert operator.read("company")["members"]["eva"]["role"] == "gm"


def test_each_rejection_has_its_status(seats):
    seats.ana.play(**ROLL, id="taken")
    for caller, command, expected in [
        (seats.ana, {"type": "dice.rol"}, (400, "invalid")),
        (seats.ana, {"type": "session.open"}, (403, "forbidden")),
        (seats.gm, {"type": "member.remove", "member": "eva"}, (404, "not_found")),
        (seats.gm, {"type": "member.add", "member": "ana", "role": "gm"}, (409, "already_exists")),
        (seats.ana, ROLL | {"expect": 1}, (409, "conflict")),
        (seats.ben, ROLL | {"id": "taken"}, (409, "id_reused")),
        (seats.ana, ROLL | {"note": "x" * 70_000}, (413, "too_large")),
        (seats.gm, {"type": "session.close"}, (422, "against_rules")),
        (seats.ana, ROLL | {"dice": [1, 2]}, (422, "wrong_dice")),
    ]:
        response = caller.send(**command)
        assert refusal(response) == expected
        assert response.json()["status"] == "rejected"
    assert len(seats.campaign.entries()) == 5


def test_a_member_acts_in_no_other_name_and_no_other_campaign(seats):
    assert refusal(seats.ana.send("session.open", actor="gm")) == (403, "forbidden")
    assert refusal(seats.ana.send(**ROLL, campaign="another")) == (403, "forbidden")
    twice = b'{"type": "session.open", "actor": "gm", "actor": "ana"}'
    assert refusal(seats.ana.request("POST", "commands", content=twice)) == (403, "forbidden")
    assert seats.ana.play(**ROLL, actor="ana", campaign=seats.id)["seq"] == 5


def test_a_bot_acts_for_any_member_within_that_members_rights(seats):
    assert seats.bot.play(**ROLL, actor="ben")["events"][0]["member"] == "ben"
    assert refusal(seats.bot.send(**ROLL)) == (400, "invalid")
    assert refusal(seats.bot.send(**ROLL, actor="stranger")) == (403, "forbidden")
    assert refusal(seats.bot.send("session.open", actor="ben")) == (403, "forbidden")


def test_a_reply_goes_to_no_stream_and_names_no_key(seats, stack):
    stream = fresh_id()
    seats.ana.play(**ROLL, reply_to=stream)
    assert not stack.redis.exists(f"rollbook:replies:{stream}")
    again = seats.gm.play(**seats.campaign.entries()[0]["body"]["command"])
    assert again["duplicate"]
    assert "log" not in again


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_body_is_read_as_an_editor_saved_it(seats, encoding):
    body = json.dumps({"type": "story.post", "note": "Niño ô"}, ensure_ascii=False) + "\r\n"
    assert seats.ana.request("POST", "commands", content=body.encode(encoding)).status_code == 200
    assert seats.ben.read("entries/5")["note"] == "Niño ô"


def test_a_body_that_is_no_command_is_told_why(seats):
    for body, cause in [
        (b"", "not JSON"),
        (b'{"type": ', "not JSON"),
        (b"[]", "must be a JSON object"),
        ('{"note": "ñ"}'.encode("latin-1"), "not UTF-8"),
        (b'{"a":' * 5000, "16 deep"),
        (b'{"type": "story.post", "id": 7}', "'id' must be text"),
        (iter([b" " * 40_000] * 2), "64 KiB"),
    ]:
        response = seats.ana.request("POST", "commands", content=body)
        assert response.status_code in (400, 413)
        assert cause in response.json()["error"]["message"]


def test_a_preview_gives_the_odds_and_plays_nothing(seats):
    seats.gm.play(**figure())
    check = {"type": "yokai_senso.check", "character": "kaede", "action": "atletismo"}
    english, spanish = (
        seats.ana.request("POST", f"previews?language={each}", json=check).json()
        for each in ("en", "es")
    )
    assert 0 < english["success"]["percent"] == spanish["success"]["percent"] < 100
    assert english["text"] != spanish["text"]
    assert refusal(seats.ben.request("POST", "previews", json=check)) == (403, "forbidden")
    post = {"type": "story.post", "note": "Rain."}
    assert refusal(seats.ana.request("POST", "previews", json=post)) == (400, "invalid")
    assert len(seats.campaign.entries()) == 5
