"""The `rollbook` command."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from rollbook.base.errors import RollbookError
from rollbook.cli.variables import warn_of_unknown

# Each is imported only when it is asked for, so that a short command starts quickly.
COMMANDS = {
    "up": "processes.up:up",
    "service": "processes.user_service:service",
    "open": "processes.open:open_table",
    "send": "play.send:send",
    "show": "views.show:show",
    "invite": "members.invite:invite",
    "tokens": "members.invite:tokens",
    "revoke": "members.invite:revoke",
    "changes": "views.history:changes",
    "why": "views.history:why",
    "search": "views.search:search",
    "rows": "views.rows:rows",
    "replay": "files.replay:replay",
    "audit": "files.audit:audit",
    "open-screen": "play.screen:open_screen",
    "export": "files.transfer:export",
    "import": "files.transfer:import_",
    "export-sheet": "files.sheets:export_sheet",
    "export-bestiary": "files.sheets:export_bestiary",
    "starting-points": "files.sheets:starting_points",
    "import-sheet": "files.sheets:import_sheet",
    "erase": "upkeep.erase:erase",
    "status": "upkeep.status:status",
    "backup": "upkeep.backup:backup",
    "restore": "upkeep.restore:restore",
    "repair": "upkeep.repair:repair",
    "claim-archive": "upkeep.archive:claim_archive",
    "rebuild": "upkeep.rebuild:rebuild",
    "webhooks": "members.webhooks:webhooks",
    "dead-letters": "upkeep.dead_letters:dead_letters",
    "worker": "processes.services:worker",
    "projector": "processes.services:projector",
    "gateway": "processes.gateway:gateway",
    "relay": "processes.services:relay",
    "autobackup": "processes.autobackup:autobackup",
    "discord": "processes.discord:discord",
}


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
        from rollbook.cli.bootstrap import games_of
        from rollbook.cli.short.verbs import list_verbs

        super().format_commands(ctx, formatter)
        list_verbs(games_of(ctx), formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].startswith("-") or self.get_command(ctx, args[0]):
            return super().resolve_command(ctx, args)
        from rollbook.cli.bootstrap import games_of
        from rollbook.descriptions.verbs import all_verbs
        from rollbook_events.vocabulary import unknown

        known = [*COMMANDS, *(verb.word for verb in all_verbs(games_of(ctx)))]
        raise click.UsageError(str(unknown("command", args[0], known)), ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Imports make many objects and little garbage, and at the end nothing needs freeing.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        try:
            return super().main(*args, **kwargs)
        except RollbookError as error:  # such as a broken game, met before any command runs
            click.echo(f"Error: {error}", err=True)
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rollbook", message="rollbook %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """The system of record for tabletop role-playing campaigns."""
    warn_of_unknown(lambda: [main.get_command(context, name) for name in COMMANDS])
