"""Posts, amendments, searches and read marks, through a real gateway."""

import asyncio
import json
import os
import pty
import subprocess
from contextlib import ExitStack

import pytest

from harness.games import GAMES
from harness.gateway import Seats, refusal
from harness.processes import ROLLBOOK
from harness.sheets import hero
from rollbook.audit.auditor import audit_lines


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play("scene.open", scene="inn", title="The Prancing Pony")
    seats.gm.play("scene.open", scene="cellar", title="Under the Floor", members=["ana"])
    return seats


def post(caller, note, **fields):
    return caller.play("story.post", note=note, **fields)["seq"]


def amend(caller, seq, note):
    return caller.play("story.amend", seq=seq, note=note)["seq"]


def found(caller, **filters):
    return [item["seq"] for item in caller.read("chronicle", **filters)["items"]]


def mark(caller, **reading):
    response = caller.request("PUT", "reading", json=reading)
    assert response.status_code == 200, response.text
    return response.json()


def unread(threads):
    every = {"main": threads["main"], "aside": threads["aside"]}
    every |= {scene["id"]: scene for scene in threads["scenes"]}
    return {name: thread["unread"] for name, thread in every.items()}


def test_a_post_is_rich_only_if_it_asks_and_its_note_stays_as_typed(seats):
    plain, rich = post(seats.ana, "*Hi*"), post(seats.ana, "*Hi*", markdown=True, speaker="Bob")
    plain, rich = (seats.ben.read(f"entries/{seq}") for seq in (plain, rich))
    assert (plain["rich"], plain["note"], rich["note"]) == (None, "*Hi*", "*Hi*")
    assert (rich["speaker"], rich["rich"][0]["children"][0]["kind"]) == ("Bob", "emphasis")


def test_an_amended_post_keeps_its_earlier_wordings_until_it_is_erased(seats):
    seq = post(seats.ana, "Firstly", markdown=True, scene="inn")
    second, third = amend(seats.ana, seq, "Secondly"), amend(seats.ana, seq, "Thirdly")
    item = seats.ben.read(f"entries/{seq}")
    assert item["note"] == item["rich"][0]["children"][0]["text"] == "Thirdly"
    earlier = [(each["seq"], each["note"]) for each in item["wordings"]]
    assert earlier == [(seq, "Firstly"), (second, "Secondly")]
    assert found(seats.ben, scene="inn")[1:] == [seq, second, third]
    assert (found(seats.ben, q="thirdly"), found(seats.ben, q="firstly")) == ([seq], [])

    seats.ana.play("campaign.erase_text", seq=seq)
    for path in ("chronicle", "entries", "export", "replay?secrets=true"):
        text = seats.operator.get(path).text
        assert "Prancing" in text
        assert not any(word in text for word in ("Firstly", "Secondly", "Thirdly"))
    assert found(seats.gm, q="thirdly") == []
    assert seats.gm.read("audit")["verdict"] == "sound"


def test_a_live_feed_with_its_amends_ends_as_a_fresh_chronicle_does(seats):
    """The commands go in one batch, so that a feed meets a post and its sequels together."""
    readers = [seats.gm, seats.ana, seats.ben, seats.viewer]
    first = seats.gm.read("chronicle")["seq"] + 1
    posts = [{}, {"markdown": True}, {"secret": True}, {"scene": "cellar", "markdown": True}] * 2
    seqs = range(first, first + len(posts))
    command = seats.campaign.command
    commands = [
        *(command("story.post", "ana", note="*One*", **fields) for fields in posts),
        *(command("story.amend", "ana", seq=seq, note=note) for seq in seqs for note in "ab"),
        *(command("campaign.erase_text", "ana", seq=seq) for seq in seqs[:4]),
        *(command("campaign.reveal", seq=seq) for seq in (seqs[2], seqs[6], seqs[7])),
        command("story.amend", "ana", seq=seqs[7], note="**Last**"),
    ]
    with ExitStack() as stack:
        sockets = [stack.enter_context(each.socket(after=0)) for each in readers]
        for socket in sockets:
            socket.items(first - 1)
        seats.campaign.play_all(*commands)
        feeds = [socket.items(first + len(commands) - 1) for socket in sockets]

    def drawn(item):
        return {key: value for key, value in item.items() if key not in ("amends", "revealed")}

    for reader, feed in zip(readers, feeds, strict=True):
        held = {}
        for each in feed:
            held[each["seq"]] = each
            for change in each.get("amends", []):
                held[change["seq"]] |= change
        fresh = reader.read("chronicle", after=first - 1)["items"]
        assert [*map(drawn, held.values())] == [*map(drawn, fresh)]
        assert [each["note"] for each in held[seqs[7]]["wordings"]] == ["*One*", "a", "b"]
    assert set(seats.ben.read(f"entries/{seqs[3]}")) == {"seq", "hash"}


def test_a_limited_scene_leaves_no_trace_for_an_outsider(seats):
    seq = post(seats.ana, "A trapdoor", scene="cellar")
    amend(seats.ana, seq, "A locked trapdoor")
    roll = seats.ana.play("dice.roll", formula="d6", scene="cellar")["seq"]
    seats.gm.play("scene.close", scene="cellar")
    assert {seq, roll} < set(found(seats.ana, scene="cellar"))
    for outsider in (seats.ben, seats.viewer):
        for path in (
            "chronicle",
            "entries",
            "export",
            "replay?secrets=true",
            "scenes",
            "company",
            "audit",
        ):
            response = outsider.get(path)
            assert response.status_code == 200
            assert not any(word in response.text for word in ("cellar", "Floor", "trapdoor")), path
        for filters in ({"scene": "cellar"}, {"q": "trapdoor"}, {"q": "floor"}, {"actor": "ana"}):
            page = outsider.read("chronicle", **filters, limit=1)
            assert (page["items"], page["more"]) == ([], False)


def test_filters_narrow_one_another(seats):
    early = post(seats.ana, "Una CANCIÓN", scene="inn")
    seats.gm.play("session.open")
    during = post(seats.ben, "Otra canción", speaker="Éowyn")
    aside = post(seats.ben, "¿Qué cancion?", aside=True)
    seats.gm.play("session.close")
    late = post(seats.ana, "Silencio", scene="inn")

    assert found(seats.sam, q="Cancion") == [early, during, aside]
    assert found(seats.sam, q="cancion eowyn") == [during]
    assert found(seats.sam, q="cancion", session=1) == [during, aside]
    assert found(seats.sam, q="cancion", aside=False) == [early, during]
    assert found(seats.sam, q="cancion", thread="main") == [during]
    assert found(seats.sam, thread="aside") == [aside]
    assert found(seats.sam, scene="inn", actor="ana") == [early, late]
    assert refusal(seats.sam.get("chronicle", session=2)) == (404, "not_found")
    assert refusal(seats.sam.get("chronicle", q="a" * 201)) == (400, "invalid")


def marks(caller, q, **how):
    """For each entry found, the words that are marked in it."""
    items = caller.read("chronicle", q=q, **how)["items"]
    return {
        item["seq"]: [m["text"][start:end] for m in item["matches"] for start, end in m["marks"]]
        for item in items
    }


def test_a_search_finds_and_marks_whatever_the_chronicle_shows(seats):
    made = seats.gm.play(**hero("osmund", name="Osmund"))["seq"]
    roll = seats.ana.play("dice.roll", formula="2d6 Lullaby")["seq"]
    ruling = seats.gm.play("one_ring.adjust", hero="osmund", hope=-1, reason="a gnawer")["seq"]
    bell = post(seats.ben, "A **bro**nze [promise](https://example.org/zebra)", markdown=True)

    assert list(marks(seats.ben, "osmund")) == [made, ruling]
    assert marks(seats.ben, "lullaby") == {roll: ["Lullaby"]}
    assert marks(seats.ben, "gnawers OSMUND") == {ruling: ["Osmund", "gnawer", "Osmund"]}
    assert marks(seats.sam, "bronze promised") == {bell: ["bronze", "promise"]}
    assert marks(seats.sam, "zebra") == marks(seats.sam, "esperanza gnawer") == {}
    assert marks(seats.sam, "esperanzas gnawer", language="es") == {ruling: ["gnawer", "Esperanza"]}
    assert list(marks(seats.sam, 'nz "a b"')) == [bell]
    for odd in ("*", "a AND", "NEAR(x y)", "en:", "'; --", "\0", "%_"):
        assert marks(seats.sam, f"bronze {odd} zebra") == {}


def test_a_search_goes_by_todays_names_as_the_chronicle_does(seats):
    seats.gm.play("member.change", member="ben", name="Benedict")
    roll = seats.ben.play("dice.roll", formula="d6")["seq"]
    assert roll in found(seats.sam, q="benedict")
    seats.gm.play("member.change", member="ben", name="Bartholomew")
    assert marks(seats.sam, "bartholomew")[roll] == ["Bartholomew"]
    assert roll not in found(seats.sam, q="benedict")


def test_a_search_is_paged_both_ways_across_a_long_log(seats):
    notes = [f"needle {n}" if n % 100 == 0 else "hay" for n in range(600)]
    seats.campaign.play_all(*(seats.campaign.command("story.post", note=note) for note in notes))
    seqs = found(seats.ana, q="needle")
    assert len(seqs) == 6
    for where, wanted, more in [
        ({}, seqs[3:], True),
        ({"before": seqs[3]}, seqs[:3], False),
        ({"after": 0}, seqs[:3], True),
        ({"after": seqs[2]}, seqs[3:], False),
    ]:
        page = seats.ana.read("chronicle", q="needle", limit=3, **where)
        assert ([item["seq"] for item in page["items"]], page["more"]) == (wanted, more)


def test_a_revealed_post_of_an_unknown_scene_is_found_in_the_main_thread(seats):
    seq = post(seats.ana, "A trapdoor", scene="cellar")
    seats.gm.play("campaign.reveal", seq=seq)
    assert found(seats.ben, q="trapdoor", thread="main") == [seq]
    assert found(seats.ana, q="trapdoor", thread="main") == []


def test_the_command_line_searches_as_a_reader(seats, stack):
    seq = post(seats.ana, "Una canción \x1b[31mroja", scene="cellar")
    told = stack.cli("search", seats.id, "CANCION", "--as", "ana").stdout
    assert "Under the Floor" in told and "Una canción" in told and "\x1b" not in told
    assert "Nothing" in stack.cli("search", seats.id, "cancion", "--as", "ben").stdout
    page = json.loads(stack.cli("search", seats.id, "--actor", "ana", "--json").stdout)
    assert [item["seq"] for item in page["items"]] == [seq]


def test_a_terminal_is_shown_the_matches_marked(seats, stack):
    post(seats.ana, "A **bro**nze bell", markdown=True)
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as output, os.fdopen(terminal, "wb") as shown:
        search = [*ROLLBOOK, "search", seats.id, "bronze"]
        subprocess.run(search, stdout=shown, env=stack.env, check=True)
        _heading, _author, line = (output.readline() for _ in range(3))
    assert line.strip() == b"A \x1b[7mbronze\x1b[0m bell"


def test_a_member_finds_what_is_new_by_thread_on_any_device(seats):
    start = seats.ana.read("scenes")["seq"]
    mark(seats.ana, seq=start)
    first, second = (post(seats.ben, "Ale!", scene="inn") for _ in range(2))
    amend(seats.ben, first, "More ale!")
    post(seats.ana, "My own", scene="inn")
    post(seats.ben, "Not for Ana", secret=True)
    post(seats.gm, "Dark", scene="cellar")
    post(seats.ben, "Pizza?", aside=True)
    whisper = post(seats.gm, "Psst", secret=True, to=["ana"])

    phone = seats.gm.invite("ana")
    threads = phone.read("scenes")
    assert unread(threads) == {"main": 1, "aside": 1, "inn": 2, "cellar": 1}
    assert (threads["read"], threads["whispers"]) == (start, 1)
    assert threads["main"] == {"read": start, "unread": 1, "first_unread": whisper, "whispers": 1}

    mark(phone, seq=first, scene="inn")
    mark(phone, seq=whisper, thread="main")
    mark(phone, seq=start, scene="inn")
    threads = seats.ana.read("scenes")
    assert unread(threads) == {"main": 0, "aside": 1, "inn": 1, "cellar": 1}
    assert (threads["scenes"][0]["first_unread"], threads["whispers"]) == (second, 0)
    assert not any(unread(mark(seats.ana, seq=whisper)).values())
    assert seats.gm.read("scenes")["whispers"] == 1


def test_a_revealed_whisper_to_the_game_master_is_no_whisper_to_a_player(seats):
    whisper = post(seats.ben, "Not for Ana", secret=True)
    seats.gm.play("campaign.reveal", seq=whisper)
    assert [each.read("scenes")["whispers"] for each in (seats.gm, seats.ana)] == [1, 0]


def test_a_mark_is_a_members_own_and_names_what_they_can_see(seats):
    def put(caller, **reading):
        return refusal(caller.request("PUT", "reading", json=reading))

    assert put(seats.viewer, seq=1) == (403, "forbidden")
    assert put(seats.ben, seq=999) == put(seats.ben, seq=1, scene="cellar") == (404, "not_found")
    assert put(seats.ben, seq=1, scene="inn", thread="main") == (400, "invalid")
    assert unread(seats.viewer.read("scenes")) == {"main": 0, "aside": 0, "inn": 0}
    mark(seats.operator, seq=3)
    assert [each.read("scenes")["read"] for each in (seats.gm, seats.sam)] == [3, 0]


def test_each_readers_own_export_is_decided_again_past_all_that_they_cannot_see(stack):
    seats = Seats(stack, stack.http, stack.token)
    seats.gm.play("campaign.upgrade", format=2)
    seats.gm.play("scene.open", scene="cellar", title="Under the Floor", members=["ana"])
    kept, shown = (post(seats.ana, "A trapdoor", scene="cellar") for _ in range(2))
    for seq in (kept, shown):
        amend(seats.ana, seq, "A locked trapdoor")
    seats.gm.play("campaign.reveal", seq=shown)
    amend(seats.ana, shown, "An open trapdoor")
    for seq in (kept, shown):
        seats.ana.play("campaign.erase_text", seq=seq)
    seats.gm.play("scene.close", scene="cellar")
    seats.gm.play("campaign.rename", name="The Cellar Years")
    seats.ben.play("dice.roll", formula="d6")
    seats.gm.play("campaign.close")
    seats.gm.play("dice.rotate")

    for reader in (seats.gm, seats.ana, seats.ben):
        lines = reader.get("export").content.splitlines()
        report = asyncio.run(audit_lines(GAMES, lines))
        assert (report.verdict, report.fault) == ("sound", None)
        assert report.decided_again == sum("body" in json.loads(line) for line in lines)
    assert report.decided_again < report.entries
