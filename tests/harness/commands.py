"""Table commands as JSON, for tests of the machinery that carries them."""

import json

from harness.stack import fresh_id


def command(campaign, type, **fields):
    body = {"id": fresh_id("id"), "campaign": campaign, "actor": "gm", "type": type}
    return json.dumps(body | fields).encode()


def create(campaign):
    return command(campaign, "campaign.create", name="Test", game="yokai_senso")


def roll(campaign, **fields):
    return command(campaign, "dice.roll", formula="2d6", **fields)


def rolls(campaign, count, **fields):
    return [roll(campaign, **fields) for _ in range(count)]
