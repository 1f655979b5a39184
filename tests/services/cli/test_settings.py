import os
import re
from collections import defaultdict

import click
import pytest
from click.testing import CliRunner

from harness import ROOT
from harness.processes import environment, rollbook
from rollbook.cli import main, variables
from rollbook.cli.index import COMMANDS


def options_of(command):
    yield from (each for each in command.params if each.envvar)
    for inner in getattr(command, "commands", {}).values():
        yield from options_of(inner)


def test_the_manual_gives_every_setting_with_its_flag_and_its_default():
    settings = defaultdict(set)
    for name in [*COMMANDS, "roll"]:
        for option in options_of(main.get_command(click.Context(main), name)):
            settings[option.envvar].add(option)
    manual = (ROOT / "docs/hosts/operating.md").read_text()
    table = re.findall(r"^\| (.*) \| `(ROLLBOOK_\w+)` \| (.*?) \|", manual, re.MULTILINE)
    rows = {variable: (flag, default) for flag, variable, default in table}
    assert rows.keys() == variables.KNOWN
    for variable, options in settings.items():
        for option in options:
            assert rows[variable][0] == f"`{option.opts[0]}`"
            if type(option.default) in (int, str):
                assert rows[variable][1] == f"`{option.default}`"


def test_an_unknown_variable_is_named_with_its_near_spelling_but_not_its_value(installation):
    given = {"ROLLBOOK_REDIS": "hunter2", "rollbook_port": "1", "ROLLBOOK_ZZZ": "1"}
    known = {"ROLLBOOK_RATE_LIMIT": "5", "ROLLBOOK_TOKEN": "t"}
    assert rollbook("dead-letters", env=installation.env | given | known).stderr.splitlines() == [
        "Warning: ROLLBOOK_REDIS is not a setting, and is ignored; "
        "did you mean ROLLBOOK_REDIS_URL?",
        "Warning: ROLLBOOK_ZZZ is not a setting, and is ignored",
        "Warning: rollbook_port is not a setting, and is ignored; did you mean ROLLBOOK_PORT?",
    ]


@pytest.mark.parametrize(
    ("command", "variable", "value"),
    [
        ("worker", "ROLLBOOK_METRICS_PORT", "70000"),
        ("relay", "ROLLBOOK_LOG_LEVEL", "loud"),
        ("projector", "ROLLBOOK_CACHE", "lots"),
        ("gateway", "ROLLBOOK_PUBLIC_URL", "dice.example.org"),
        ("up", "ROLLBOOK_WORKERS", "0"),
    ],
)
def test_a_bad_value_stops_a_service_at_its_start(command, variable, value, tmp_path):
    env = dict.fromkeys(os.environ.keys() - environment().keys()) | {variable: value}
    refused = CliRunner().invoke(main, [command, "--data", tmp_path], env=env)
    assert refused.exit_code == 2
    assert variable in refused.stderr
