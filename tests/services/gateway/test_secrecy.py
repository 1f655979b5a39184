"""Secret and blind rolls, a whisper and a hidden sheet, looked for in all that a route gives."""

import pytest

from harness.gateway import Seats, path_of, refusal
from harness.sheets import figure
from rollbook.gateway.routes import ROUTES

FORMULA, WHISPER, REASON = "3d17kh2", "the innkeeper lies", "a slip of the pen"
HIDDEN_ID, HIDDEN_NAME = "nurarihyon", "Lord Of Spirits"
BLIND = "5d23kh4"
SECRETS = {BLIND, FORMULA, WHISPER, REASON, HIDDEN_NAME, HIDDEN_ID}


@pytest.fixture(scope="module")
def plotted(stack):
    seats = Seats(stack, stack.http, stack.token, "yokai_senso")
    seats.gm.play(**figure())
    seats.gm.play(**figure(HIDDEN_ID, None, name=HIDDEN_NAME))
    seats.gm.play("yokai_senso.adjust", character=HIDDEN_ID, counter="health", change=-1)
    seats.gm.play("story.post", note=WHISPER, secret=True, to=["ben"])
    seats.gm.play("dice.roll", id="secret-roll", formula=FORMULA, secret=True)
    seats.gm.play("campaign.undo", reason=REASON)
    seats.blind = seats.ana.play("dice.roll", id="blind", formula=BLIND, blind=True)
    seats.last = seats.ana.play("dice.roll", formula="1d6")["seq"]
    return seats


def secrets_told(seats, caller, **eyes):
    """The secrets in any answer to `caller`, but for an id that the request itself gave."""
    paths = {path_of(r, seats.id) for r in ROUTES if r.method == "GET" and "/feed" not in r.path}
    paths |= {f"replay?format={each}&secrets=true" for each in ("markdown", "bbcode", "html")}
    paths |= {f"characters/{HIDDEN_ID[:-1]}", f"characters/{HIDDEN_ID[:-1]}/scores/health"}
    for seq in range(5, seats.last + 1):
        paths |= {f"entries/{seq}", f"entries/{seq}?format=markdown", f"company?at={seq}"}
        paths |= {f"changes?from={seq - 1}&to={seq}"}
    named = [f"characters/{HIDDEN_ID}{rest}" for rest in ("", "?at=6", "/scores/health")]
    query = "&".join(f"{name}={value}" for name, value in eyes.items())

    def answer(path):
        response = caller.request("GET", path + ("&" if "?" in path else "?") + query)
        assert response.status_code in (200, 403, 404)
        return response.text

    told = [answer(path) for path in paths] + [answer(p).replace(HIDDEN_ID, "") for p in named]
    with caller.socket(after=0, company=True, **eyes) as socket:
        told += [str(socket.items(through=seats.last)), str(socket.next("company"))]
    with caller.events(after=0, **eyes) as events:
        told += [str(next(events)) for _ in range(seats.last)]
    return {secret for secret in SECRETS for text in told if secret in text}


@pytest.mark.parametrize(
    ("who", "eyes", "expected"),
    [
        ("gm", {}, SECRETS),
        ("operator", {}, SECRETS),
        ("bot", {"as": "gm"}, SECRETS),
        ("ben", {}, {WHISPER}),
        ("bot", {"as": "ben"}, {WHISPER}),
        ("ana", {}, set()),
        ("sam", {}, set()),
        ("bot", {}, set()),
        ("viewer", {}, set()),
        ("gm", {"public": True}, set()),
        ("operator", {"public": True}, set()),
        ("operator", {"as": "ana"}, set()),
    ],
)
def test_each_reader_is_told_just_the_secrets_that_are_theirs(plotted, who, eyes, expected):
    assert secrets_told(plotted, getattr(plotted, who), **eyes) == expected


def test_a_secret_entry_keeps_its_place_and_its_hash(plotted):
    stored = plotted.campaign.entries()[7]
    assert plotted.ana.read("entries/8") == {"seq": 8, "hash": stored["hash"]}
    stored.pop("body")
    assert plotted.ana.read("entries", after=7, limit=1)["entries"] == [stored]


def test_a_hidden_sheet_is_as_missing_as_one_that_never_was(plotted):
    hidden, absent = (plotted.ana.get(f"characters/{each}") for each in (HIDDEN_ID, "nobody"))
    assert hidden.text.replace(HIDDEN_ID, "nobody") == absent.text


def test_a_blind_roll_comes_back_without_events_however_it_is_sent_again(plotted):
    again = {"type": "dice.roll", "id": "blind", "formula": BLIND, "blind": True}
    with plotted.ana.socket() as socket:
        socket.command(**again)
        replies = [plotted.blind, plotted.ana.play(**again), socket.next("reply")]
    assert [(each["seq"], each["events"]) for each in replies] == [(plotted.blind["seq"], [])] * 3


def test_another_members_id_brings_back_no_reply(plotted):
    response = plotted.ana.send("dice.roll", id="secret-roll", formula=FORMULA, secret=True)
    assert refusal(response) == (409, "id_reused")
    assert "events" not in response.json()


def test_a_preview_on_a_shared_screen_keeps_a_hidden_opponents_number(plotted):
    check = {"type": "yokai_senso.check", "character": "kaede", "action": "atletismo"}
    check["opponent"] = HIDDEN_ID
    assert plotted.gm.request("POST", "previews", json=check).json()["success"]
    assert not plotted.gm.request("POST", "previews?public=true", json=check).json()["success"]
    assert not plotted.ana.request("POST", "previews", json=check).json()["success"]


def test_a_preview_on_a_shared_screen_tells_nothing_of_a_hidden_sheet(plotted):
    check = {"type": "yokai_senso.check", "character": HIDDEN_ID, "action": "atletismo"}
    assert HIDDEN_NAME in plotted.gm.request("POST", "previews", json=check).text
    response = plotted.gm.request("POST", "previews?public=true", json=check)
    assert refusal(response) == (404, "not_found")
