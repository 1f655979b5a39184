"""The WebSocket and the event stream, on a gateway that stays up."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

from harness.gateway import refusal
from harness.sheets import figure

ROLL = {"type": "dice.roll", "formula": "1d6"}


def seqs(items):
    return [item["seq"] for item in items]


def test_three_front_ends_play_at_once_and_see_one_order(seats):
    turns, last = 30, 4 + 3 * 30

    def by_http():
        return [seats.ana.play(**ROLL, id=f"ana-{n}") for n in range(turns)]

    def by_redis():
        return [seats.campaign.play(**ROLL, id=f"gm-{n}") for n in range(turns)]

    def by_socket():
        replies = []
        for n in range(turns):
            socket.command(**ROLL, id=f"ben-{n}")
            replies.append(socket.next("reply"))
        return replies

    with seats.ben.socket() as socket, seats.ana.events() as events, ThreadPoolExecutor() as pool:
        sent = [pool.submit(each) for each in (by_http, by_redis, by_socket)]
        replies = sorted((r for each in sent for r in each.result()), key=lambda r: r["seq"])
        on_socket, on_http = socket.items(through=last), list(islice(events, 3 * turns))

    on_redis = [{"id": each["body"]["command"]["id"], **each} for each in seats.campaign.entries()]
    orders = [
        [(each["seq"], each["id"], each["hash"]) for each in seen]
        for seen in (replies, on_socket, on_http, on_redis[4:])
    ]
    assert orders[0] == orders[1] == orders[2] == orders[3]
    assert seqs(replies) == list(range(5, last + 1))


def test_commands_on_a_socket_take_effect_and_are_answered_in_order(seats):
    with seats.ana.connect() as socket:
        socket.say(type="hello", token=seats.ana.token)
        for n in range(300):
            socket.command(**ROLL, id=str(n), actor="gm" if n == 7 else "ana")
        replies = [socket.next("reply") for _ in range(300)]
    assert [reply["id"] for reply in replies] == [str(n) for n in range(300)]
    assert replies.pop(7)["error"]["code"] == "forbidden"
    assert seqs(replies) == list(range(5, 304))


def test_history_runs_into_live_play_with_no_gap_or_repeat(seats):
    seats.campaign.play_all(*[ROLL] * 300)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(lambda: [seats.campaign.play_all(*[ROLL] * 10) for _ in range(10)])
        with seats.sam.socket(after=2) as socket:
            assert seqs(socket.items(through=404)) == list(range(3, 405))
        playing.result()


def test_last_event_id_outranks_the_query(seats):
    with seats.sam.events({"Last-Event-ID": "3"}, after=1) as events:
        assert next(events)["seq"] == 4
    response = seats.sam.request("GET", "feed", {"Last-Event-ID": "soon"})
    assert refusal(response) == (400, "invalid")


def test_a_place_past_the_end_of_the_log_is_refused(seats):
    assert refusal(seats.sam.get("feed", after=5)) == (409, "conflict")
    with seats.sam.connect() as socket:
        socket.say(type="hello", token=seats.sam.token, after=5)
        assert socket.close_code() == 4409


def test_each_viewer_gets_their_own_language_and_their_own_secrets(seats):
    with ExitStack() as sockets:
        english, spanish, player, screen = (
            sockets.enter_context(each)
            for each in (
                seats.gm.socket(),
                seats.gm.socket(language="es"),
                seats.ana.socket(),
                seats.gm.socket(public=True),
            )
        )
        reply = seats.gm.play(**ROLL, secret=True, dice=[2])
        assert english.next("item")["lines"][0]["text"] == "gm rolls 1d6: [2] = 2."
        assert spanish.next("item")["lines"][0]["text"] == "gm tira 1d6: [2] = 2."
        assert player.next("item") == screen.next("item") == {"seq": 5, "hash": reply["hash"]}


def test_a_reveal_brings_the_entry_to_those_who_lacked_it(seats):
    with seats.viewer.socket() as socket:
        seats.gm.play(**ROLL, secret=True, note="Behind the screen.")
        assert seats.gm.read("entries/5")["secret"]
        seats.gm.play("campaign.reveal", seq=5)
        stub, reveal = socket.items(through=6)
    assert set(stub) == {"seq", "hash"}
    assert reveal["revealed"] == seats.viewer.read("entries/5")
    assert (reveal["revealed"]["note"], reveal["revealed"]["secret"]) == (
        "Behind the screen.",
        False,
    )


def test_an_erased_note_is_announced_and_never_sent_again(seats):
    seats.ana.play("story.post", note="Said in haste.")
    with seats.ben.socket() as socket:
        seats.ana.play("campaign.erase_text", seq=5)
        assert socket.next("item")["events"] == [{"type": "campaign.text_erased", "seq": 5}]
    with seats.ben.socket(after=4) as socket:
        assert socket.next("item")["note"] is None


def test_the_company_follows_the_items_for_whoever_asks(seats):
    with seats.viewer.socket(company=True) as overlay, seats.gm.socket(company=True) as screen:
        assert overlay.next("company")["seq"] == screen.next("company")["seq"] == 4
        seats.gm.play(**figure("oni", None))
        assert overlay.next("company") == seats.viewer.read("company")
        assert [each["id"] for each in screen.next("company")["characters"]] == ["oni"]
        assert overlay.unread[0]["item"]["seq"] == 5


def test_a_malformed_hello_closes_the_socket_and_says_why(seats):
    misspelt = json.dumps({"type": "hello", "token": seats.gm.token, "pubilc": True})
    for hello, cause in [("hello", "not JSON"), ("{}", "'token' is missing"), (misspelt, "public")]:
        with seats.gm.connect() as socket:
            socket.connection.send(hello)
            assert socket.close_code() == 4400
            assert cause in socket.next("error")["message"]


def test_a_malformed_command_is_answered_and_the_socket_carries_on(seats):
    too_large = json.dumps({"type": "command", "command": ROLL | {"note": "x" * 70_000}})
    with seats.ana.socket() as socket:
        for message in ("{", b"\xff", json.dumps(ROLL), '{"type": "command", "command": 1}'):
            socket.connection.send(message)
            assert socket.next("reply")["error"]["code"] == "invalid"
        socket.connection.send(too_large)
        assert socket.next("reply")["error"]["code"] == "too_large"
        socket.command(**ROLL)
        assert socket.next("reply")["seq"] == 5
