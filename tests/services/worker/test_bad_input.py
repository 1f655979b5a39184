import json
from pathlib import Path

import harness
from harness.stack import fresh_id
from harness.waiting import until


def dead_letters(installation):
    lines = installation.cli("dead-letters", "--json").stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_each_bad_message_is_refused_alone(stack):
    campaign, stream = stack.campaign(), fresh_id("bot")

    def command(id, **fields):
        roll = campaign.command("dice.roll", id=id, reply_to=stream, formula="d6")
        return json.dumps(roll | fields).encode()

    stack.publish(
        command("first"),
        command("cut short")[:-9],
        command("latin", note="@").replace(b"@", b"\xe9"),
        command("huge", note="x" * 2_000_000),
        command("deep", note="@").replace(b'"@"', b"[" * 20_000 + b"]" * 20_000),
        command("field", formla="d6"),
        command("last"),
    )
    replies = stack.replies(stream, 7)
    assert {reply["id"]: reply.get("seq") or reply["error"]["code"] for reply in replies} == {
        "first": 5,
        "cut short": "invalid",
        "latin": "invalid",
        "huge": "too_large",
        "deep": "too_large",
        "field": "invalid",
        "last": 6,
    }


def test_a_command_in_the_wrong_field_is_told_so(stack):
    stream = fresh_id("bot")
    stack.redis.xadd("rollbook:commands", {"data": json.dumps({"id": "a", "reply_to": stream})})
    assert "needs the field 'command'" in stack.replies(stream, 1)[0]["error"]["message"]


def test_what_cannot_be_answered_becomes_a_dead_letter(stack):
    campaign, mark, taken = stack.campaign(), fresh_id("mark"), fresh_id("taken")
    stack.redis.set(f"rollbook:replies:{taken}", "not a stream")
    stack.publish(
        b"\xff" + mark.encode(),
        campaign.command("dice.roll", "sam", id=mark, formula="d6"),
        campaign.command("dice.roll", id=f"{mark}-2", formula="d6", reply_to=taken),
    )

    def reasons():
        found = [each["reason"] for each in dead_letters(stack) if mark in each["command"]]
        return len(found) == 3 and sorted(found)

    forbidden, unreadable, undelivered = until(reasons, "three dead letters")
    assert forbidden == "forbidden: a spectator only reads"
    assert unreadable.startswith("invalid: the command is not")
    assert "is not a stream" in undelivered
    assert campaign.play("dice.roll", formula="d6")["seq"] == 6


def test_dead_letters_are_capped(installation):
    installation.start("worker")
    installation.publish(*(b"junk %d" % n for n in range(1100)), {"reply_to": "last"})
    installation.replies("last", 1)
    letters = dead_letters(installation)
    assert (len(letters), letters[-1]["command"]) == (1000, "junk 1099")


def test_a_command_that_hits_a_bug_harms_no_other(installation, tmp_path):
    package = tmp_path / "tally-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: tally\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[rollbook.games]\ntally = harness.tally:TALLY\n")
    installation.start("worker", PYTHONPATH=f"{tmp_path}:{Path(harness.__file__).parents[1]}")

    campaign = installation.campaign("tally")
    throw = campaign.command("tally.throw", character="pip")
    join = campaign.command("tally.join", character="pip")
    replies = installation.send_all([join, throw | {"then_refuse": True}, throw])
    assert [reply.get("seq") or reply["error"]["code"] for reply in replies] == [5, "internal", 6]
    assert "then_refuse" in dead_letters(installation)[0]["command"]
