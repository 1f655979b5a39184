from contextlib import aclosing

import pytest

from harness.stack import Installation
from harness.waiting import until
from rollbook.store.connection import connect
from rollbook.store.server_warnings import server_warnings


async def warnings_about(group, node):
    async with aclosing(connect(group.url_of(node))) as redis:
        return await server_warnings(redis)


async def test_a_server_that_keeps_everything_gets_no_warning(group):
    assert await warnings_about(group, group.data_node()) == []


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("maxmemory-policy volatile-lru", "maxmemory-policy noeviction"),
        ("appendonly no", "appendonly yes"),
        ("appendfsync everysec", "appendfsync always"),
    ],
)
async def test_each_risk_is_named_with_its_remedy(group, setting, advice):
    (warning,) = await warnings_about(group, group.data_node(setting))

    assert advice in warning


async def test_a_server_that_forbids_config_is_judged_by_what_it_does_tell(group):
    node = group.data_node("maxmemory-policy allkeys-lru", 'rename-command CONFIG ""')
    (warning,) = await warnings_about(group, node)
    assert "evicts keys" in warning

    node.admin.execute_command("ACL", "SETUSER", "rollbook", "-info")
    assert await warnings_about(group, node) == []


def test_a_service_warns_as_it_starts(group, tmp_path):
    with Installation(tmp_path, group.url_of(group.data_node("appendonly no"))) as installation:
        projector = installation.start("projector")
        until(lambda: '"started"' in projector.output())

        assert "keeps no append-only file" in projector.output()
