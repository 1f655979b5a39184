"""Replicas, Sentinel and Cluster as local processes, with TLS and the ACL users of the docs.

Failovers are ordered by the test. Left to their timers, they would also start on a busy machine.
"""

import os
import re
import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote

import pytest
import redis
import trustme
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.retry import Retry

from harness import ROOT
from harness.waiting import eventually, until
from rollbook.base.errors import RollbookError
from rollbook.base.ports import LOOPBACK, free_port
from rollbook.up.programs import from_conda_forge
from rollbook.up.redis_binary import find_server

DOCS = ROOT / "docs/hosts/redis.md"
SERVERS = {
    "redis-7.0": ("redis-server", "7.0.*"),
    "redis-8": ("redis-server", "8.*"),
    "valkey": ("valkey-server", ">=8"),
}
PASSWORD = "p@ss/w0rd#"
_ADMIN_PASSWORD = "admin-password"
_NEVER_MILLISECONDS = 600_000


def server_program(name):
    """One of `SERVERS`. Where it cannot be had the test is skipped, except in CI."""
    try:
        if name == "redis-7.0" and b" v=7.0." in subprocess.check_output([find_server(), "-v"]):
            return find_server()
        return from_conda_forge(*SERVERS[name])
    except RollbookError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"{name} cannot be had here: {error.__cause__}")


def documented_user(name):
    rules = re.search(rf"^user {name} .*", DOCS.read_text("utf-8"), re.MULTILINE)[0]
    return rules.replace(">PASSWORD", f'">{PASSWORD}"')


class Node:
    def __init__(self, group, settings, flags):
        self.port = free_port()
        folder = group.folder / str(self.port)
        folder.mkdir(parents=True)
        self._log, config = folder / "log", folder / "redis.conf"
        listen = [f"port {self.port}"]
        if group.tls:
            listen = ["port 0", f"tls-port {self.port}", "tls-replication yes", "tls-cluster yes"]
            listen += [f'tls-{part}-file "{file}"' for part, file in group.tls.items()]
        common = [f"bind {LOOPBACK}", f'dir "{folder}"', f"requirepass {_ADMIN_PASSWORD}"]
        config.write_text("\n".join([*common, *listen, *settings, ""]))
        self._command = [group.program, config, *flags]
        self.admin = redis.Redis(
            LOOPBACK,
            self.port,
            password=_ADMIN_PASSWORD,
            protocol=2,
            retry=Retry(NoBackoff(), 1),
            socket_timeout=60,
            ssl=bool(group.tls),
            **group.tls_options,
        )

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log)
        until(self._answers, "a node to start")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.admin.close()

    def follows(self, primary):
        info = self.admin.info("replication")
        return (info.get("master_port"), info.get("master_link_status")) == (primary.port, "up")

    def refusals(self, code):
        return self.admin.info("errorstats").get(f"errorstat_{code}", {}).get("count", 0)

    def _answers(self):
        assert self.process.poll() is None, self._log.read_text()
        with suppress(redis.RedisError):
            return self.admin.ping()
        return False


class Group(ExitStack):
    """Servers that end together. With `tls`, both sides must show a certificate."""

    def __init__(self, folder, program=None, *, tls=False):
        super().__init__()
        self.folder, self.program = folder, program or find_server()
        self.tls, self.tls_options = {}, {}
        if tls:
            ca, both = folder / "ca.pem", folder / "certificate-and-key.pem"
            authority = trustme.CA()
            authority.cert_pem.write_to_path(ca)
            authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(both)
            self.tls = {"ca-cert": ca, "cert": both, "key": both}
            self.tls_options = {"ssl_ca_certs": str(ca), "ssl_certfile": str(both)}

    def node(self, *settings, flags=()):
        node = Node(self, settings, flags)
        self.callback(node.kill)
        node.start()
        return node

    def data_node(self, *settings):
        return self.node(
            "appendonly yes",
            "appendfsync always",
            'save ""',
            "repl-diskless-sync-delay 0",
            f"masterauth {_ADMIN_PASSWORD}",
            documented_user("rollbook"),
            *settings,
        )

    def replica_of(self, primary):
        replica = self.data_node(f"replicaof {LOOPBACK} {primary.port}")
        until(lambda: replica.follows(primary), "a replica to catch up")
        return replica

    def url_of(self, *nodes, kind="", path="", **options):
        hosts = ",".join(f"{LOOPBACK}:{node.port}" for node in nodes)
        query = "&".join(f"{k}={quote(v)}" for k, v in (self.tls_options | options).items())
        scheme = ("rediss" if self.tls else "redis") + kind
        return f"{scheme}://rollbook:{quote(PASSWORD, safe='')}@{hosts}/{path}?{query}"


class Sentinels(Group):
    """A primary, two replicas and three Sentinels."""

    def start(self):
        self.primary = self.data_node()
        self.nodes = [self.primary, self.replica_of(self.primary), self.replica_of(self.primary)]
        watch = [
            f"sentinel monitor tables {LOOPBACK} {self.primary.port} 2",
            f"sentinel auth-pass tables {_ADMIN_PASSWORD}",
            f"sentinel down-after-milliseconds tables {_NEVER_MILLISECONDS}",
            documented_user("rollbook-sentinel"),
        ]
        self.sentinels = [self.node(*watch, flags=["--sentinel"]) for _ in range(3)]
        login = {"sentinel_username": "rollbook-sentinel", "sentinel_password": PASSWORD}
        self.url = self.url_of(*self.sentinels, kind="+sentinel", path="tables", **login)
        return self

    def fail_over(self):
        """Have a replica promoted, whether or not the primary still runs."""
        leader, old = self.sentinels[-1].admin, self.primary

        def promoted():
            port = int(leader.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "tables")[1])
            if port != old.port:
                return next(node for node in self.nodes if node.port == port)
            with suppress(redis.ResponseError):  # It is under way, or no replica is known yet.
                leader.execute_command("SENTINEL", "FAILOVER", "tables")
            return None

        self.primary = until(promoted, "Sentinel to promote a replica")


class Cluster(Group):
    """Two primaries with half of the slots each, and a replica of each."""

    def start(self):
        self.nodes = [self._member() for _ in range(4)]
        self.primaries, half = self.nodes[:2], REDIS_CLUSTER_HASH_SLOTS // 2
        self.replicas = dict(zip(self.primaries, self.nodes[2:], strict=True))
        for number, node in enumerate(self.nodes):
            _cluster(node, "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(self.primaries):
            _cluster(node, "ADDSLOTSRANGE", number * half, (number + 1) * half - 1)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                _cluster(node, "MEET", LOOPBACK, other.port, other.bus_port)
        for primary, replica in self.replicas.items():
            until(lambda p=primary, r=replica: p.id in _cluster(r, "NODES"), "nodes to meet")
            _cluster(replica, "REPLICATE", primary.id)
        until(self._is_whole, "the cluster to form")
        self.url = self.url_of(*self.primaries, kind="+cluster")
        return self

    def primary_of(self, key):
        slot = key_slot(key.encode())
        ranges = _cluster(self.primaries[0], "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    async def has_refused_with(self, code):
        """Returns once a primary has given this error again. In a migration either end may."""

        def count():
            return sum(node.refusals(code) for node in self.primaries)

        before = count()
        await eventually(lambda: count() > before, f"a client to meet {code}")

    def crash_and_fail_over(self, old):
        """Kill a primary, promote its replica, and bring the old one back to follow that."""
        # A replica that has not heard of a migration would take over without its epoch or slot.
        self._await_agreement()
        # One whose epoch is the greatest takes over without a new one, and ties with `old`.
        (other,) = set(self.primaries) - {old}
        _cluster(other, "BUMPEPOCH")
        self._await_agreement()
        old.kill()
        new = self.replicas.pop(old)
        _cluster(new, "FAILOVER", "TAKEOVER")
        self.replicas[new], self.primaries[self.primaries.index(old)] = old, new
        old.start()
        until(self._is_whole, "the cluster to mend")

    def migrate(self, key):
        """Move a key's slot to the other primary. Yields with half of its keys moved, then all."""
        slot, source = key_slot(key.encode()), self.primary_of(key)
        (target,) = set(self.primaries) - {source}
        _cluster(target, "SETSLOT", slot, "IMPORTING", source.id)
        _cluster(source, "SETSLOT", slot, "MIGRATING", target.id)

        def move(most):
            keys = _cluster(source, "GETKEYSINSLOT", slot, most)
            if keys:
                source.admin.migrate(LOOPBACK, target.port, keys, 0, 60_000, auth=_ADMIN_PASSWORD)

        move(_cluster(source, "COUNTKEYSINSLOT", slot) // 2)
        yield
        move(1_000_000)
        yield
        for node in (target, source):
            _cluster(node, "SETSLOT", slot, "NODE", target.id)

    def _member(self):
        bus_port = free_port()
        node = self.data_node(
            "cluster-enabled yes",
            f"cluster-port {bus_port}",
            f"cluster-node-timeout {_NEVER_MILLISECONDS}",
            "cluster-allow-replica-migration no",
        )
        node.bus_port, node.id = bus_port, _cluster(node, "MYID")
        return node

    def _await_agreement(self):
        until(lambda: len(set(map(_known_to, self.nodes))) == 1, "the nodes to agree")

    def _is_whole(self):
        return all(replica.follows(primary) for primary, replica in self.replicas.items()) and all(
            b"cluster_state:ok" in _cluster(node, "INFO")
            and all(other.id in _cluster(node, "NODES") for other in self.nodes)
            for node in self.nodes
        )


def _known_to(node):
    """The cluster's epoch, and the port that serves each range of slots."""
    epoch = re.search(rb"cluster_current_epoch:(\d+)", _cluster(node, "INFO"))[1]
    ranges = _cluster(node, "SLOTS")
    return epoch, frozenset((first, last, owner[1]) for first, last, owner, *_ in ranges)


def _cluster(node, *args):
    return node.admin.execute_command("CLUSTER", *args)
