"""A running Rollbook, and an outsider's ways of using it."""

import json
import secrets
from contextlib import contextmanager
from functools import cached_property

import redis

from harness.processes import Processes, environment, rollbook
from harness.waiting import PATIENCE_SECONDS, until


def fresh_id(prefix="c"):
    return f"{prefix}-{secrets.token_hex(5)}"


class Installation(Processes):
    """A Redis server, and whichever services a test starts on it."""

    def __init__(self, folder, redis_url, **settings):
        super().__init__(folder, environment(ROLLBOOK_REDIS_URL=redis_url, **settings))
        self.redis_url = redis_url

    @cached_property
    def redis(self):
        return redis.Redis.from_url(self.redis_url, protocol=2)

    def cli(self, *args, **how):
        return rollbook(*args, env=self.env, **how)

    def publish(self, *messages):
        """Put commands in the inbox, as dicts or raw bytes, without waiting for a reply."""
        with self.redis.pipeline(transaction=False) as pipeline:
            for message in messages:
                data = message if isinstance(message, bytes) else json.dumps(message)
                pipeline.xadd("rollbook:commands", {"command": data})
            pipeline.execute()

    def replies(self, stream, count):
        """The replies on a stream, once there are at least `count`."""
        key = f"rollbook:replies:{stream}"
        until(lambda: self.redis.xlen(key) >= count, f"{count} replies", PATIENCE_SECONDS)
        return [json.loads(fields[b"reply"]) for _, fields in self.redis.xrange(key)]

    def send_all(self, commands):
        """The reply to each command, sent over raw Redis. Missing ids are filled in."""
        stream = fresh_id("test")
        commands = [{"id": fresh_id("id"), "reply_to": stream, **each} for each in commands]
        self.publish(*commands)
        wanted = {(each.get("campaign"), each["id"]) for each in commands}
        received = self.replies(stream, len(commands))
        while wanted - {(each["campaign"], each["id"]) for each in received}:
            received = self.replies(stream, len(received) + 1)  # a handover repeated some
        replies = {key: [] for key in wanted}
        for reply in received:
            replies[reply["campaign"], reply["id"]].append(reply)
        return [replies[each.get("campaign"), each["id"]].pop(0) for each in commands]

    def campaign(self, game="one_ring", **creation):
        """A new campaign: game master `gm`, players `ana` and `ben`, spectator `sam`."""
        campaign = LiveCampaign(self, fresh_id())
        campaign.created, *_ = campaign.play_all(
            {"type": "campaign.create", "name": "Test", "game": game, **creation},
            {"type": "member.add", "member": "ana", "role": "player"},
            {"type": "member.add", "member": "ben", "role": "player"},
            {"type": "member.add", "member": "sam", "role": "spectator"},
        )
        return campaign


class LiveCampaign:
    def __init__(self, installation, campaign_id):
        self.installation, self.id = installation, campaign_id

    def command(self, type, actor="gm", **fields):
        return {"campaign": self.id, "actor": actor, "type": type, **fields}

    def send(self, type, actor="gm", **fields):
        """The reply, accepted or not."""
        return self.installation.send_all([self.command(type, actor, **fields)])[0]

    def play(self, type, actor="gm", **fields):
        """The reply, which must be an acceptance."""
        return self.play_all(self.command(type, actor, **fields))[0]

    def play_all(self, *commands):
        replies = self.installation.send_all([self.command(**each) for each in commands])
        assert [reply for reply in replies if reply["status"] != "accepted"] == []
        return replies

    def entries(self):
        """The log as it is stored, without text."""
        stored = self.installation.redis.xrange(self.created["log"])
        return [json.loads(fields[b"entry"]) for _, fields in stored]

    def show(self, *view):
        return json.loads(self.installation.cli("show", self.id, *view, "--json").stdout)


@contextmanager
def running(folder, *flags, **settings):
    """`rollbook up` on `folder/data`, as an `Installation` with `http`, `token` and `up` added."""
    data = folder / "data"
    with Processes(folder, environment(**settings)) as parent:
        up = parent.start("up", "--data", data, "--port", 0, *flags)

        def announced():
            assert up.poll() is None, up.output()
            return "Invite players" in up.output()  # the last line, after the link

        until(announced, "rollbook up to serve")
        connection = json.loads((data / "connection.json").read_text())
        own = folder / fresh_id("logs")
        own.mkdir()
        with Installation(own, connection["redis"], ROLLBOOK_DATA=str(data), **settings) as stack:
            stack.http, stack.token = connection["http"], connection["token"]
            stack.up, stack.data = up, data
            yield stack
