"""`rollbook send`."""

import sys
from typing import BinaryIO

import click
from msgspec import json

from rollbook.cli.options import Server, json_option, server_options
from rollbook.cli.running import run
from rollbook.cli.terminal import say_json
from rollbook.sender import Sender, new_command_id


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
@server_options
def send(file: BinaryIO, as_json: bool, server: Server) -> None:
    """Send a file of commands, in order."""
    commands = [json.encode({"id": new_command_id()} | json.decode(line)) for line in file]
    sys.exit(0 if run(_send(server, commands)) else 1)


async def _send(server: Server, commands: list[bytes]) -> bool:
    accepted = True
    async with await server.open() as store, Sender(store) as sender:
        async for reply in sender.send_all(commands):
            say_json(reply)
            accepted &= reply.accepted
    return accepted
