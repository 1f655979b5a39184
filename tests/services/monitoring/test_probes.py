import json
import re
import socket

from prometheus_client.parser import text_string_to_metric_families

from harness import ROOT
from harness.gateway import Caller, port_of, start_gateway
from harness.receiver import Receiver
from harness.servers import LocalRedis
from harness.stack import Installation
from harness.waiting import until
from rollbook.base.ports import free_port


def monitored(installation, *services):
    processes = [installation.start(service, "--metrics-port", 0) for service in services]
    return [Caller(f"http://127.0.0.1:{port_of(process)}", None) for process in processes]


def families(service):
    return list(text_string_to_metric_families(service.get("/metrics").text))


def figures(service):
    """Each sample by its name, without `rollbook_`, followed by its labels' values."""
    return {
        " ".join([each.name.removeprefix("rollbook_"), *each.labels.values()]): each.value
        for family in families(service)
        for each in family.samples
    }


def shows(service, wanted):
    until(lambda: figures(service).items() >= wanted.items(), f"the metrics {wanted}")


def test_a_service_is_healthy_without_redis_and_ready_only_with_it(tmp_path):
    server = LocalRedis(tmp_path / "redis")
    with Installation(tmp_path, server.url) as installation:
        [worker] = monitored(installation, "worker")

        def state():
            health, readiness = worker.get("/healthz"), worker.get("/readyz")
            return health.status_code, readiness.status_code, figures(worker)["redis_up"]

        assert state() == (200, 503, 0)
        with server:
            until(lambda: state() == (200, 200, 1), "readiness")
            assert worker.get("/elsewhere").status_code == 404
        until(lambda: state() == (200, 503, 0), "the loss of Redis to show")


def test_a_gateway_that_starts_before_redis_is_healthy_and_then_serves(tmp_path):
    server, port = LocalRedis(tmp_path / "redis"), free_port()
    with Installation(tmp_path, server.url) as installation:
        process = installation.start("gateway", "--port", port)
        gateway = Caller(f"http://127.0.0.1:{port_of(process)}", None)

        def statuses():
            return [gateway.get(path).status_code for path in ("/healthz", "/readyz", "/v1/me")]

        assert statuses() == [200, 503, 503]
        with server:
            until(lambda: process.output().count('"listening"') == 2, "the gateway to take over")
            assert statuses() == [200, 200, 401]


def test_a_visitor_through_a_tunnel_gets_no_metrics(installation):
    gateway = Caller(start_gateway(installation).http, None)
    for service in (gateway, *monitored(installation, "worker")):
        assert service.get("/metrics").status_code == 200
        for header in ("Forwarded", "X-Forwarded-For"):
            visit = service.request("GET", "/metrics", headers={header: "192.0.2.1"})
            assert visit.status_code == 404


def test_metrics_follow_commands_from_the_queue_to_a_webhook(installation):
    gateway = Caller(start_gateway(installation).http, None)
    installation.publish(b"not JSON", b"nor this")
    shows(gateway, {"queued_commands": 2, "unserved_shards worker": 16, "dead_letters": 0})
    assert figures(gateway)["queue_lag_seconds"] > 0

    [worker] = monitored(installation, "worker")
    campaign = installation.campaign()
    campaign.play("dice.roll", id="twice", formula="d6")
    campaign.play("dice.roll", id="twice", formula="d6")
    campaign.send("dice.roll", "sam", formula="d6")
    outcomes = {"accepted": 5, "duplicate": 1, "invalid": 2, "forbidden": 1, "internal": 0}
    shows(worker, {f"worker_commands_total {name}": count for name, count in outcomes.items()})
    shows(worker, {"queued_commands": 0, "dead_letters": 2, "campaigns": 1, "stale_views": 1})
    seen = figures(worker)
    assert (seen["leases_held"], seen["unserved_shards worker"]) == (18, 0)
    assert seen["worker_reply_seconds_count"] >= 4
    assert min(seen["worker_reply_seconds_sum"], seen["projector_lag_seconds"]) > 0

    with Receiver() as receiver:
        installation.cli("webhooks", "add", campaign.id, receiver.url, "--after", 3)
        shows(gateway, {"webhook_backlog": 2})
        projector, relay = monitored(installation, "projector", "relay")
        shows(projector, {"stale_views": 0, "projector_lag_seconds": 0})
        shows(relay, {"relay_posts_total delivered": 2, "webhook_backlog": 0})
        receiver.answer = lambda request: (500, {}, b"")
        campaign.play("dice.roll", formula="d6")
        shows(relay, {"failing_webhooks": 1})
        assert figures(relay)["relay_posts_total failed"] >= 1

    served = [family for each in (gateway, worker, projector, relay) for family in families(each)]
    assert campaign.id not in json.dumps([family.samples for family in served])
    names = {each.name for each in served if re.fullmatch("rollbook_.*(?<!_created)", each.name)}
    documented = re.findall(
        r"`(rollbook_\w+?)(?:_total)?`", (ROOT / "docs/hosts/operating.md").read_text()
    )
    assert names == set(documented)


def test_a_port_in_use_stops_the_service_at_its_start(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = installation.cli("projector", "--metrics-port", port, status=2)
    assert f"port {port}" in refused.stderr
