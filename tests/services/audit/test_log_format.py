"""The vectors in docs/log-format.md are what the code does."""

import hmac
import json
import re

from harness import ROOT
from rollbook_events.entry import canonical, digest_of, link_hash
from rollbook_rules.table.dice import ServerDice, commitment_to

PAGE = (ROOT / "docs" / "log-format.md").read_text("utf-8")


def test_the_canonical_values_and_their_hashes():
    vectors = re.findall(r"^(\{.*\})\n([0-9a-f]{64})$", PAGE, re.MULTILINE)
    assert len(vectors) == 3
    for value, digest in vectors:
        assert canonical(json.loads(value)).decode() == value
        assert digest_of(json.loads(value)) == digest
    assert link_hash(**json.loads(vectors[-1][0])) == vectors[-1][1]


def test_the_dice():
    seed, commitment, block = re.findall(r"\| `([0-9a-f]{64})` \|", PAGE)
    assert commitment_to(seed) == commitment
    assert hmac.digest(bytes.fromhex(seed), b"mirkwood:7:0", "sha256").hex() == block
    rolls = re.findall(r"^\| (\d+) \| `(\[.*?\])` \| `(\[.*?\])` \|", PAGE, re.MULTILINE)
    assert len(rolls) == 4
    for seq, sides, faces in rolls:
        dice = ServerDice(seed, "mirkwood", int(seq))
        assert [dice.roll(each) for each in json.loads(sides)] == json.loads(faces)
