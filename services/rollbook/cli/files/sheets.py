"""`rollbook import-sheet`, `export-sheet`, `export-bestiary` and `starting-points`."""

from collections.abc import Awaitable
from typing import Any, BinaryIO

import click
from msgspec import json

from rollbook.base.errors import RollbookError
from rollbook.base.printable import printable
from rollbook.campaigns.views import sheet_files
from rollbook.campaigns.views.view_reader import WordedRejection
from rollbook.cli.play.command_file import encoded
from rollbook.cli.play.replies import send_and_print
from rollbook.cli.queries import TerminalCall, query_command
from rollbook.cli.terminal import say, say_json
from rollbook.queries.sheet_files import preview_arrivals, save_bestiary, save_character
from rollbook.queries.starting_points import starting_point
from rollbook.queries.starting_points import starting_points as offered
from rollbook_projections import Words
from rollbook_projections.table.arrivals import Arrivals
from rollbook_projections.table.sheet_files import SavedFile

MAX_FILE_BYTES = 64 * 2**20
"""More than the fullest bestiary that can be saved."""


@query_command(preview_arrivals)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--hero", "--character", "id", metavar="ID", help="The new id. By default, a free one."
)
@click.option("--name", help="A new name for the character.")
@click.option("--player", metavar="MEMBER", help="Who plays the character.")
@click.option("--preview", is_flag=True, help="Show the result, and change nothing.")
async def import_sheet(
    call: TerminalCall, campaign: str, file: BinaryIO, preview: bool, **arrival: Any
) -> None:
    """Bring in a saved character or bestiary.

    FILE is from export-sheet, export-bestiary or an online character sheet that the game knows;
    - is standard input. The exit status is 1 if the rules refuse it, and 2 if it is not a sheet.
    """
    if len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise RollbookError(f"{file.name} is not a saved sheet: it is far too large")
    try:
        arrivals = await preview_arrivals.handle(call, campaign, data, **arrival, **call.who)
    except sheet_files.UnfitFile as error:
        raise RollbookError(f"{file.name}: {error}") from None
    except WordedRejection as error:
        raise click.ClickException(printable(f"{error}\nNothing was brought in.")) from None
    if call.as_json:
        say_json(arrivals)
    else:
        _print(arrivals, await call.words(campaign), in_full=preview)
    address = {"campaign": campaign, "actor": call.actor(await call.roster(campaign), call.who)}
    commands = [encoded(each.command, address) for each in arrivals.sheets if each.command]
    if not preview and not await send_and_print(
        call.campaigns, commands, as_json=call.as_json, language=call.who["language"]
    ):
        raise click.exceptions.Exit(1)


def _print(arrivals: Arrivals, words: Words, *, in_full: bool) -> None:
    for sheet in arrivals.sheets:
        if in_full and sheet.display:
            from rollbook.cli.views.sheets import print_display  # rich is slow to import

            print_display(sheet.name, [sheet.display.subtitle, sheet.id], sheet.display)
        if sheet.remark:
            say(sheet.remark)
        elif in_full and not sheet.display:
            say(f"{sheet.name} ({sheet.id})")
    if arrivals.not_understood:
        say("\n  ".join([words.say("saves.not_understood"), *arrivals.not_understood]))


@query_command(save_character, prints_file=True)
@click.argument("character", metavar="ID")
async def export_sheet(call: TerminalCall, campaign: str, character: str) -> None:
    """Write a character as a file for import-sheet."""
    await _export(save_character.handle(call, campaign, character, **call.who))


@query_command(save_bestiary, prints_file=True)
async def export_bestiary(call: TerminalCall, campaign: str) -> None:
    """Write all the hidden sheets as a file for import-sheet."""
    await _export(save_bestiary.handle(call, campaign, **call.who))


@query_command(offered)
@click.argument("seq", metavar="[NUMBER]", type=int, required=False)
async def starting_points(call: TerminalCall, campaign: str, seq: int | None) -> None:
    """List the sheets that new ones can start from, or write one as a file for import-sheet."""
    if seq is not None:
        await _export(starting_point.handle(call, campaign, seq, **call.who))
    elif call.as_json:
        say_json(await offered.handle(call, campaign, **call.who))
    else:
        for each in (await offered.handle(call, campaign, **call.who)).starting_points:
            say(f"{each.seq}  {each.name}")


async def _export(saved: Awaitable[SavedFile]) -> None:
    try:
        click.echo(json.format(json.encode(await saved)))
    except WordedRejection as error:
        raise RollbookError(str(error)) from None
