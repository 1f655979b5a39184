import json
from types import SimpleNamespace

import pytest

from harness.receiver import Receiver
from harness.servers import redis_server
from harness.sheets import hero, roll
from harness.stack import Installation

NOTE = 'Sensô «ñ» 🎲 \u2028 "type": \n\x1b[31m'


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """A running installation, and the `file` that was its backup once all this had been played."""
    folder = tmp_path_factory.mktemp("source")
    with (
        redis_server(folder / "redis") as url,
        Installation(folder, url) as old,
        Receiver() as hook,
    ):
        old.start("worker")
        ring, other, gone = old.campaign(), old.campaign("yokai_senso"), old.campaign()
        ring.play_all(hero(), {"type": "session.open"}, roll(id="r1", note=NOTE, secret=True))
        other.play("story.post", "ana", note="I regret this.")
        other.play("campaign.erase_text", "ana", seq=5)
        invited = old.cli("invite", ring.id, "ana", "--public-url", "http://localhost", "--json")
        old.cli("webhooks", "add", ring.id, hook.url, "--after", 5)
        old.cli("erase", gone.id, "--yes")
        file = folder / "backup.jsonl"
        old.cli("backup", file)
        token = json.loads(invited.stdout)["token"]
        yield SimpleNamespace(
            installation=old, ring=ring, other=other, gone=gone, token=token, hook=hook, file=file
        )
