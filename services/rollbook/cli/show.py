"""`rollbook show`."""

import click

from rollbook.cli.options import Server, json_option, server_options
from rollbook.cli.running import run
from rollbook.cli.terminal import say_json
from rollbook.projector.reading import Reading, ViewJson
from rollbook_projections.table.roster import OPERATOR


@click.command()
@click.argument("campaign")
@click.argument("view", type=click.Choice(["company", "character"]))
@click.argument("character", required=False)
@click.option("--at", type=int)
@json_option
@server_options
def show(
    campaign: str, view: str, character: str | None, at: int | None, as_json: bool, server: Server
) -> None:
    """Show a view, now or as it was."""
    say_json(run(_read(server, campaign, character, at)))


async def _read(server: Server, campaign: str, character: str | None, at: int | None) -> ViewJson:
    async with await server.open() as store:
        if character:
            return await Reading(store).character(campaign, character, OPERATOR, at=at)
        return await Reading(store).company(campaign, OPERATOR, at=at)
