import json

from harness.gateway import Caller, refusal
from harness.processes import environment, rollbook


def test_a_token_is_shown_once_with_its_link(seats, stack):
    wanted = {"member": "ana", "label": "her phone"}
    issued = seats.gm.request("POST", "tokens", json=wanted).json()
    assert issued.pop("url") == f"{stack.http}/#token={issued.pop('token')}"
    assert issued == issued | wanted | {"kind": "member", "issued_by": "gm"}
    assert issued in seats.gm.read("tokens")["tokens"]
    viewer = seats.gm.request("POST", "tokens", json={"kind": "viewer"}).json()
    assert viewer["url"] == f"{stack.http}/overlay#token={viewer['token']}"


def test_a_token_is_neither_stored_nor_logged(seats, stack):
    with seats.ana.socket() as socket:
        socket.command("no.such_command")
        socket.next("reply")
    seats.ana.get("/nowhere")
    [key] = stack.redis.keys(f"*{seats.id}:tokens")
    stored, secret = str(stack.redis.hgetall(key)), seats.ana.token.partition(".")[2]
    assert seats.ana.token_id in stored
    assert secret not in stored + stack.up.output()


def test_a_request_for_a_token_that_makes_no_sense_is_refused(seats):
    for wanted, expected in [
        ({}, (400, "invalid")),
        ({"member": "anna"}, (404, "not_found")),
        ({"kind": "bot", "member": "ana"}, (400, "invalid")),
        ({"kind": "operator"}, (400, "invalid")),
    ]:
        assert refusal(seats.gm.request("POST", "tokens", json=wanted)) == expected
    assert refusal(seats.gm.request("DELETE", "tokens/abc")) == (404, "not_found")


def test_up_prints_the_link_that_opens_the_table(stack):
    assert f"{stack.http}/#token={stack.token}\n" in stack.up.output()


def test_the_command_line_invites_lists_and_revokes(seats, stack):
    issued = json.loads(stack.cli("invite", seats.id, "ben", "--label", "tablet", "--json").stdout)
    assert issued["url"] == f"{stack.http}/#token={issued['token']}"
    ben = Caller(stack.http, issued["token"], seats.id)
    assert ben.read("/v1/me")["member"] == "ben"
    listing = stack.cli("tokens", seats.id).stdout.splitlines()
    assert listing[-1].split() == [
        issued["id"],
        issued["issued_at"][:10],
        "member",
        "ben",
        "tablet",
    ]
    stack.cli("revoke", seats.id, issued["id"])
    assert ben.get("/v1/me").status_code == 401


def test_an_invitation_with_no_connection_file_needs_the_public_url(seats, stack, tmp_path):
    env = environment(ROLLBOOK_REDIS_URL=stack.redis_url, ROLLBOOK_DATA=str(tmp_path))
    assert "--public-url" in rollbook("invite", seats.id, "ana", env=env, status=2).stderr
    env["ROLLBOOK_PUBLIC_URL"] = "https://dice.example.org/"
    said = rollbook("invite", seats.id, "--viewer", env=env).stdout
    assert f"https://dice.example.org/overlay#token={seats.id}." in said
