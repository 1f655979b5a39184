"""Create a campaign, roll dice and read the roll back, on this machine's `rollbook up`."""

import sys

from rollbook.client import Client, Item

campaign = sys.argv[1] if len(sys.argv) > 1 else "python-demo"
create = {"id": "create", "type": "campaign.create", "name": "First steps", "game": "one_ring"}

with Client() as rollbook:
    rollbook.send(campaign, create, actor="gm", check=True)
    seen = rollbook.company(campaign).seq
    rollbook.send(campaign, {"type": "dice.roll", "formula": "2d6+1"}, actor="gm", check=True)

    item = next(rollbook.follow(campaign, after=seen))
    if isinstance(item, Item):
        print(item.lines[0].text)
