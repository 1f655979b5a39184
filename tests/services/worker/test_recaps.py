"""The recap that closing a session drafts, through a real worker."""

import json

import pytest

from harness.games import GAMES
from harness.gateway import Caller, Seats
from harness.logs import audited
from rollbook.worker.recaps import MOST_ENTRIES


@pytest.fixture
def seats(stack):
    seats = Seats(stack, stack.http, stack.token, "freeform")
    for id, name, more in (
        ("mara", "Mara *the* |bold|", {"player": "ana"}),
        ("ferryman", "The ferryman", {}),
        ("wight", "The wight", {}),
    ):
        counters = {"hp": {"max": 10}}
        seats.gm.play(
            "freeform.create_character", character=id, name=name, counters=counters, **more
        )
    seats.gm.play("session.open", title="The ford")
    return seats


def hurt(caller, character, by, **more):
    return caller.play("freeform.adjust", character=character, counter="hp", by=-by, **more)


def recap(caller, id="recap-1"):
    page = caller.read(f"journal/{id}")
    return page["note"], page["secrets"]["note"]


def check_audits(caller):
    report = audited([json.loads(line) for line in caller.get("export").text.splitlines()])
    assert (report.verdict, report.not_decided) == ("sound", [])


@pytest.mark.parametrize(
    ("game", "title", "told"),
    [
        (
            "one_ring",
            "Session 1: The ferry that would not cross",
            [
                "* Ana, as [[Aldis]]",
                "## Where they went\n\n* [[the old causeway]]\n* [[the bell tower]]",
                "## Whom they met\n\n* [[Reeve Osmund]]",
                "## Whom they fought\n\n* [[Reed gnawer]]\n\n",
                "Treasure 0 → 3",
            ],
        ),
        (
            "one_ring_2e",
            "Session 1: No salt for the winter",
            ["went\n\n* [[the toll house]]", "met\n\n* [[The widow Oda]]", "* [[Toll thief]]"],
        ),
        (
            "yokai_senso",
            "Sesión 1: El vado en la niebla",
            ["## Contra quién lucharon\n\n* [[Midori el kappa]]", "Experiencia 0 → 2"],
        ),
    ],
)
def test_a_demo_that_is_sent_all_at_once_has_its_recaps(stack, game, title, told):
    operator = Caller(stack.http, stack.token, f"recap-of-{game}")
    lines = GAMES.systems[game].demo.read_text("utf-8").splitlines()
    commands = [json.loads(line) | {"campaign": operator.campaign} for line in lines]
    stack.send_all(commands)
    pages = operator.read("journal", kind="recap")["pages"]
    assert (pages[0]["title"], pages[0]["shared"]) == (title, False)
    notes = "\n\n".join(recap(operator, page["id"])[0] for page in pages)
    assert [each for each in told if each not in notes] == []
    check_audits(operator)


def test_it_holds_nothing_undone_secret_or_erasable(seats):
    seats.gm.play("scene.open", scene="bank", title="Erasable bank")
    seats.gm.play("story.post", note="Ask [[Erasable]].", speaker="Erasable", scene="bank")
    seats.gm.play("freeform.roll", character="ferryman", formula="d6", openly=True)
    seats.gm.play("freeform.begin_turns")
    seats.gm.play("freeform.add_to_turns", name="Eel", initiative="3")
    seats.gm.play("freeform.add_to_turns", name="Lurker", initiative="4", secret=True)
    hurt(seats.ana, "mara", 2)
    hurt(seats.gm, "mara", 5)
    seats.gm.play("campaign.undo", reason="A slip.")
    hurt(seats.gm, "wight", 3)
    seats.ben.play("dice.roll", formula="d6", secret=True)
    seats.gm.play("session.close")
    note, secrets = recap(seats.gm)
    mara = r"Mara \*the\* \|bold\|"
    assert note.split("\n\n") == [
        *("## Who came", f"* gm\n* ana, as {mara}"),
        *("## Whom they met", "* [[The ferryman]]"),
        *("## Whom they fought", "* [[Eel]]"),
        *("## On the sheets", f"* {mara}: Hp 10 → 8"),
    ]
    assert all(each in secrets for each in ("* ben", "[[Lurker]]", "[[The wight]]: Hp 10 → 7"))
    assert "Erasable" not in secrets
    assert seats.ana.read("journal")["pages"] == []


def test_an_undo_after_the_close_corrects_it_and_keeps_what_was_added(seats):
    rolled = seats.ben.play("dice.roll", formula="d6", secret=True)
    hurt(seats.gm, "mara", 1)
    hurt(seats.gm, "wight", 3)
    hurt(seats.gm, "mara", 2)
    seats.gm.play("session.close")
    seats.gm.play("journal.write", page="recap-1", note=f"A wet night.\n\n{recap(seats.gm)[0]}")
    seats.gm.play("campaign.reveal", seq=rolled["seq"])
    seats.gm.play("session.open")
    for _ in range(2):
        seats.gm.play("campaign.undo", reason="A slip.")
    note, secrets = recap(seats.gm)
    assert note.startswith("A wet night.") and note.endswith("Hp 10 → 9") and note.count("→") == 1
    assert secrets == "1 entry was secret.\n\n## Who came\n\n* ben"
    seats.gm.play("session.close")
    assert "→" not in recap(seats.gm, "recap-2")[0]
    check_audits(seats.gm)


def test_a_limited_scene_is_only_in_the_game_masters_part(seats):
    seats.gm.play("scene.open", scene="cellar", title="The cellar", members=["ana"])
    seats.gm.play("freeform.begin_turns", scene="cellar")
    seats.gm.play("freeform.add_to_turns", name="Rat king", initiative="3")
    seats.gm.play("session.close")
    seats.gm.play("journal.share", page="recap-1", everyone=True)
    assert seats.ben.read("journal/recap-1")["note"] == "## Who came\n\n* gm"
    assert "## Whom they fought\n\n* [[Rat king]]" in recap(seats.gm)[1]


def test_an_undo_does_not_bring_an_erased_one_back(seats):
    hurt(seats.gm, "mara", 1)
    closed = seats.gm.play("session.close")
    seats.gm.play("campaign.erase_text", seq=closed["seq"] + 1)
    undo = seats.gm.play("campaign.undo", reason="A slip.")
    assert seats.gm.read("entries")["seq"] == undo["seq"]


def test_an_empty_session_has_none_and_no_page_is_overwritten(seats):
    seats.gm.play("session.close")
    seats.ana.play("journal.write", page="recap-2", title="Mine", note="My words.")
    seats.gm.play("session.open")
    seats.gm.play("dice.roll", formula="d6")
    seats.gm.play("session.close")
    assert [page["title"] for page in seats.gm.read("journal")["pages"]] == ["Mine", "Session 2"]
    assert seats.ana.read("journal/recap-2")["note"] == "My words."


def test_of_an_endless_session_only_the_last_entries_are_read(seats):
    seats.ben.play("dice.roll", formula="d6")
    seats.campaign.play_all(*[{"type": "dice.roll", "formula": "d6"}] * MOST_ENTRIES)
    seats.gm.play("session.close")
    note, _ = recap(seats.gm)
    assert note.startswith("This covers the last 2000 entries") and "ben" not in note
