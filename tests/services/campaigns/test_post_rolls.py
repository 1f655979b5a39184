"""A post that rolls, on every surface that a gateway serves."""

import pytest

from harness.gateway import Seats

NOTE = "I leap [[1d20+5 boldly]] over the gap."
ROLLED = "1d20+5: [12] = 17"


@pytest.fixture
def seats(stack):
    return Seats(stack, stack.http, stack.token)


def post(caller, **fields):
    return caller.play("story.post", note=NOTE, markdown=True, dice=[12], **fields)["seq"]


def totals(caller):
    return [row["total"] for row in caller.read("projections/rolls")["rows"]]


def test_a_roll_outlasts_amendment_and_erasure_and_goes_with_an_undo(seats):
    seq = post(seats.ana, id="once", speaker="Hild")
    assert post(seats.ana, id="once", speaker="Hild") == seq
    item = seats.ben.read(f"entries/{seq}")
    assert (item["type"], item["speaker"], item["note"]) == ("story.post", "Hild", NOTE)
    assert item["rich"][0]["children"][1] == {"kind": "code", "text": "1d20+5 boldly = 17"}
    assert "1d20+5 boldly = 17" in seats.ben.get("replay", format="html").text

    amended = seats.ana.play("story.amend", seq=seq, note="I stroll [[1d20+9]].")
    assert [event["type"] for event in amended["events"]] == ["story.amended"]
    assert ROLLED in seats.ben.read(f"entries/{seq}")["lines"][0]["text"]

    seats.ana.play("campaign.erase_text", seq=seq)
    for path in ("chronicle", "export", "replay"):
        text = seats.operator.get(path).text
        assert "1d20+5" in text
        assert not any(word in text for word in ("boldly", "stroll", "Hild"))
    assert totals(seats.ben) == [17]

    seats.gm.play("campaign.undo", reason="not her turn")
    assert totals(seats.ben) == []
    assert seats.gm.read("audit")["verdict"] == "sound"


def test_a_roll_is_as_secret_as_its_post(seats, stack):
    seats.gm.play("scene.open", scene="cellar", title="Under the Floor", members=["ana"])
    below, whisper = post(seats.ana, scene="cellar"), post(seats.gm, secret=True, to=["ana"])
    assert (totals(seats.ana), totals(seats.ben)) == ([17, 17], [])
    assert seats.ana.read("scenes")["whispers"] == 1

    stack.cli("open-screen", seats.id, "--all", "--scene", "cellar")
    assert seats.ben.read(f"entries/{below}")["note"] == NOTE
    assert "note" not in seats.ben.read(f"entries/{whisper}")

    seats.gm.play("campaign.reveal", seq=whisper)
    assert totals(seats.ben) == [17, 17]
