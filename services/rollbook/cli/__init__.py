"""The `rollbook` command."""

from importlib import import_module

import click

# Each is imported only when it is asked for, so that a short command starts quickly.
COMMANDS = {
    "up": "up:up",
    "send": "send:send",
    "show": "show:show",
    "rebuild": "rebuild:rebuild",
    "dead-letters": "dead_letters:dead_letters",
    "worker": "services:worker",
    "projector": "services:projector",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rollbook", message="rollbook %(version)s")
def main() -> None:
    """The system of record for tabletop role-playing campaigns."""
