"""The click command behind a verb."""

from typing import Any

import click
import msgspec

from rollbook.campaigns import Campaigns
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.cli.options import (
    ServerOptions,
    actor_option,
    campaign_option,
    json_option,
    language_option,
    server_options,
)
from rollbook.cli.play.command_file import encoded
from rollbook.cli.play.replies import WORDING, send_and_print
from rollbook.cli.short.form import Form
from rollbook.cli.short.hints import print_pending
from rollbook.cli.short.seat import find_campaign
from rollbook.cli.short.verbs import groups_of, meanings_of
from rollbook.cli.terminal import say, say_json
from rollbook.descriptions.verbs import Verb, all_verbs
from rollbook_events import Language, Rejection
from rollbook_events.table.commands import CreateCampaign, RollDice
from rollbook_projections import Pending
from rollbook_projections.table.games import Games
from rollbook_projections.table.roster import OPERATOR, Roster
from rollbook_rules.table.notation import mentions_dice
from rollbook_rules.table.permissions import first_game_master

CALLERS_VARIABLES = f"{__name__}.variables"
"""In a context's `meta`: the environment of another process, for which the command is run."""


class _ShortCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (variables := ctx.meta.get(CALLERS_VARIABLES)) is not None:
            for each in self.params:
                each.default, each.envvar = variables.get(each.envvar) or each.default, None
        return super().parse_args(ctx, args)


def command_for(games: Games, word: str) -> click.Command | None:
    verbs = meanings_of(games, word)
    if len(verbs) > 1:
        return _by_campaign(games, word, verbs)
    if verbs:
        return _short_command(verbs[0])
    groups, name = groups_of(games), word.replace("_", "-")
    return group_for(games, name, groups[name]) if name in groups else None


def group_for(games: Games, word: str, game: str | None) -> click.Group:
    """One game's commands, as in `rollbook one-ring roll`. With no `game`, those of every game."""
    verbs = {verb.word: verb for verb in all_verbs(games) if verb.game == game}

    class Verbs(click.Group):
        def list_commands(self, ctx: click.Context) -> list[str]:
            return list(verbs)

        def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
            return _short_command(verbs[cmd_name]) if cmd_name in verbs else None

    title = games.systems[game].title if game else "Members, sessions, scenes, dice and the story"
    return Verbs(word, help=f"{title}.")


def _short_command(verb: Verb) -> click.Command:
    form = Form(verb.command)

    settings = {"ignore_unknown_options": form.takes_negative_word()}

    @click.command(verb.word, _ShortCommand, help=verb.command.__doc__, context_settings=settings)
    @click.argument("words", nargs=-1, metavar=form.usage())
    @campaign_option
    @actor_option
    @click.option("--preview", is_flag=True, help="Say what it would bring, and write nothing.")
    @json_option
    @language_option
    @server_options
    def command(words: tuple[str, ...], server: ServerOptions, **options: Any) -> None:
        fields = form.filled(words, options)
        if not server.run_with_games(_play, verb, fields, options):
            raise click.exceptions.Exit(1)

    # A field takes its flag from any option of ours that has the same name.
    own = form.options()
    taken = {flag for option in own for flag in option.opts}
    command.params = [*own, *(each for each in command.params if not taken & set(each.opts))]
    return command


async def _play(
    campaigns: Campaigns, verb: Verb, fields: dict[str, Any], options: dict[str, Any]
) -> bool:
    as_json, language = options.get("as_json", False), options.get("language")
    if verb.command is CreateCampaign:
        command = encoded(fields, {"actor": options["actor"] or "gm"})
        return await send_and_print(campaigns, [command], as_json=as_json)

    words = [value for value in fields.values() if isinstance(value, str)]
    roster = await find_campaign(campaigns, options.get("campaign"), [verb.game], words)
    actor = options["actor"] or first_game_master(roster.members)
    command = encoded(fields, {"campaign": roster.campaign, "actor": actor})
    if options.get("preview"):
        return await _preview(campaigns, command, language, as_json=as_json)
    accepted = await send_and_print(campaigns, [command], as_json=as_json, language=language)
    if not as_json:
        await _print_pending(campaigns, roster, language)
    return accepted


async def _preview(
    campaigns: Campaigns, command: bytes, language: Language | None, *, as_json: bool
) -> bool:
    try:
        preview = await ViewReader(campaigns).preview(command, language)
    except Rejection as rejection:
        say(f"{rejection} ({rejection.code})", err=True)
        return False
    if as_json:
        say_json(preview)
    else:
        say("\n".join([preview.text, *(f"{c.percent:6}%  {c.label}" for c in preview.chances)]))
    return True


async def _print_pending(campaigns: Campaigns, roster: Roster, language: Language | None) -> None:
    company = await ViewReader(campaigns).company(roster.campaign, OPERATOR, language=language)
    pending = msgspec.convert(company["pending"], list[Pending])
    print_pending(campaigns.games, pending, campaigns.games.words(roster, language, WORDING))


def _by_campaign(games: Games, word: str, verbs: list[Verb]) -> click.Command:
    """A verb of several games: the campaign's game says how to read the rest of the line."""

    class Dispatcher(_ShortCommand):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            ctx.obj = list(args)
            return super().parse_args(ctx, args)

        def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
            for verb in verbs:
                command = _short_command(verb)
                formatter.write_text(f"In {games.systems[verb.game or ''].title}:")
                command.format_help(click.Context(command, ctx.parent, word), formatter)
                formatter.write_paragraph()

    @click.command(word, cls=Dispatcher, context_settings={"ignore_unknown_options": True})
    @click.argument("words", nargs=-1, type=click.UNPROCESSED)
    @campaign_option
    @server_options
    def command(words: tuple[str, ...], campaign: str | None, server: ServerOptions) -> None:
        ctx, by_game = click.get_current_context(), {verb.game: verb for verb in verbs}
        first = next((each for each in words if not each.startswith("-")), "")
        is_formula = word == "roll" and mentions_dice(first)

        def can_read(game: str) -> bool:
            return is_formula or _can_read(by_game[game], ctx)

        roster = server.run_with_games(find_campaign, campaign, by_game, words, can_read)
        if is_formula and first not in roster.characters:
            [by_game[roster.game]] = meanings_of(games, RollDice.type_name())
        if not (verb := by_game.get(roster.game)):
            title = games.systems[roster.game].title
            raise click.ClickException(f"{roster.campaign} plays {title}, which has no '{word}'")
        meant = _short_command(verb)
        args = ["--campaign", roster.campaign, *ctx.obj]
        with meant.make_context(word, args, parent=ctx.parent) as inner:
            meant.invoke(inner)

    return command


def _can_read(verb: Verb, ctx: click.Context) -> bool:
    try:
        typed = _short_command(verb).make_context(verb.word, [*ctx.obj], parent=ctx.parent).params
        Form(verb.command).filled(typed["words"], typed)
    except click.UsageError:
        return False
    return True
