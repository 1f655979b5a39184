"""`rollbook import-journal` and `export-journal`."""

import sys
from io import BytesIO
from typing import BinaryIO

import click

from rollbook.base.errors import RollbookError
from rollbook.base.printable import one_line
from rollbook.campaigns.commands.sender import Sender
from rollbook.cli.play.replies import require_worker
from rollbook.cli.queries import TerminalCall, query_command
from rollbook.cli.terminal import say, say_json
from rollbook.queries.vault import export_vault, import_vault
from rollbook.upkeep.vault import WORDING
from rollbook.upkeep.vault.archive import MAX_BYTES
from rollbook_events import Rejection
from rollbook_events.via import BY_OPERATOR


@query_command(import_vault, shared="")
@click.argument("file", type=click.File("rb"))
async def import_journal(call: TerminalCall, campaign: str, file: BinaryIO, shared: bool) -> None:
    """Make pages of a ZIP file of Markdown notes, such as an Obsidian vault.

    FILE may be - for standard input. Whatever cannot be brought in is listed.
    """
    words = await call.words(campaign, WORDING)
    vault = file if file.seekable() else BytesIO(file.read(MAX_BYTES + 1))
    await require_worker(call.store)
    try:
        async with Sender(call.store, via=BY_OPERATOR) as call.sender:
            done = await import_vault.handle(call, campaign, vault, shared=shared, **call.who)
    except Rejection as rejection:
        raise RollbookError(f"{file.name}: {words.refusal(rejection)}") from None
    if call.as_json:
        say_json(done)
        return
    added, updated = len(done.added), len(done.updated)
    say(words.say("vault.outcome", added=added, updated=updated, unchanged=done.unchanged))
    if done.left_out:
        lines = (one_line(f"{each.file}: {each.text}") for each in done.left_out)
        say("\n  ".join([words.say("vault.left_out"), *lines]))


@query_command(export_vault, prints_file=True)
async def export_journal(call: TerminalCall, campaign: str) -> None:
    """Write the journal as a ZIP file of Markdown notes and pictures, which Obsidian opens."""
    if sys.stdout.isatty():
        raise click.UsageError(f"this is a ZIP file; add `> {campaign}-journal.zip`")
    async for piece in (await export_vault.handle(call, campaign, **call.who)).pieces:
        sys.stdout.buffer.write(piece)
    sys.stdout.flush()
