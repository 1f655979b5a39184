"""Handing a short command to a running `rollbook up`, which has the games loaded already.

This module must stay quick to import. The other end is `host.py`.
"""

import json
import os
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from rollbook.base.data_folder import DataFolder
from rollbook.base.errors import RollbookError
from rollbook.base.ports import LOOPBACK
from rollbook.cli.terminal import echo
from rollbook.cli.variables import PREFIX

READY = b"rollbook is ready\n"
PATIENCE_SECONDS = 1
"""For the other end to speak. Nothing is sent to a host that is busy, lest it be played late."""

_ANSWER_SECONDS = 120
_DATA = PREFIX + "DATA"
# A preview runs the rules with no time limit, which is no work for the supervisor of the services.
# A file is to be found from the caller's folder.
_DONE_HERE = ("-h", "--help", "--redis", "--preview", "--file")


def hand_over(line: Sequence[str]) -> int | None:
    """The exit status, or `None` if nothing was done, and this process must do the work."""
    variables = {name: value for name, value in os.environ.items() if name.startswith(PREFIX)}
    if variables.get(PREFIX + "REDIS_URL") or any(word.startswith(_DONE_HERE) for word in line):
        return None
    words, data = _without_data(line, variables.get(_DATA))
    with ExitStack() as opened:
        try:
            folder = DataFolder(Path(data) if data else None)
            connection = folder.connection()
            if not connection.commands_port:
                return None
            host = opened.enter_context(socket.socket())
            host.settimeout(PATIENCE_SECONDS)
            host.connect((LOOPBACK, connection.commands_port))
            heard = opened.enter_context(host.makefile("rb"))
            if heard.read(len(READY)) != READY:
                return None
        except (RollbookError, OSError):
            return None
        request = connection.token, words, variables | {_DATA: str(folder.path)}
        try:
            host.settimeout(_ANSWER_SECONDS)
            host.sendall(json.dumps(request).encode() + b"\n")
            status, printed = json.loads(heard.readline())
        except (OSError, ValueError):
            raise RollbookError(
                "`rollbook up` did not answer, and the command may have taken effect"
            ) from None
    for text, how in printed:
        echo(text, **how)
    return None if status is None else int(status)


def _without_data(line: Sequence[str], data: str | None) -> tuple[list[str], str | None]:
    """The rest of the line, and the folder that its `--data` names, or else `data`."""
    reader = click.Command(None, params=[click.Option(["--data"], default=data)])
    end = line.index("--") if "--" in line else len(line)
    lenient = {"ignore_unknown_options": True, "allow_extra_args": True}
    try:
        read = reader.make_context(None, list(line[:end]), **lenient)  # type: ignore[arg-type]
    except click.UsageError:
        return list(line), data
    return [*read.args, *line[end:]], read.params["data"]
