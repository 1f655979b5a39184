"""The journal as a ZIP file of Markdown notes, through a real gateway."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from unicodedata import normalize
from zipfile import ZIP_BZIP2

import pytest
import yaml

from harness import ROOT
from harness.gateway import Seats, refusal
from harness.pictures import picture, upload
from harness.processes import ROLLBOOK
from harness.vaults import unzipped, zipped
from rollbook.upkeep.vault.archive import Archive
from rollbook.upkeep.vault.notes import read_note
from rollbook_events import Rejection

OSMUND = """---
tags: [npc, greywater]
aliases:
  - The reeve
motive: werewolf
---
He keeps the toll at [[Places/Bree/Inn#Cellar|the inn]], near [[Montaña]]. %%He fears silver.%%
![[face.png|300]]
![A plan](../art/the%20plan.png)
%%
Meets [[Dale/Inn]] at night. ![[lair.png]]
%%
"""
VAULT = {
    "NPCs/Reeve Osmund.md": "\ufeff" + OSMUND.replace("\n", "\r\n"),
    "Places/Bree/Inn.md": "Ask [[the reeve]], or [him](../../NPCs/Reeve%20Osmund.md). [[2d6]]",
    "Places/Dale/Inn.md": "![[Montaña]] ![[gone.png]] `[[a/b]]` [[Villains/Unwritten]]",
    normalize("NFD", "Montaña.md"): "---\nkind: quest\nstatus: done\n---\n",
    "Saga.md": "word " * 20_000,
    "Old.md": "Montaña".encode("cp1252"),
    "art/face.png": picture("red"),
    "art/the plan.png": picture("blue"),
    "art/lair.png": picture("green"),
    "art/spare.png": picture(),
    "rules.pdf": "%PDF",
    ".obsidian/app.json": "{}",
    ".trash/Thrown.md": "Away.",
}


@pytest.fixture
def seats(stack):
    return Seats(stack, stack.http, stack.token)


def send(caller, files, **query):
    data = files if isinstance(files, bytes) else zipped(files)
    return caller.request("POST", "vault", content=data, params=query or None)


def bring(caller, files, **query):
    response = send(caller, files, **query)
    assert response.status_code == 200, response.text
    return response.json()


def causes(report):
    return [(each["file"], each["cause"]) for each in report["left_out"]]


def pages(caller):
    return {e["title"]: caller.read(f"journal/{e['id']}") for e in caller.read("journal")["pages"]}


def exported(caller):
    return unzipped(caller.get("vault").content)


def test_a_journal_that_a_release_exported_comes_in_whole(seats):
    saved = (ROOT / "tests/fixtures/vaults/format-1.zip").read_bytes()
    assert causes(bring(seats.gm, saved)) == []

    def words(files):
        return {path: each.split(b"\n---\n", 1)[1] for path, each in files.items()}

    assert words(exported(seats.gm)) == words(unzipped(saved)) != {}


def test_a_vault_comes_in_once_and_what_cannot_is_listed(seats):
    files = {f"My vault/{path}": each for path, each in VAULT.items()}
    files |= {"__MACOSX/My vault/._Saga.md": "\0", "../up.md": "Out.", "/root.md": "Out."}
    report = bring(seats.gm, files)
    assert causes(report) == [
        ("../up.md", "path"),
        ("/root.md", "path"),
        ("NPCs/Reeve Osmund.md", "secret"),
        ("Old.md", "encoding"),
        ("Places/Dale/Inn.md", "missing"),
        ("Saga.md", "too_long"),
        ("art/spare.png", "unused"),
        ("rules.pdf", "format"),
    ]
    found = pages(seats.gm)
    assert {title: (page["kind"], page["done"], page["note"]) for title, page in found.items()} == {
        "Reeve Osmund": (
            "person",
            False,
            "He keeps the toll at [[Inn (Bree)#Cellar|the inn]], near [[Montaña]].",
        ),
        "Inn (Bree)": (
            "place",
            False,
            "Ask [[Reeve Osmund|the reeve]], or [[Reeve Osmund|him]]. [[2d6]]",
        ),
        "Inn (Dale)": ("place", False, "[[Montaña]] [[gone.png]] `[[a/b]]` [[Unwritten]]"),
        "Montaña": ("quest", True, ""),
    }
    reeve = found["Reeve Osmund"]
    assert reeve["links"].keys() == {"Inn (Bree)", "Inn (Dale)", "Montaña"}
    assert (len(reeve["pictures"]), [*reeve["descriptions"].values()]) == (2, ["A plan"])
    assert all(word in reeve["secrets"]["note"] for word in ("werewolf", "silver", "at night"))
    assert pages(seats.ana) == exported(seats.ana) == {}

    seq = seats.gm.read("entries")["seq"]
    again = bring(seats.gm, files, language="es")
    assert (again["unchanged"], causes(again)) == (4, causes(report))
    assert again["left_out"][0]["text"].startswith("Su ruta")
    assert seats.gm.read("entries")["seq"] == seq

    out = exported(seats.gm)
    assert {"NPCs/Reeve Osmund.md", "Places/Bree/Inn (Bree).md", "Quests/Montaña.md"} < out.keys()
    front = yaml.safe_load(out["NPCs/Reeve Osmund.md"].split(b"---")[1])
    assert (front["aliases"], front["motive"]) == (["The reeve"], "werewolf")
    assert bring(seats.gm, out) == {"added": [], "updated": [], "unchanged": 4, "left_out": []}

    seats.gm.play("journal.share", page=reeve["id"], everyone=True)
    for reader in (seats.ana, seats.viewer):
        seen = exported(reader)
        assert len(seen) == 3 and b"toll at the inn," in seen["People/Reeve Osmund.md"]
        assert not any(word in str(seen) for word in ("werewolf", "silver", "night", "Bree", "NPC"))
    assert bring(seats.ana, exported(seats.ana))["unchanged"] == 1


def test_edits_on_both_sides_are_kept_however_often_it_comes_in(seats):
    bring(seats.gm, {"Inn.md": "Ale.\n\nBeds.\n%%Rats.%%"})
    id = pages(seats.gm)["Inn"]["id"]
    seats.gm.play("journal.write", page=id, title="The Pony", note="Good ale.\n\nBeds.")
    seats.gm.play("journal.annotate", page=id, note="Rats.\nCats.")
    assert bring(seats.gm, {"Inn.md": "Ale.\n\nBeds.\n%%Rats.%%"})["unchanged"] == 1
    moved = {"Bree/Inn.md": "Ale.\n\nSix beds.\n%%Ghosts.\nRats.%%", "Dale/Inn.md": "Fish."}
    for outcome in (["Inn"], []):
        assert bring(seats.gm, moved)["updated"] == outcome
        found = pages(seats.gm)
        assert [*found] == ["Inn (Dale)", "The Pony"]
        assert found["The Pony"]["note"] == "Good ale.\n\nSix beds."
        assert found["The Pony"]["secrets"]["note"] == 'folder: "Bree"\n\nGhosts.\nRats.\nCats.'


def test_an_import_changes_no_page_that_is_shared_removed_or_written_here(seats):
    bring(seats.gm, {"Inn.md": "Ale.", "Mill.md": "Flour."})
    found = pages(seats.gm)
    seats.gm.play("journal.share", page=found["Inn"]["id"], members=["ana"])
    seats.gm.play("journal.remove", page=found["Mill"]["id"])
    seats.gm.play("journal.write", page="ford", title="Ford", note="Wet.")
    files = {"Ford.md": "Dry.", "Inn.md": "Poison.", "Mill.md": "Flour."}
    held = [("Ford.md", "taken"), ("Inn.md", "shared"), ("Mill.md", "removed")]
    assert causes(bring(seats.gm, files)) == held
    assert [page["note"] for page in pages(seats.gm).values()] == ["Wet.", "Ale."]
    assert bring(seats.gm, files, shared=True)["updated"] == ["Inn"]
    edited = {path: text + b"More." for path, text in exported(seats.ana).items()}
    assert causes(bring(seats.ana, edited)) == [("Inn.md", "read_only")]


def test_what_was_cut_from_a_page_before_it_was_shared_is_in_no_wording_that_they_read(seats):
    bring(seats.gm, {"Inn.md": "A werewolf.\n\nAle.\n\nBeds."})
    id = pages(seats.gm)["Inn"]["id"]
    seats.gm.play("journal.write", page=id, note="Ale.\n\nTwo beds.")
    seats.gm.play("journal.share", page=id, everyone=True)
    for outcome in (["Inn"], []):
        files = {"Inn.md": "A werewolf.\n\nAle.\n\nSix beds."}
        assert bring(seats.gm, files, shared=True)["updated"] == outcome
    wordings = seats.ana.read(f"journal/{id}/wordings")["wordings"]
    notes = [seats.ana.read(f"journal/{id}", wording=each["seq"])["note"] for each in wordings]
    assert notes == ["Ale.\n\nTwo beds.\nSix beds.", "Ale.\n\nTwo beds."]


def test_a_players_vault_is_their_own_and_tells_them_of_no_other_page(seats):
    bring(seats.gm, {"Plot.md": "The mill burns."})
    report = bring(seats.ana, {"Plot.md": "My guess. %%I did it.%%"})
    assert (report["added"], causes(report)) == (["Plot"], [("Plot.md", "comments")])
    assert [(e["owner"], e["note"]) for e in pages(seats.ana).values()] == [("ana", "My guess.")]
    assert pages(seats.ben) == {}
    for outsider in (seats.sam, seats.viewer):
        assert refusal(send(outsider, {"Plot.md": "x"})) == (403, "forbidden")


def test_two_imports_at_once_make_no_doubles(seats):
    data = zipped({f"Page {n}.md": "Words." for n in range(20)})
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda caller: bring(caller, data), [seats.gm, seats.operator]))
    assert len(seats.gm.read("journal")["pages"]) == 20


def test_out_then_in_gives_the_same_journal_here_and_elsewhere(stack, seats):
    face = upload(seats.gm)
    awkward = "---\n100%% <!-- %\\% [[a/b]] ![[Inn]] [[Who: me?/you]] ![x](https://a.b/c.png)\n```"
    written = {
        "who": {"title": "Who: me?/you", "note": awkward, "kind": "person"},
        "inn": {"title": "Inn", "pictures": [face], "descriptions": {face: "A [sign] | 30"}},
        "inn2": {"title": "Inn", "note": "Another.", "kind": "quest"},
        "con": {"title": "CON", "note": "[[Inn]]"},
    }
    for id, fields in written.items():
        seats.gm.play("journal.write", page=id, **fields)
    seats.gm.play("journal.annotate", page="who", note="```\n%% Hush -->\n```\n%")
    seats.gm.play("journal.annotate", page="inn", note="kind: sly\nrollbook: no\n\nHush.")
    seats.gm.play("journal.annotate", page="inn2", note="folder: ../Up\nodds: 50%%")
    seats.gm.play("journal.mark", page="inn2")
    files = exported(seats.gm)
    notes = ["People/Who me you.md", "Notes/Inn.md", "_/Up/Inn 2.md", "Notes/_CON.md"]
    assert files.keys() == {*notes, f"Pictures/{face}.webp"}

    def journal(caller):
        found = (caller.read(f"journal/{id}") for id in written)
        fields = ("title", "kind", "done", "note", "links")
        return [
            ([e[f] for f in fields], e["secrets"]["note"], [*e["descriptions"].values()])
            for e in found
        ]

    other = Seats(stack, stack.http, stack.token)
    assert len(bring(other.gm, files)["added"]) == 4
    assert journal(other.gm) == journal(seats.gm)
    for caller in (seats.gm, other.gm):
        assert bring(caller, files) == {"added": [], "updated": [], "unchanged": 4, "left_out": []}

    seats.gm.play("journal.write", page="con", note="Here.\n[[Inn]]")
    files["Notes/Renamed.md"] = files.pop("Notes/_CON.md") + b"There."
    assert bring(seats.gm, files)["updated"] == ["Renamed"]
    assert pages(seats.gm)["Renamed"]["note"] == "Here.\n[[Inn]]\nThere."


def test_on_the_command_line(stack, seats):
    data = zipped({"Inn.md": "Ale. %%Rats.%%", "rules.pdf": ""})
    said = stack.cli("import-journal", seats.id, "-", stdin=data).stdout
    assert said.startswith("Pages added: 1.") and "  rules.pdf: It is neither" in said
    refused = stack.cli("import-journal", seats.id, "-", "--language", "es", stdin="x", status=2)
    assert "no es un archivo ZIP" in refused.stderr
    out = subprocess.check_output([*ROLLBOOK, "export-journal", seats.id], env=stack.env)
    assert unzipped(out) == exported(seats.gm) != {}


@pytest.mark.parametrize(
    "text",
    [
        "Open %%hush%%",
        "Open %%never closed\n\nhush",
        "Open <!-- hush -->",
        "Open `%%` %%hush%%",
        "Open\n```\nnever closed %%hush%%",
        "Open\n- ```\n  %% one\n  ```\n%%hush%%\n```\n```",
        "Open %%\n```\nhush\n%%",
        "---\nnot: [yaml, hush\n---\nOpen",
        "\n---\nsecret: hush\n...\nOpen",
        "---\na: " + "[" * 2000 + "hush\n---\nOpen",
    ],
    ids=range(10),
)
def test_no_comment_or_property_is_among_a_pages_words(text):
    note = read_note("a.md", text.encode())
    assert note.words.startswith("Open") and "hush" not in note.words and "hush" in note.secrets


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_name_is_read_as_macos_and_windows_zip_it(encoding):
    name = "Misión\\Ávila.md".encode(encoding)
    data = zipped({"x" * len(name): "", "b.md": ""}).replace(b"x" * len(name), name)
    assert Archive(BytesIO(data)).paths == ["Misión/Ávila.md", "b.md"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"# Notes", "no ZIP file"),
        (lambda: zipped({"a.md": "Words."})[:-9], "cut short"),
        (lambda: zipped({"a.txt": ""}), "no Markdown"),
        (lambda: zipped({f"{n}.md": "" for n in range(20_001)}), "20000 files"),
        (lambda: zipped({f"{n:9999}.md": "" for n in range(900)}), "20000 files"),
        (lambda: zipped({f"{n}.md": " " * 2**17 for n in range(257)}), "32 MiB in all"),
    ],
    ids=range(6),
)
def test_a_file_past_the_limits_is_refused_unread(make, cause):
    with pytest.raises(Rejection, match=cause):
        Archive(BytesIO(make()))


def test_a_file_that_lies_or_is_packed_without_a_bound_is_left_out(seats):
    size = (2**22).to_bytes(4, "little")
    liar = zipped({"a.md": " " * 2**22}).replace(size, (9).to_bytes(4, "little"))
    assert causes(bring(seats.gm, liar)) == [("a.md", "damaged")]
    assert causes(bring(seats.gm, zipped({"a.md": "x"}, ZIP_BZIP2))) == [("a.md", "packing")]
    report = bring(seats.gm, {"a.md": "![[b.png]]", "b.png": "no picture"})
    assert (report["added"], causes(report)) == (["a"], [("a.md", "picture")])
