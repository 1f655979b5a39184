"""`rollbook audit FILE`, with no server anywhere."""

import json

import pytest
from click.testing import CliRunner

from harness.logs import eventful_log, lines, rechain, save
from harness.processes import rollbook
from rollbook.cli import main


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(each) for each in value] if isinstance(value, list) else value


SAVINGS = {
    "crlf": lambda entries: "".join(lines(entries)).replace("}\n", "}\r\n").encode(),
    "bom": lambda entries: "".join(lines(entries)).encode("utf-8-sig"),
    "utf-16": lambda entries: "".join(lines(entries)).encode("utf-16"),
    "reordered keys": lambda entries: "".join(lines(backwards(entries))).encode(),
    "escapes and blank lines": lambda entries: "\n\n".join(map(json.dumps, entries)).encode(),
}


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.mark.parametrize("saving", SAVINGS)
def test_an_export_reads_the_same_however_it_was_saved(tmp_path, saving):
    entries, resaved = eventful_log().entries, tmp_path / "resaved.jsonl"
    clean = save(entries, tmp_path / "clean.jsonl")
    resaved.write_bytes(SAVINGS[saving](entries))
    for command in ("audit", "replay"):
        result = run(command, resaved)
        assert (result.exit_code, result.stdout) == (0, run(command, clean).stdout)


def test_the_report_reads_from_standard_input_and_keeps_text_harmless():
    log = eventful_log()
    log.play("session.open", title="Two\nSOUND \x1b[2J")
    report = rollbook("audit", "-", stdin="".join(lines(log.entries))).stdout
    assert "Session 1: The ford (entries 5 to 14)" in report
    assert "Undo by gm, entry 10" in report
    assert "Rolls not yet revealed: 15" in report
    assert "\x1b" not in report
    assert [line for line in report.splitlines() if line.startswith("SOUND")] == ["SOUND"]


@pytest.mark.parametrize("damage", [b'{"format": 1, "camp', b"\xff\xfe\x00 not text", b"[]"])
def test_a_damaged_line_is_named(tmp_path, damage):
    content = [line.encode() for line in lines(eventful_log().entries)]
    content[3] = damage + b"\n"
    (tmp_path / "log.jsonl").write_bytes(b"".join(content))
    audit, replay = (run(command, tmp_path / "log.jsonl") for command in ("audit", "replay"))
    assert (audit.exit_code, replay.exit_code) == (1, 2)
    assert audit.stdout.startswith("BROKEN at entry 4 (line 4): ")
    assert "log.jsonl: line 4: " in replay.stderr


def test_what_cannot_be_checked_exits_with_2(tmp_path):
    entries = eventful_log().entries
    entries[-1]["body"]["rules"] = "yokai_senso/999"
    rechain(entries)
    later = run("audit", save(entries, tmp_path / "later.jsonl"), "--json")
    assert (later.exit_code, json.loads(later.stdout)["verdict"]) == (2, "unchecked")
    missing = run("audit", tmp_path / "missing.jsonl")
    assert (missing.exit_code, "cannot read" in missing.stderr) == (2, True)
    empty = run("audit", save([], tmp_path / "empty.jsonl"))
    assert (empty.exit_code, "no entry" in empty.stderr) == (2, True)
