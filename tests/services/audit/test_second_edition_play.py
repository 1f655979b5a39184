"""Random play of The One Ring's second edition is sound to the audit, and to both verifiers."""

import json
import random
from contextlib import suppress
from types import SimpleNamespace

import msgspec

from harness.javascript_verifiers import first_bad_by_example, reports
from harness.logs import audited, save, upgraded_log
from harness.one_ring_2e import Company, hero
from harness.one_ring_2e_journey import stage
from harness.one_ring_2e_moves import propose
from harness.random_play import next_move
from rollbook.campaigns.commands import entry_writer
from rollbook_events import Rejection


def played(seed):
    rng, log, table = random.Random(seed), upgraded_log("one_ring_2e"), Company()
    log.play("member.add", member="cleo", role="player")
    for _ in range(1500):
        table.campaign = log.writer.campaign
        actor, command = next_move(table, rng, propose)
        with suppress(Rejection):
            log.play(**json.loads(msgspec.json.encode(command)) | {"actor": actor})
            log.play_due()
    return log.entries


def test_every_command_is_decided_again_and_shows_only_its_own_dice(monkeypatch, tmp_path):
    monkeypatch.setattr(entry_writer, "os", SimpleNamespace(urandom=random.Random(1).randbytes))
    unreached = {kind.type_name() for kind in Company().system.rulebook.own.rules}
    for seed in range(12):
        report = audited(entries := played(seed))
        assert (report.verdict, report.decided_again) == ("sound", len(entries))
        path = save(entries, tmp_path / "log.jsonl")
        assert first_bad_by_example(path) is None
        assert reports([path.read_text("utf-8")])[0]["verdict"] == "sound"
        unreached -= {entry["body"]["command"]["type"] for entry in entries}
        if not unreached:
            break
    assert unreached == set()


def test_a_stage_that_goes_on_when_a_secret_council_ends_is_sound():
    log = upgraded_log("one_ring_2e")
    log.play(**msgspec.to_builtins(hero()) | {"player": None})
    for role in ("guide", "hunter", "lookout", "scout"):
        log.play("one_ring_2e.take_role", hero="ada", role=role)
    log.play(**msgspec.to_builtins(stage(20, rolls="players")))
    log.play("one_ring_2e.begin_council", hosts="A voice", secret=True)
    log.play("one_ring_2e.settle")
    log.play("one_ring_2e.end_council")
    assert log.entries[-1]["body"]["dice"]
    assert audited(log.entries).verdict == "sound"
