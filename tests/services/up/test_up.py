import json
import signal
import socket

import psutil

from harness.games import GAMES
from harness.gateway import Caller
from harness.processes import rollbook
from harness.sheets import hero, roll
from harness.stack import LiveCampaign, running
from harness.waiting import until


def children(stack):
    return psutil.Process(stack.up.pid).children(recursive=True)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_killing_up_leaves_no_process_and_a_restart_loses_nothing(tmp_path):
    with running(tmp_path, "--workers", 2) as stack:
        campaign = stack.campaign()
        _, first = campaign.play_all(hero(), roll(id="r1"))
        sheet, token, family = campaign.show("character", "lifstan"), stack.token, children(stack)
        stack.up.kill()
        until(lambda: all(map(is_gone, family)), "the children to end")

    with running(tmp_path, "--shards", 3) as stack:
        campaign = LiveCampaign(stack, campaign.id)
        assert (campaign.show("character", "lifstan"), stack.token) == (sheet, token)
        assert campaign.play(**roll(id="r1")) == first | {"duplicate": True}
        assert campaign.play(**roll())["seq"] == first["seq"] + 1

        family = children(stack)
        stack.up.send_signal(signal.SIGINT)
        assert stack.up.wait(60) == 0
        assert all(map(is_gone, family))
        assert not (stack.data / "connection.json").exists()


def test_up_guards_its_folder_and_restarts_whatever_dies(tmp_path):
    with running(tmp_path) as stack:
        assert (stack.data / "connection.json").stat().st_mode & 0o777 == 0o600
        second = rollbook("up", "--data", stack.data, "--port", 0, status=2)
        assert "already in use" in second.stderr
        settings = stack.redis.config_get("append*", "bind", "maxmemory-policy")
        assert (settings["appendonly"], settings["appendfsync"]) == ("yes", "always")
        assert (settings["bind"], settings["maxmemory-policy"]) == ("127.0.0.1", "noeviction")

        campaign, family = stack.campaign(), children(stack)
        for child in family:
            child.kill()
        until(lambda: len(set(children(stack)) - set(family)) == len(family), "the restarts")
        command = json.dumps(campaign.command("dice.roll", id="again", formula="d6"))
        sent = until(lambda: stack.cli("send", "-", "--json", stdin=command, status=None).stdout)
        assert json.loads(sent)["seq"] == 5


def test_the_demos_are_played_and_printed_once(tmp_path):
    with running(tmp_path, "--demo") as stack:
        printed = stack.up.output()
        rebuilt = stack.cli("rebuild").stdout
    assert "The One Ring" in printed
    assert "Yôkai Sensô" in printed
    assert "✗" not in printed
    with running(tmp_path, "--demo") as stack:
        assert stack.cli("rebuild").stdout == rebuilt
        assert stack.up.output().count("tells the demo again") == len(GAMES.systems)


def test_a_public_url_is_in_every_invitation(tmp_path):
    with running(tmp_path, "--public-url", "https://dice.example/") as stack:
        campaign = stack.campaign()
        operator = Caller(stack.http, stack.token, campaign.id)
        asked = operator.request("POST", "tokens", json={"member": "ana"})
        assert asked.json()["url"].startswith("https://dice.example/#")
        assert "link:  https://dice.example/#" in stack.cli("invite", campaign.id, "ana").stdout
        assert "Players reach it at https://dice.example," in stack.up.output()


def test_up_names_the_flag_that_lets_phones_in(stack):
    assert "add --host 0.0.0.0" in stack.up.output()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = rollbook("up", "--data", tmp_path, "--port", port, status=2)
    assert f"port {port}" in refused.stderr
