"""The client has a method for each route, and gives the same answer by either way."""

import inspect
import json
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice, takewhile

import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.gateway import Caller
from harness.pictures import opened, picture
from harness.sheets import figure
from harness.stack import running
from harness.vaults import unzipped, zipped
from rollbook.client import AsyncClient, Client, Refused, Stub, events_of
from rollbook.gateway.routes import ROUTES
from rollbook_projections.table.structs import DiceRolled, SessionOpened

CHECK = {"type": "yokai_senso.check", "character": "kaede", "action": "atletismo"}
ROLL = {"type": "dice.roll", "formula": "1d6", "dice": [4]}
SECRET, POST, KEPT = 9, 10, 13
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)

READINGS = {
    "me": lambda client, c: client.me(),
    "games": lambda client, c: client.games(),
    "game": lambda client, c: client.game("yokai_senso", language="es"),
    "campaigns": lambda client, c: [each for each in client.campaigns() if each.id == c],
    "company": lambda client, c: client.company(c, member="ana"),
    "character": lambda client, c: client.character(c, "kaede", at=6),
    "preview": lambda client, c: client.preview(c, CHECK, actor="ana", public=True),
    "preview_post": lambda client, c: client.preview_post(c, "||*Boo*||"),
    "forms": lambda client, c: client.forms(c, [CHECK, {"type": "session.close"}], member="ana"),
    "follow": lambda client, c: list(islice(client.follow(c, after=7, public=True), 3)),
    "chronicle": lambda client, c: client.chronicle(c, before=POST, limit=2, member="ben"),
    "filtered": lambda client, c: client.chronicle(c, scene="inn", aside=False, language="es"),
    "search": lambda client, c: list(client.search(c, "POSADA")),
    "item": lambda client, c: [client.item(c, SECRET, public=each) for each in (True, False)],
    "quote": lambda client, c: client.quote(c, POST, format="bbcode"),
    "entries": lambda client, c: client.entries(c, after=7, limit=2, public=True),
    "scenes": lambda client, c: client.scenes(c, member="ben"),
    "journal": lambda client, c: client.journal(c, q="posada"),
    "page": lambda client, c: client.page(c, "inn", member="ben"),
    "wordings": lambda client, c: client.wordings(c, "inn"),
    "export_journal": lambda client, c: unzipped(client.export_journal(c)),
    "export": lambda client, c: client.export(c, member="ben"),
    "bundle": lambda client, c: len(client.bundle(c)),
    "replay": lambda client, c: client.replay(c, format="markdown", session=1, language="es"),
    "subtitles": lambda client, c: client.replay(c, format="vtt", start=LONG_AGO),
    "audit": lambda client, c: client.audit(c, public=True).sessions,
    "compare": lambda client, c: client.compare(c, 0, 6),
    "why": lambda client, c: client.why(c, "Health", character="kaede"),
    "session_summary": lambda client, c: client.session_summary(c, 1),
    "projections": lambda client, c: client.projections(c),
    "rows": lambda client, c: list(client.rows(c, "rolls")),
    "rows_csv": lambda client, c: client.rows_csv(c, "scores", public=True),
    "figures": lambda client, c: client.figures(c, character="kaede", language="es"),
    "maps": lambda client, c: client.maps(c, member="gm"),
    "cues": lambda client, c: client.cues(c, language="es"),
    "picture": lambda client, c: client.picture(c, client.item(c, POST).pictures[0], public=True),
    "save_character": lambda client, c: client.save_character(c, "kaede"),
    "save_bestiary": lambda client, c: client.save_bestiary(c),
    "starting_points": lambda client, c: client.starting_points(c, member="ben").starting_points,
    "starting_point": lambda client, c: client.starting_point(c, KEPT, member="ben"),
    "arrivals": lambda client, c: client.arrivals(c, client.save_character(c, "kaede"), id="twin"),
    "notices": lambda client, c: client.notices(c, member="ana"),
    "behind_screen": lambda client, c: client.behind_screen(c, session=1),
}

REFUSALS = {
    "a game": ("not_found", lambda client, c: client.game("chess")),
    "an entry": ("not_found", lambda client, c: client.item(c, 99)),
    "entry 0": ("invalid", lambda client, c: client.item(c, 0)),
    "a secret": ("not_found", lambda client, c: client.quote(c, SECRET, public=True)),
    "a quote": ("invalid", lambda client, c: client.quote(c, POST, format="html")),
    "a limit": ("invalid", lambda client, c: client.chronicle(c, limit=0)),
    "a query": ("invalid", lambda client, c: client.chronicle(c, q="x" * 999)),
    "an export": ("not_found", lambda client, c: client.export("nowhere")),
    "a session": ("not_found", lambda client, c: client.replay(c, session=9)),
    "a format": ("invalid", lambda client, c: client.replay(c, format="pdf")),
    "a start": ("invalid", lambda client, c: client.replay(c, format="vtt", start="at dusk")),
    "a receipt": ("invalid", lambda client, c: client.audit(c, receipt="?")),
    "a score": ("not_found", lambda client, c: client.why(c, "luck")),
    "a table": ("not_found", lambda client, c: next(client.rows(c, "tallies"))),
    "two dots": ("not_found", lambda client, c: client.why(c, "..", character="kaede")),
    "a bestiary": ("forbidden", lambda client, c: client.save_bestiary(c, member="ana")),
    "a starting point": ("not_found", lambda client, c: client.starting_point(c, POST)),
    "a file": ("invalid", lambda client, c: client.arrivals(c, b"[]")),
    "a picture": ("invalid", lambda client, c: client.add_picture(c, b"a drawing")),
    "a vault": ("invalid", lambda client, c: client.import_journal(c, b"a note")),
    "a map": ("not_found", lambda client, c: client.map(c, "nowhere")),
    "a spectator": ("forbidden", lambda client, c: client.forms(c, [CHECK], member="sam")),
    "no forms": ("invalid", lambda client, c: client.forms(c, [])),
    "the screen": ("forbidden", lambda client, c: client.open_screen(c, member="ana")),
    "a bot's seat": ("invalid", lambda client, c: client.issue_token(c, "ana", kind="bot")),
    "a stranger": ("not_found", lambda client, c: client.issue_token(c, "nobody")),
    "a token": ("not_found", lambda client, c: client.revoke_token(c, "none")),
    "its campaign": ("not_found", lambda client, c: client.revoke_token("nowhere", "none")),
    "an occasion": ("invalid", lambda client, c: client.change_notices(c, about=["rain"])),
    "a position": ("invalid", lambda client, c: next(client.changes(after="$"))),
}


def play_a_little(stack, client):
    campaign = stack.campaign("yokai_senso")
    drawing = client.add_picture(campaign.id, picture(), member="ana")
    post = {"type": "story.post", "actor": "ana", "note": "La posada.", "scene": "inn"}
    campaign.play_all(
        figure(),
        figure("oni", None),
        {"type": "session.open"},
        {"type": "scene.open", "scene": "inn", "title": "The inn"},
        ROLL | {"secret": True},
        post | {"pictures": [drawing.id]},
        {"type": "journal.write", "page": "inn", "title": "La posada"},
        {"type": "journal.share", "page": "inn", "everyone": True},
        {"type": "starting_point.keep", "character": "kaede"},
    )
    return campaign.id


@pytest.fixture(scope="module")
def both(stack):
    with Client(stack.http, token=stack.token) as http, Client(stack.redis_url) as redis:
        yield http, redis


@pytest.fixture(scope="module")
def played(stack, both):
    return play_a_little(stack, both[1])


@pytest.mark.parametrize("name", READINGS)
def test_both_ways_give_the_same_answer(name, both, played):
    over_http, over_redis = (READINGS[name](client, played) for client in both)
    assert over_http == over_redis
    assert over_http


@pytest.mark.parametrize("name", REFUSALS)
def test_both_ways_give_the_same_refusal(name, both, played):
    code, ask = REFUSALS[name]
    for client in both:
        with pytest.raises(Refused) as refused:
            ask(client, played)
        assert refused.value.code == code


def test_the_answers_are_those_asked_for(both, played):
    client = both[0]
    page = READINGS["chronicle"](client, played)
    assert ([each.seq for each in page.items], page.seq, page.more) == ([8, SECRET], KEPT, True)
    assert isinstance(page.items[1], Stub)
    assert [each.note for each in client.search(played, "POSADA")] == ["La posada."]
    assert events_of(client.item(played, SECRET), DiceRolled, SessionOpened)[0].total == 4
    assert events_of(page.items[1], DiceRolled) == []
    lines = [json.loads(line) for line in client.export(played, member="ben").splitlines()]
    assert [each["seq"] for each in lines if "body" not in each] == [6, SECRET, 11, 12]
    assert client.audit(played, receipt=lines[-1]["hash"]).verdict == "sound"
    assert opened(READINGS["picture"](client, played)).size == (64, 48)


def test_a_search_goes_through_every_page(client, campaign):
    posts = [{"type": "story.post", "note": f"Rain {n}" if n % 9 else "Sun"} for n in range(130)]
    campaign.play_all(*posts)
    found = [each.note for each in client.search(campaign.id, "rain")]
    assert found == [each["note"] for each in reversed(posts) if each["note"] != "Sun"]


def change_things(stack, client, campaign):
    """Through each route that does more than read."""
    drawn = client.add_map_picture(campaign, picture()).id
    client.send(
        campaign, {"type": "map.set", "map": "vale", "title": "Vale", "picture": drawn}, actor="gm"
    )
    assert client.map(campaign, "vale").picture == drawn
    issued = client.issue_token(campaign, "ana", label="phone")
    with Client(stack.http, token=issued.token) as ana:
        assert (ana.me().member, ana.me().link) == ("ana", issued.id)
        assert [(each.id, each.label) for each in client.tokens(campaign)] == [(issued.id, "phone")]
        assert client.links(campaign) == [issued.id]
        with pytest.raises(Refused, match="only the operator"):
            next(ana.changes())
        client.revoke_token(campaign, issued.id)
        with pytest.raises(Refused, match="revoked"):
            ana.me()

    assert client.scenes(campaign, member="ben").scenes[0].unread > 0
    assert client.mark_read(campaign, POST, scene="inn", member="ben").scenes[0].unread == 0

    client.change_notices(campaign, member="ben", about=["whisper"], language="es")
    client.change_notices(campaign, member="ben", language=None)
    wished = client.notices(campaign, member="ben")
    assert (wished.about, wished.language) == (["whisper"], None)
    with pytest.raises(Refused, match="no such device"):
        client.stop_pushing(campaign, "none", member="ben")

    assert client.open_screen(campaign, session=1).revealed == [SECRET]
    assert client.item(campaign, SECRET, public=True).lines

    reply = client.send(campaign, ROLL, actor="ana", check=True)
    with closing(client.changes(after="0-0")) as changes:
        change = next(
            each for each in changes if (each.campaign, each.seq) == (campaign, reply.seq)
        )
    assert change.log == reply.log


def use_backups(client, campaign):
    """On a server of the test's own, since a backup reads every campaign."""
    name = client.back_up().name
    assert client.backups().files[0].name == name
    assert [(each.id, each.here) for each in client.saved_campaigns(name)] == [(campaign, "same")]
    for [done] in (client.restore(name, [campaign]), client.restore_file(client.backup_file(name))):
        assert done.outcome == "present"
    with pytest.raises(Refused, match="already a campaign"):
        client.import_campaign(client.bundle(campaign))
    with pytest.raises(Refused, match="no such backup"):
        client.backup_file("secrets.json")


def test_either_way_changes_things(stack, client):
    change_things(stack, client, play_a_little(stack, client))


def test_changes_resume_from_a_position(stack, client):
    first = stack.campaign().id
    with closing(client.changes(after="0-0")) as changes:
        position = next(c.position for c in changes if (c.campaign, c.seq) == (first, 4))
    second = stack.campaign().id
    with closing(client.changes(after=position)) as changes:
        told = [c.position for c in takewhile(lambda c: c.campaign != second, changes)]
    milliseconds = [int(each.partition("-")[0]) for each in (position, *told)]
    assert position not in told and milliseconds == sorted(milliseconds)


def test_no_route_is_without_a_method(tmp_path):
    """A gateway of its own counts the routes that the client's methods came to."""
    with running(tmp_path) as stack:
        with Client(stack.http, token=stack.token) as client:
            campaign = play_a_little(stack, client)
            for read in READINGS.values():
                read(client, campaign)
            with pytest.raises(Refused, match="no score"):
                client.why(campaign, "luck")
            change_things(stack, client, campaign)
            assert client.import_journal(campaign, zipped({"Mill.md": ""})).added == ["Mill"]
            use_backups(client, campaign)
        with Client(stack.redis_url) as direct:
            use_backups(direct, campaign)
        metrics = text_string_to_metric_families(Caller(stack.http, None).get("/metrics").text)
    labels = [sample.labels for family in metrics for sample in family.samples]
    reached = {(each["method"], each["route"]) for each in labels if "method" in each}
    assert {(route.method, route.path) for route in ROUTES} - reached == set()


def test_the_blocking_client_has_every_method_of_the_async_one():
    def methods(kind):
        return {name for name, _ in inspect.getmembers(kind) if not name.startswith("_")}

    assert methods(AsyncClient) ^ methods(Client) == {"aclose", "close"}
