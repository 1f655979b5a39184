import json
from concurrent.futures import ThreadPoolExecutor

from harness.gateway import refusal
from harness.sheets import figure

WOUND = {"type": "yokai_senso.adjust", "character": "kaede", "counter": "health", "change": -3}


def health(sheet):
    return next(each["value"] for each in sheet["display"]["scores"] if each["id"] == "health")


def test_a_view_shows_the_last_reply_and_looks_back(seats):
    seats.gm.play(**figure())
    seats.gm.play(**WOUND)
    assert health(seats.ana.read("characters/kaede")) == 7
    assert health(seats.ana.read("characters/kaede", at=5)) == 10
    assert seats.ana.read("company", at=4)["characters"] == []
    assert refusal(seats.ana.get("company", at=7)) == (404, "not_found")
    assert seats.operator.read("company") == seats.campaign.show("company")


def test_a_view_waits_for_the_entry_asked_for(seats):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(seats.ana.read, "company", after=6)
        seats.gm.play(**figure())
        assert not waiting.done()
        seats.gm.play(**WOUND)
        assert waiting.result()["seq"] == 6


def test_the_chronicle_pages_both_ways(seats):
    seats.campaign.play_all(*[{"type": "dice.roll", "formula": "1d6"}] * 3)

    def page(**query):
        found = seats.ana.read("chronicle", **query)
        assert found["seq"] == 7
        return [item["seq"] for item in found["items"]], found["more"]

    assert page() == ([1, 2, 3, 4, 5, 6, 7], False)
    assert page(limit=3) == ([5, 6, 7], True)
    assert page(limit=3, before=5) == ([2, 3, 4], True)
    assert page(limit=3, before=2) == ([1], False)
    assert page(before=1) == page(after=7) == page(after=99) == ([], False)
    assert page(limit=3, after=0) == ([1, 2, 3], True)
    assert page(limit=3, after=4) == ([5, 6, 7], False)
    assert page(after=2, before=5) == ([3, 4], False)


def test_wording_comes_in_the_language_asked_for(seats):
    seats.ana.play("dice.roll", formula="1d6", dice=[4])
    assert seats.ben.read("entries/5")["lines"][0]["text"] == "ana rolls 1d6: [4] = 4."
    [item] = seats.ben.read("chronicle", after=4, language="es")["items"]
    assert item["lines"][0]["text"] == "ana tira 1d6: [4] = 4."
    assert "ana tira 1d6" in seats.ben.get("entries/5", format="bbcode", language="es").text
    assert "ana tira 1d6" in seats.ben.get("replay", language="es").text


def test_the_pages_of_entries_and_the_export_are_the_log(seats, stack):
    seats.ana.play("story.post", note="The ford is in flood.")
    first, rest = seats.gm.read("entries", limit=3), seats.gm.read("entries", after=3)
    assert (first["more"], rest["more"]) == (True, False)
    exported = seats.gm.get("export")
    assert first["entries"] + rest["entries"] == [
        json.loads(each) for each in exported.iter_lines()
    ]
    assert exported.text == stack.cli("export", seats.id).stdout
    assert exported.headers["content-disposition"] == f'attachment; filename="{seats.id}.jsonl"'


def test_a_replay_is_a_download_and_never_a_page_of_the_gateway(seats):
    seats.ana.play("story.post", note="<img src=x onerror=alert(1)>")
    response = seats.ben.get("replay", format="html")
    assert response.headers["content-disposition"].startswith("attachment")
    assert "&lt;img src=x" in response.text
    assert refusal(seats.ben.get("replay", session=1)) == (404, "not_found")


def test_a_replay_is_the_public_story_unless_secrets_are_asked_for(seats):
    seats.ana.play("story.post", note="Between us.", secret=True)

    def tells(caller, **query):
        return "Between us." in caller.get("replay", **query).text

    assert not any(map(tells, (seats.operator, seats.gm, seats.ana)))
    assert tells(seats.gm, secrets=True) and tells(seats.operator, **{"as": "ana"})
    assert not tells(seats.ben, secrets=True)


def test_an_audit_finds_a_receipt(seats):
    receipt = seats.ana.play("dice.roll", formula="1d6")["hash"]
    report = seats.ana.read("audit", receipt=receipt)
    assert (report["verdict"], report["receipts"]) == ("sound", [{"hash": receipt, "seq": 5}])
    assert seats.ana.read("audit", receipt="0" * 64)["verdict"] == "broken"
    assert refusal(seats.ana.get("audit", receipt="five")) == (400, "invalid")


def test_a_score_is_traced_to_its_entries(seats):
    seats.gm.play(**figure())
    seats.gm.play(**WOUND)
    [sheet] = seats.ana.read("changes", **{"from": 5})["sheets"]
    assert (10, 7) in [(each["before"], each["after"]) for each in sheet["changes"]]
    causes = seats.ana.read("characters/kaede/scores/health")["causes"]
    assert [(each["seq"], each["after"]) for each in causes] == [(5, 10), (6, 7)]


def test_a_bad_parameter_is_named(seats):
    for query, message in [
        ({"limit": 5000}, "'limit' must be at most 1000"),
        ({"after": "soon"}, "'after' must be a whole number, not text"),
        ({"public": "yes"}, "'public' must be true or false, not text"),
        ({"language": "fr"}, "no language 'fr'; choose from en, es"),
    ]:
        response = seats.ana.get("chronicle", **query)
        assert (response.status_code, response.json()["error"]["message"]) == (400, message)


def test_the_games_are_listed_and_described(seats):
    games = seats.viewer.read("/v1/games")["games"]
    assert {"id": "yokai_senso", "title": "Yôkai Sensô"} in games
    commands = seats.viewer.read("/v1/games/yokai_senso", language="es")["commands"]
    assert ("dice.roll", "Tirar dados") in [(each["type"], each["title"]) for each in commands]
    assert refusal(seats.viewer.get("/v1/games/chess")) == (404, "not_found")
