"""Create a campaign, then print each of its rolls, from the first on, until Ctrl-C.

Needs ROLLBOOK_REDIS_URL. The log holds secret entries too: this leaves them out.
"""

import asyncio
import json
import logging
import os
import secrets
import sys

from faststream import FastStream
from faststream.redis import RedisBroker, StreamSub

CAMPAIGN = sys.argv[1] if len(sys.argv) > 1 else "faststream-demo"
ME = f"faststream-{secrets.token_hex(4)}"

broker = RedisBroker(os.environ["ROLLBOOK_REDIS_URL"], log_level=logging.DEBUG)
app = FastStream(broker, logger=None)
following = asyncio.Event()


@app.after_startup
async def play() -> None:
    envelope = {"campaign": CAMPAIGN, "actor": "gm", "reply_to": ME}
    for command in (
        {"id": "create", "type": "campaign.create", "name": "First steps", "game": "one_ring"},
        {"id": f"roll-{ME}", "type": "dice.roll", "formula": "2d6+1"},
    ):
        await broker.publish({**envelope, **command}, stream="rollbook:commands")


# Without `last_id`, FastStream would skip whatever was written before it subscribed.
@broker.subscriber(stream=StreamSub(f"rollbook:replies:{ME}", last_id="0"))
async def on_reply(fields: dict[str, str]) -> None:
    reply = json.loads(fields["reply"])
    if reply["status"] == "rejected":
        print(f"{reply['id']}: {reply['error']['message']}", file=sys.stderr)
    elif "log" in reply and not following.is_set():  # A reply can come twice.
        following.set()
        log = broker.subscriber(stream=StreamSub(reply["log"], last_id="0"))
        log(on_entry)
        await log.start()


async def on_entry(fields: dict[str, str]) -> None:
    entry = json.loads(fields["entry"])
    if "audience" not in entry["body"]:
        for event in entry["body"]["events"]:
            if event["type"] == "dice.rolled":
                print(f"#{entry['seq']} {event['formula']} = {event['total']}", flush=True)


if __name__ == "__main__":
    asyncio.run(app.run())
