"""The `rollbook` command."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from rollbook.base.errors import RollbookError
from rollbook.cli.index import COMMANDS
from rollbook.cli.variables import warn_of_unknown


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in COMMANDS and args[0][:1] != "-" and not ctx.resilient_parsing:
            from rollbook.cli.short.remote import hand_over

            if (status := hand_over(args)) is not None:
                ctx.exit(status)
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from rollbook.cli.bootstrap import games_of
            from rollbook.cli.short.commands import command_for

            return command_for(games_of(ctx), cmd_name)
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from rollbook.cli.overview import list_everyday

        list_everyday(self, ctx, formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].startswith("-") or self.get_command(ctx, args[0]):
            return super().resolve_command(ctx, args)
        from rollbook.cli.bootstrap import games_of
        from rollbook.cli.short.verbs import bare_verbs, groups_of
        from rollbook_events.vocabulary import unknown

        games = games_of(ctx)
        known = [*COMMANDS, *groups_of(games), *(verb.word for verb in bare_verbs(games))]
        raise click.UsageError(str(unknown("command", args[0], known)), ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Imports make many objects and little garbage, and at the end nothing needs freeing.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().main(*args, **kwargs)
        except RollbookError as error:  # such as a broken game, met before any command runs
            click.echo(f"Error: {error}", err=True)
            sys.exit(2)


def _help_all(ctx: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        from rollbook.cli.overview import list_all

        list_all(main, ctx, formatter := ctx.make_formatter())
        click.echo(formatter.getvalue(), nl=False)
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rollbook", message="rollbook %(version)s")
@click.option(
    "--help-all", is_flag=True, expose_value=False, callback=_help_all, help="List every command."
)
@click.pass_context
def main(context: click.Context) -> None:
    """The system of record for tabletop role-playing campaigns."""
    warn_of_unknown(lambda: [main.get_command(context, name) for name in COMMANDS])
