"""The lists of commands in `rollbook --help`."""

import click

from rollbook.cli.bootstrap import games_of
from rollbook.cli.index import COMMANDS
from rollbook.cli.short.commands import group_for
from rollbook.cli.short.verbs import groups_of

_EVERYDAY = {
    "Getting started": ["up", "open", "create", "member-add", "invite"],
    "Playing": ["dice-roll", "story-post", "undo", "show", "send"],
    "Keeping the record": ["replay", "audit", "export", "import", "backup", "restore", "status"],
}


def list_everyday(root: click.Group, ctx: click.Context, formatter: click.HelpFormatter) -> None:
    for title, words in _EVERYDAY.items():
        _list(title, words, root, ctx, formatter)
    games = games_of(ctx)
    with formatter.section("Each game's commands (rollbook GAME --help)"):
        groups = groups_of(games).items()
        formatter.write_dl([(word, group_for(games, word, id).help or "") for word, id in groups])
    formatter.write_paragraph()
    formatter.write_text("rollbook --help-all lists every command.")


def list_all(root: click.Group, ctx: click.Context, formatter: click.HelpFormatter) -> None:
    _list("Commands", list(COMMANDS), root, ctx, formatter)
    games = games_of(ctx)
    for word, game in groups_of(games).items():
        group = group_for(games, word, game)
        _list(f"rollbook {word}", group.list_commands(ctx), group, ctx, formatter)


def _list(
    title: str,
    words: list[str],
    group: click.Group,
    ctx: click.Context,
    formatter: click.HelpFormatter,
) -> None:
    commands = ((word, group.get_command(ctx, word)) for word in words)
    with formatter.section(title):
        formatter.write_dl([(word, each.get_short_help_str(60)) for word, each in commands if each])
