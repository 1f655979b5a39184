"""Every route, with every token that should not open it."""

import pytest

from harness.gateway import Caller, Seats, body_of, path_of, refusal
from harness.pictures import upload
from harness.sheets import figure
from rollbook.gateway.routes import ROUTES

every_route = pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handle.__name__)

FOR_GAME_MASTERS = {
    "issue_token",
    "list_tokens",
    "list_links",
    "revoke_token",
    "save_bestiary",
    "look_behind_screen",
}
ON_WHOLE_BACKUPS = {
    *("make_backup", "download_backup", "list_saved_campaigns"),
    *("restore_backup", "restore_file", "import_campaign"),
}
"""The client's tests open these, on a server that no other test fills."""
FOR_THE_OPERATOR = {"follow_changes", "list_backups", *ON_WHOLE_BACKUPS}
FOR_EVERY_MEMBER = {"keep_place", "show_notices", "change_notices", "stop_pushing"}


@pytest.fixture(scope="module")
def seats(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**figure())
    seats.gm.play(**figure("oni", player=None))
    seats.kept = seats.gm.play("starting_point.keep", character="kaede")["seq"]
    seats.gm.play("session.open")
    seats.picture = upload(seats.gm)
    seats.gm.play("story.post", note="A map.", pictures=[seats.picture])
    seats.gm.play("journal.write", page="inn", title="The inn")
    seats.gm.play("journal.share", page="inn", everyone=True)
    seats.gm.play("map.set", map="land", title="The land")
    seats.gm.play("map.show", map="land")
    return seats


@pytest.fixture(scope="module")
def elsewhere(stack):
    return Seats(stack, stack.http, stack.token, "yokai_senso")


def status_of(route, caller, seats):
    is_picture = "/pictures/" in route.path
    id = seats.picture if is_picture else seats.operator.invite(kind="viewer").token_id
    kept = {"seq": seats.kept} if "/starting-points/" in route.path else {}
    path = path_of(route, seats.id, id=id, **kept)
    with caller.stream(route.method, path, **body_of(route)) as response:
        # There is no score of the company's, and no device. Whoever is told so was let in.
        said = response.read() if response.status_code == 404 else b""
        is_missing = b"no score" in said or b"no such device" in said
        return route.status if is_missing else response.status_code


@every_route
def test_a_game_master_opens_every_route_but_the_operators(route, seats):
    if route.handle.__name__ in FOR_THE_OPERATOR:
        assert status_of(route, seats.gm, seats) == 403
        if route.handle.__name__ not in ON_WHOLE_BACKUPS:
            assert status_of(route, seats.operator, seats) == route.status
    else:
        assert status_of(route, seats.gm, seats) == route.status


@every_route
def test_no_route_opens_without_a_token_in_force(route, seats):
    revoked = seats.gm.invite("gm")
    seats.gm.revoke(revoked)
    mistyped = seats.gm.token[:-1]
    for token in (None, revoked.token, mistyped, seats.id, seats.gm.token_id):
        assert status_of(route, Caller(seats.gm.http, token), seats) == 401


@every_route
def test_another_campaigns_token_opens_none_of_this_ones(route, seats, elsewhere):
    expected = (
        403 if "{campaign}" in route.path or route.handle.__name__ in FOR_THE_OPERATOR else 200
    )
    for caller in (elsewhere.gm, elsewhere.bot, elsewhere.viewer):
        assert status_of(route, caller, seats) == expected


@every_route
def test_a_spectator_and_a_viewer_only_read(route, seats):
    name = route.handle.__name__
    is_reading = route.method == "GET" or name == "preview_post"
    reads = is_reading and name not in FOR_GAME_MASTERS | FOR_THE_OPERATOR
    is_personal = name in FOR_EVERY_MEMBER
    assert status_of(route, seats.viewer, seats) == (200 if reads and not is_personal else 403)
    assert status_of(route, seats.sam, seats) == (route.status if reads or is_personal else 403)


def test_the_socket_turns_away_the_same_tokens(seats, elsewhere):
    revoked = seats.gm.invite("ana")
    seats.gm.revoke(revoked)
    for token, code in [("", 4401), (revoked.token, 4401), (elsewhere.gm.token, 4403)]:
        with seats.gm.connect() as socket:
            socket.say(type="hello", token=token)
            socket.command("dice.roll", formula="1d6")
            assert socket.close_code() == code
            assert [message["type"] for message in socket.unread] == ["error"]
    for caller in (seats.sam, seats.viewer):
        with caller.socket() as socket:
            socket.command("dice.roll", formula="1d6")
            assert socket.next("reply")["error"]["code"] == "forbidden"


def test_a_token_is_not_taken_from_the_query(seats):
    response = Caller(seats.gm.http, None, seats.id).get("company", token=seats.gm.token)
    assert refusal(response) == (401, "unauthorized")
    assert response.headers["www-authenticate"] == "Bearer"


def test_a_token_lists_its_own_campaign_and_the_operator_all(seats, elsewhere):
    [own] = elsewhere.viewer.read("/v1/campaigns")["campaigns"]
    assert own == {
        "id": elsewhere.id,
        "name": "Test",
        "game": "yokai_senso",
        "language": "en",
        "seq": 4,
    }
    every = seats.operator.read("/v1/campaigns")["campaigns"]
    assert own in every
    assert seats.id in [each["id"] for each in every]


def test_each_token_says_what_it_is(seats):
    nobody = {"campaign": seats.id, "member": None, "name": None, "role": None, "link": None}
    assert seats.operator.read("/v1/me") == nobody | {"kind": "operator", "campaign": None}
    assert seats.bot.read("/v1/me") == nobody | {"kind": "bot", "link": seats.bot.token_id}
    ana = {"kind": "member", "member": "ana", "name": "ana", "role": "player"}
    assert seats.ana.read("/v1/me") == nobody | ana | {"link": seats.ana.token_id}


def test_only_a_bot_or_the_operator_reads_as_someone_else(seats):
    for caller in (seats.ana, seats.viewer):
        assert refusal(caller.get("chronicle", **{"as": "gm"})) == (403, "forbidden")
    assert refusal(seats.bot.get("chronicle", **{"as": "nobody"})) == (404, "not_found")


def test_neither_a_player_nor_a_bot_manages_tokens(seats):
    for caller in (seats.ana, seats.bot):
        assert refusal(caller.get("tokens", **{"as": "gm"})) == (403, "forbidden")
        assert caller.request("POST", "tokens?as=gm", json={"member": "gm"}).status_code == 403
        assert caller.request("DELETE", f"tokens/{seats.gm.token_id}").status_code == 403
