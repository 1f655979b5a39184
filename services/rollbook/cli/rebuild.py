"""`rollbook rebuild`."""

import click

from rollbook.cli.options import Server, server_options
from rollbook.cli.terminal import say
from rollbook.errors import RollbookError
from rollbook.projector import service
from rollbook.projector.folding import DamagedLog
from rollbook.store import Store


@click.command()
@click.argument("campaign", required=False)
@server_options
def rebuild(campaign: str | None, server: Server) -> None:
    """Remake the views of a campaign, or of all, from the log alone."""
    server.run(_rebuild, campaign)


async def _rebuild(store: Store, only: str | None) -> None:
    damaged = []
    for campaign in [only] if only else await store.log.campaigns():
        try:
            say(f"{campaign}: rebuilt through entry {await service.rebuild(store, campaign)}")
        except DamagedLog as error:
            damaged.append(str(error))
    if damaged:
        raise RollbookError("\n".join(damaged))
