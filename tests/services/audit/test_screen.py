"""Opening the screen, and what a player's offline audit can do afterwards."""

import json

import pytest

from harness.forgeries import ROLL
from harness.gateway import Seats, refusal
from harness.logs import audited, wound
from harness.sheets import figure

WITHHELD = 4
"""A whisper, a scene that stays closed, and both parts of the session's recap."""


@pytest.fixture
def seats(stack):
    """Secrets before a session, and in it. `secrets` has those of play, by session."""
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    gm = seats.gm
    gm.play("campaign.upgrade", format=2)
    before = [gm.play(**figure("kappa", player=None))]
    gm.play("session.open")
    seats.ben.play("story.post", note="Psst.", secret=True)
    gm.play("scene.open", scene="attic", title="The attic", members=["ben"])
    during = [
        gm.play("scene.open", scene="cellar", title="The cellar", members=["ben"]),
        gm.play(**wound("kappa", 1)),
        gm.play("campaign.undo", reason="too soon"),
        seats.ben.play(scene="cellar", **ROLL),
        seats.ana.play(blind=True, **ROLL),
    ]
    gm.play("campaign.reveal", seq=gm.play(secret=True, **ROLL)["seq"])
    gm.play("session.close")
    seats.secrets = [[reply["seq"] for reply in each] for each in (before, during)]
    return seats


def offline_audit(caller):
    return audited([json.loads(line) for line in caller.get("export").content.splitlines()])


def opened(seats, **wanted):
    return seats.gm.request("POST", "screen", json=wanted).json()


def test_once_the_screen_is_open_a_player_decides_every_entry_but_the_whispers(seats):
    before, during = seats.secrets
    assert offline_audit(seats.ana).decided_again == before[0] - 1
    preview = seats.gm.read("screen", scenes="cellar")
    assert (preview["revealed"], preview["kept"]) == (before + during, 1)

    assert opened(seats, session=1, scenes=["cellar"])["revealed"] == during
    assert opened(seats)["revealed"] == before
    assert opened(seats)["revealed"] == []

    reveals = [each["body"] for each in seats.campaign.entries()[-6:]]
    assert [each["events"] for each in reveals] == [
        [{"type": "campaign.revealed", "seq": seq}] for seq in during + before
    ]
    assert reveals[0]["via"] == {"way": "link", "link": seats.gm.token_id}
    report = offline_audit(seats.ana)
    assert (report.verdict, report.withheld, report.not_decided) == ("sound", WITHHELD, [])
    assert report.decided_again == report.entries - WITHHELD
    assert b"Psst" not in seats.ana.get("export").content


def test_a_limited_scene_comes_out_only_when_it_is_named_and_its_whispers_never(seats):
    seats.ben.play("story.post", note="I want forty coins.", scene="cellar")
    seats.ben.play("story.post", note="Hush.", scene="cellar", secret=True)
    seats.ben.play("dice.roll", formula="1d7+77", scene="cellar")
    seats.gm.play("campaign.undo", reason="a loaded die")
    told = ("The cellar", "forty coins", "1d7+77", "a loaded die")

    assert opened(seats)["scenes"] == [
        {"id": "attic", "title": "The attic", "entries": 1},
        {"id": "cellar", "title": "The cellar", "entries": 5},
    ]
    assert not any(words in seats.viewer.get("export").text for words in ("cellar", *told))

    gists = str(seats.gm.read("screen", scenes="cellar")["gists"])
    opened(seats, scenes=["cellar"])
    for seen in (gists, seats.viewer.get("chronicle").text):
        assert all(words in seen for words in told)
        assert "Hush" not in seen and "attic" not in seen
    assert refusal(seats.gm.get("screen", scenes="celar")) == (404, "not_found")


def test_only_a_game_master_opens_the_screen_or_looks_behind_it(seats):
    for caller in (seats.ana, seats.viewer):
        assert refusal(caller.get("screen")) == (403, "forbidden")
        assert refusal(caller.request("POST", "screen", json={})) == (403, "forbidden")
    assert refusal(seats.ana.request("POST", "screen?as=gm", json={})) == (403, "forbidden")
    assert refusal(seats.gm.request("POST", "screen", json={"session": 2})) == (404, "not_found")
    assert refusal(seats.gm.request("POST", "screen", json={"sesion": 1})) == (400, "invalid")
    assert len(seats.gm.read("screen")["revealed"]) == 4


def test_from_the_command_line_even_once_the_campaign_is_closed(stack, seats):
    seats.gm.play("campaign.close")
    assert "--all" in stack.cli("open-screen", seats.id, status=2).stderr
    refused = stack.cli("open-screen", seats.id, "--all", "--as", "ana", status=1)
    assert "only a game master" in refused.stderr
    preview = stack.cli("open-screen", seats.id, "--session", 1, "--preview", "--language", "es")
    assert preview.stdout.startswith("Entradas secretas que se revelarían: 3.")
    assert "too soon" in preview.stdout and "--scene cellar" in preview.stdout
    done = stack.cli("open-screen", seats.id, "--all", "--scene", "cellar")
    assert done.stdout.startswith("Revealed 6 secret")
    assert offline_audit(seats.ana).withheld == WITHHELD
