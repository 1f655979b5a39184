"""Random play, much of it in secret, can be drawn for everyone and audits as sound for everyone."""

import json
import random
from contextlib import suppress
from types import SimpleNamespace

import msgspec
import pytest

from harness.games import GAMES
from harness.logs import audited, upgraded_log
from harness.proposers import PROPOSERS
from rollbook.campaigns.commands import entry_writer
from rollbook_events import Rejection
from rollbook_projections.table.roster import PUBLIC, Reader

ENVELOPES = [{}, {}, {}, {"scene": "cellar"}, {"scene": "roof"}, {"secret": True}]
READERS = [PUBLIC, Reader("ana"), Reader("ben"), Reader("cleo")]


@pytest.mark.parametrize("game", PROPOSERS)
def test_entries_that_were_filed_with_their_causes_are_decided_again_alike(game, monkeypatch):
    monkeypatch.setattr(entry_writer, "os", SimpleNamespace(urandom=random.Random(1).randbytes))
    rng, log, moved = random.Random(5), upgraded_log(game), 0
    log.play("member.add", member="cleo", role="player")
    log.play("scene.open", scene="cellar", title="The cellar", members=["ana"])
    log.play("scene.open", scene="roof", title="The roof", members=["ana", "ben"])
    log.play("member.away", "cleo", companion="ben")
    campaign = log.writer.campaign
    for step in range(300):
        table = SimpleNamespace(
            game=campaign.game, campaign=campaign, games=GAMES, system=GAMES.systems[game]
        )
        actor, command = PROPOSERS[game](table, rng)
        command = json.loads(msgspec.json.encode(command)) | rng.choice(ENVELOPES)
        with suppress(Rejection):
            seq = log.play(actor=actor, **command)
            moved += log.entries[seq - 1]["body"]["command"].get("scene") != command.get("scene")
            log.play_due()
        for reader in READERS if step % 5 == 0 else ():
            GAMES.views(campaign).company(reader)
    assert moved > 3
    report = audited(log.entries)
    assert (report.verdict, report.decided_again) == ("sound", len(log.entries))
    for entry in list(log.entries):
        if "audience" in entry["body"] and entry["outline"]["kind"] != "post":
            log.play("campaign.reveal", seq=entry["seq"])
    assert [audited(log.seen_by(each)).fault for each in ("ana", "cleo")] == [None, None]
