"""The JavaScript verifiers were written from docs/authors/log-format.md, and agree with ours."""

import io
import json
import lzma
import re
import zipfile

import pytest
from msgspec import to_builtins

from harness import ROOT, sheets
from harness.fixtures import FOLDER, FORMAT_2
from harness.forgeries import forgeries, honest_log
from harness.javascript_verifiers import evaluate, first_bad_by_example, reports
from harness.logs import (
    audited,
    demo_log,
    eventful_log,
    lines,
    rechain,
    save,
    upgraded_log,
    withhold,
)
from harness.one_ring import ARMED, hero, orc
from rollbook_events.via import BY_OPERATOR

FORMAT = (ROOT / "docs/authors/log-format.md").read_text("utf-8")
SEED = re.search(r"\| seed \| `(\w+)`", FORMAT)[1]
VECTORS = json.loads(re.search(r"```json\n(.+?)```", FORMAT, re.DOTALL)[1])


def text_of(entries):
    return "".join(lines(entries))


def first_bad(texts):
    found = reports(texts)
    assert {report["verdict"] for report in found} <= {"sound", "broken"}
    return [report.get("fault", {}).get("seq") for report in found]


def test_the_dice_of_both_formats_match_their_vectors():
    rows = re.findall(r"^\| (\d+) \| `(\[.+?\])` \| `(\[.+?\])`", FORMAT, re.MULTILINE)
    vectors = VECTORS["dice"] + [
        {"label": f"mirkwood:{seq}", "sides": json.loads(sides), "faces": json.loads(faces)}
        for seq, sides, faces in rows
    ]
    script = """
        import { fairFaces } from "./hashing.js";
        const draw = ({ label, sides }) => fairFaces(given.seed, label, sides);
        const answer = await Promise.all(given.vectors.map(draw));
    """
    assert len(rows) == 4
    assert evaluate(script, {"seed": SEED, "vectors": vectors}) == [v["faces"] for v in vectors]


def test_the_hashes_of_both_formats_match_their_vectors():
    pairs = re.findall(r"^(\{.+\})\n([0-9a-f]{64})$", FORMAT, re.MULTILINE)
    vectors = [(json.loads(value), hash) for value, hash in pairs]
    vectors += [(each["link"], each["hash"]) for each in VECTORS["links"]]
    script = """
        import { digestOf } from "./hashing.js";
        const answer = await Promise.all(given.map(([value]) => digestOf(value)));
    """
    assert len(pairs) == 3
    assert evaluate(script, vectors) == [hash for _, hash in vectors]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_module_and_the_audit_name_the_same_entry_of_each_forgery(seed):
    forged = list(forgeries(seed))
    found = first_bad([text_of(honest_log(seed)), *(text_of(each.entries) for each in forged)])
    assert found[0] is None
    assert {each.name: seq for each, seq in zip(forged, found[1:], strict=True)} == {
        each.name: None if each.needs_rules else audited(each.entries).fault.seq for each in forged
    }


def test_the_example_names_the_entry_of_each_forgery(tmp_path):
    path, forged = tmp_path / "log.jsonl", list(forgeries(3))
    assert first_bad_by_example(save(honest_log(3), path)) is None
    assert {each.name: first_bad_by_example(save(each.entries, path)) for each in forged} == {
        each.name: None if each.needs_rules else each.seq for each in forged
    }


@pytest.mark.parametrize("fixture", ["one_ring-1", "yokai_senso-2"])
def test_a_stored_export_has_as_many_rolls_verified_as_in_the_audit(fixture):
    text = (ROOT / "tests" / "fixtures" / f"{fixture}.jsonl").read_text("utf-8")
    [report] = reports([text])
    verified = audited([json.loads(line) for line in text.split("\n") if line]).rolls_verified
    assert (report["verdict"], report["counts"]["verified"]) == ("sound", verified)


@pytest.mark.parametrize("game", ["one_ring", "yokai_senso"])
def test_no_face_of_random_play_is_taken_for_a_forgery(game, tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_bytes(lzma.decompress((FORMAT_2 / f"{game}-2.jsonl.xz").read_bytes()))
    assert first_bad([path.read_text("utf-8")]) == [first_bad_by_example(path)] == [None]


def test_the_faces_of_freeform_are_checked():
    log = demo_log("freeform")
    entries = log.seen_by("ana")
    entry = next(e for e in entries if "freeform.table_rolled" in str(e))
    [die] = entry["body"]["events"][0]["dice"]
    die["face"] = die["face"] % 6 + 1
    rechain(entries)
    honest, forged = reports([text_of(log.entries), text_of(entries)])
    assert honest["verdict"] == "sound"
    assert (forged["fault"]["seq"], forged["fault"]["cause"]) == (entry["seq"], "stray_face")


def test_a_face_changed_in_the_story_alone_is_caught_even_after_withheld_play(tmp_path):
    log = upgraded_log("one_ring")
    log.play(**sheets.hero())
    log.play("dice.roll", formula="d6", secret=True)
    formula = log.play("dice.roll", "ana", formula="d6+d8", dice=[2, 5])
    skill = log.play(**sheets.roll(dice=[3, 4, 5]))
    for seq, changes in [
        (formula, {"dice": [{"sides": 6, "face": 6}, {"sides": 8, "face": 5}]}),
        (formula, {"dice": [{"sides": 6, "face": 5}, {"sides": 8, "face": 2}]}),
        (skill, {"feat": 12}),
        (skill, {"faces": [5, 5]}),
        (skill, {"feat": 5, "faces": [4, 3]}),
    ]:
        entries = log.seen_by("ana")
        entries[seq - 1]["body"]["events"][0] |= changes
        rechain(entries)
        [report] = reports([text_of(entries)])
        assert (report["fault"]["seq"], report["fault"]["cause"]) == (seq, "stray_face")
        assert first_bad_by_example(save(entries, tmp_path / "log.jsonl")) == seq
        assert audited(entries).fault.seq == seq


def test_a_stray_face_of_an_unknown_game_is_a_question():
    log = upgraded_log()
    seq = log.play("dice.roll", "ana", formula="d6", dice=[2])
    texts = []
    for face in (2, "north", 6):
        log.entries[-1]["body"]["events"] = [{"type": "lantern.delved", "face": face}]
        rechain(log.entries)
        texts.append(text_of(log.entries))
    assert [
        (report["verdict"], [(each["kind"], each["seq"]) for each in report["questions"]])
        for report in reports(texts)
    ] == [("sound", []), ("sound", []), ("sound", [("stray_face", seq)])]


def test_a_bundle_is_read_however_it_was_packed(monkeypatch):
    def packed(*names, how=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(file := io.BytesIO(), "w", how) as archive:
            archive.writestr("__MACOSX/._log.jsonl", "junk")
            for name in names:
                archive.writestr(name, text_of(eventful_log().entries))
        return file.getvalue()

    released = (FOLDER / "bundles" / "format-1.zip").read_bytes()
    good = [released, packed("Sensô/log.jsonl"), packed("log.jsonl", how=zipfile.ZIP_STORED)]
    bad = [released[:-40], b"PK", packed(), packed("log.jsonl", "old/log.jsonl")]
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 1)
    good.append(packed("log.jsonl"))
    script = """
        import { checkExport } from "./checking.js";
        const check = (hex) => checkExport(new Blob([Buffer.from(hex, "hex")]), []);
        const answer = (await Promise.all(given.map(check))).map(({ verdict }) => verdict);
    """
    verdicts = evaluate(script, [each.hex() for each in good + bad])
    assert verdicts == ["sound"] * 4 + ["bad_bundle"] * 4


def test_an_id_used_twice_would_give_a_player_dice_that_are_known(tmp_path):
    log = upgraded_log()
    first, again = (log.play("dice.roll", "ana", formula="d20") for _ in range(2))
    log.entries[again - 1]["body"]["command"]["id"] = log.entries[first - 1]["body"]["command"][
        "id"
    ]
    rechain(log.entries)
    assert audited(log.entries).fault.seq == again
    assert first_bad([text_of(log.entries)]) == [again]
    assert first_bad_by_example(save(log.entries, tmp_path / "log.jsonl")) == again


def declared_attack(via=None):
    """A log in which the server has played a declared attack, and the entry that declared it."""
    log = upgraded_log("one_ring")
    for sheet in (hero("ada", **ARMED), hero("bo", **ARMED), orc()):
        log.play(**to_builtins(sheet))
    log.play("one_ring.begin_combat", foes=[{"adversary": "orc"}], opening="defending")
    log.play("one_ring.take_stance", hero="bo", stance="forward")
    log.play("one_ring.take_stance", hero="ada", stance="open")
    log.play("one_ring.move_on")
    attack = {"type": "one_ring.attack", "hero": "ada", "weapon": "sword"}
    declared = log.play("turn.declare", "ana", character="ada", command=attack, via=via)
    log.play("one_ring.move_on")
    assert log.play_due()
    log.play("dice.rotate")
    return log.entries, log.entries[declared - 1]


def test_a_declared_action_is_verified_unless_its_declaration_is_withheld(tmp_path):
    (own, _), (relayed, _) = declared_attack(), declared_attack(BY_OPERATOR)
    hidden, declaration = declared_attack()
    withhold(declaration)
    logs = [own, relayed, hidden]
    found = reports([text_of(entries) for entries in logs])
    assert [report["counts"]["unverifiable"] for report in found] == [0, 0, 1]
    for entries, report in zip(logs, found, strict=True):
        assert report["verdict"] == "sound"
        assert report["counts"]["verified"] == audited(entries).rolls_verified
        assert first_bad_by_example(save(entries, tmp_path / "log.jsonl")) is None


def test_only_what_no_hash_covers_may_change_in_a_file():
    text = text_of(eventful_log().entries)
    harmless = ["\ufeff" + text, text.replace("}\n", "}\r\n\r\n"), text.rstrip("\n")]
    harmful = [
        text.replace('"total": ', '"total": 0, "total": ', 1),
        text.replace('"seq": 6,', '"seq": 6.0,', 1),
        text.replace('"seq": 6,', '"seq": 6, "approved": true,', 1),
        text[: text.index('"seq": 6,')],
    ]
    assert first_bad(harmless + harmful) == [None] * 3 + [6] * 4


def test_what_is_no_log_or_a_newer_one_is_not_called_broken():
    entries = eventful_log().entries
    entries[3]["format"] = 3
    found = reports(["", "name,roll\nAna,4\n", "[1]", "null", text_of(entries)])
    assert [report["verdict"] for report in found] == ["no_log"] * 4 + ["unknown_format"]


def test_the_first_entry_may_not_be_withheld():
    entries = eventful_log().entries
    withhold(entries[0])
    assert first_bad([text_of(entries)]) == [1]


def test_a_receipt_may_be_a_hash_or_a_whole_reply():
    entries = eventful_log().entries
    closing = next(each for each in entries if each["body"]["command"]["type"] == "session.close")
    reply = json.dumps({"hash": closing["hash"], "events": closing["body"]["events"]})
    for receipt in (reply, f"Session 1: {closing['hash'].upper()}\r\n"):
        whole, cut = reports([text_of(entries), text_of(entries[:5])], receipt)
        assert (whole["verdict"], whole["receipts"]["met"]) == ("sound", 1)
        assert (cut["fault"]["cause"], cut["fault"]["seq"]) == ("receipt_unknown", 6)
