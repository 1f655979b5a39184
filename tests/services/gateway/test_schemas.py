"""The gateway against its own descriptions."""

import json
from functools import partial

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from harness.games import GAMES
from harness.gateway import Caller, Seats, names_in, path_of
from harness.sheets import figure
from harness.stack import fresh_id
from harness.waiting import until
from rollbook.gateway.routes import ROUTES

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def api(stack):
    schemathesis.serializer.alias("application/zip", "application/octet-stream")
    api = schemathesis.openapi.from_dict(Caller(stack.http, None).read("/openapi.json"))
    api.config.generation.update(with_security_parameters=False)  # test_access.py tries those
    return api


@pytest.fixture(scope="module")
def played(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play("session.open")
    seats.gm.play(**figure())
    seats.gm.play("yokai_senso.check", character="kaede", action="atletismo", secret=True, note="!")
    seats.gm.play("campaign.reveal", seq=7)
    seats.gm.play(**figure("oni", None))
    return seats


def test_the_openapi_document_is_valid(api):
    api.validate()


# It takes no input, and would save every campaign of the shared server each time.
FUZZED = [route for route in ROUTES if route.handle.__name__ != "make_backup"]


@pytest.mark.parametrize("route", FUZZED, ids=lambda route: route.handle.__name__)
def test_generated_requests_get_no_5xx_and_nothing_outside_the_schema(route, api, played):
    operation = api[route.path][route.method]
    real = names_in(route, played.id, seq=8)

    @seed(6)
    @settings(
        max_examples=30 if route.takes else 12,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(*(operation.as_strategy(generation_mode=each) for each in GenerationMode)))
    def exchange(case):
        # Made-up names would all stop at 404.
        case.path_parameters = {k: real.get(k, v) for k, v in (case.path_parameters or {}).items()}
        query = dict(case.query or {})
        if route.path.endswith("/feed"):
            query["after"], case.headers = 2**53 - 1, {}  # A feed that opened would never end.
        elif route.handle.__name__ in ("read_company", "read_character"):
            query.pop("after", None)  # It waits for entries that do not come.
        query.pop("position", None)  # So does this.
        case.query = query
        if isinstance(case.body, dict) and "type" in case.body:
            case.body = case.body | {"campaign": played.id, "actor": "gm"}
        headers = {"Authorization": f"Bearer {played.operator.token}"}
        response = case.call_and_validate(played.operator.http, headers=headers, checks=CHECKS)
        assert response.status_code != 401

    exchange()


@pytest.mark.parametrize("game", ["freeform", "one_ring", "one_ring_2e", "yokai_senso"])
def test_what_a_played_campaign_gives_fits_the_schema(game, api, stack):
    """Made-up requests seldom succeed, so each route that gives JSON also gets one that does."""
    gm = Caller(stack.http, stack.token, fresh_id())
    for line in GAMES.systems[game].demo.read_text("utf-8").splitlines():
        command = json.loads(line) | {"campaign": gm.campaign}
        api["/v1/campaigns/{campaign}/commands"]["POST"].validate_response(gm.send(**command))
    company = gm.read("company")
    sheet = next(each for each in company["characters"] if each["scores"])
    names = {"game": game, "character": sheet["id"], "score": sheet["scores"][0]["id"]}
    names["seq"] = gm.play("starting_point.keep", actor="gm", character=sheet["id"])["seq"]
    gm.invite(kind="bot")
    gm.play("journal.write", actor="gm", page="inn", title="The inn", note="By [[The inn]].")
    gm.play("map.set", actor="gm", map="land", title="The land")
    gm.play("map.trace", actor="gm", map="land", hexes=[[0, 0], [1, 0]])
    for route in ROUTES:
        is_missing = "/company/scores" in route.path or "/backups/" in route.path
        if route.method == "GET" and route.gives and not is_missing:
            response = gm.get(path_of(route, gm.campaign, **names))
            assert response.status_code == 200
            api[route.path]["GET"].validate_response(response)


def test_what_passes_on_the_streams_fits_the_asyncapi_document(played):
    document = played.viewer.read("/asyncapi.json")

    def check(channel, payloads):
        options = [each["payload"] for each in document["channels"][channel]["messages"].values()]
        validator = Draft7Validator({"oneOf": options, "components": document["components"]})
        for payload in payloads:
            validator.validate(payload)
        assert not validator.is_valid({"type": "nothing"})

    with played.ana.socket(after=0, company=True) as socket:
        socket.command("dice.roll", formula="1d6")
        socket.command("dice.roll", actor="gm")
        socket.next("reply"), socket.next("reply")
        company = socket.next("company")  # A revocation could overtake it.
        socket.command("dice.roll", formula="1d6")
        played.operator.revoke(played.ana)
        socket.close_code()
    assert {"item", "error"} <= {message["type"] for message in socket.unread}
    check("socket", [socket.ready, {"type": "company", "company": company}, *socket.unread])
    entries = played.campaign.entries()
    check("log", entries)
    check("commands", [entry["body"]["command"] for entry in entries[:9]])
    stream = partial(played.campaign.installation.redis.xrevrange, "rollbook:changes", count=5)
    changes = [fields for _, fields in until(stream, "a change")]
    check("changes", [{k.decode(): v.decode() for k, v in each.items()} for each in changes])
    check("replies", [played.campaign.created, played.campaign.send("nothing")])
