"""`rollbook backup` and `rollbook restore`."""

import os
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile, mkstemp
from typing import BinaryIO

import click

from rollbook.backup import restoring
from rollbook.backup.restoring import Outcome, Restored
from rollbook.backup.saving import Saved, save
from rollbook.backup.verifying import verify
from rollbook.cli.log_file import lines_in, open_input
from rollbook.cli.options import Server, json_option, server_options, shards_option
from rollbook.cli.progress import progress_of
from rollbook.cli.running import run
from rollbook.cli.terminal import say, say_json
from rollbook.errors import RollbookError
from rollbook.store import Store

_TOLD: dict[Outcome, str] = {
    "restored": "restored (entries: {0.entries}, tokens: {0.tokens}, webhooks: {0.webhooks})",
    "present": "already here, and left as it is",
    "conflict": "NOT restored: this server has a different campaign with that id, or less of it",
    "erased": "NOT restored: it was erased here since the backup; --only would bring it back",
}


@click.command()
@click.argument("file")
@server_options
def backup(file: str, server: Server) -> None:
    """Save every campaign, with its tokens and webhooks, while play goes on.

    FILE is replaced only once the new backup is whole. It may be - for standard output.
    """
    saved = run(_backup(server, file))
    say(f"Saved. Campaigns: {saved.campaigns:,}. Entries: {saved.entries:,}.", err=True)
    if saved.damaged:
        raise click.ClickException(
            f"the server has lost entries of {', '.join(saved.damaged)}; see `rollbook audit`. "
            "The other campaigns can be restored with --only."
        )


async def _backup(server: Server, name: str) -> Saved:
    async with await Store.open(server.url(), shards=None) as store:
        with _output(name) as file, progress_of("Saving", streams_results=name == "-") as progress:
            return await save(store, file, progress)


@contextmanager
def _output(name: str) -> Iterator[BinaryIO]:
    """Only its owner can read the file, and not even a power cut leaves half of one."""
    if name == "-":
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    if Path(name).exists() and not Path(name).is_file():
        raise RollbookError(f"{name} is not a file; name one, or - for standard output")
    path = Path(name).resolve()
    try:
        descriptor, draft = mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".part")
    except OSError as error:
        raise RollbookError(f"cannot write {name}: {error.strerror}") from None
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@click.command()
@click.argument("file")
@click.option("--only", multiple=True, metavar="CAMPAIGN", help="Only this one; may be repeated.")
@click.option("--check", is_flag=True, help="Only check the backup, which needs no server.")
@shards_option
@json_option
@server_options
def restore(
    file: str, only: tuple[str, ...], check: bool, shards: int, as_json: bool, server: Server
) -> None:
    """Put the campaigns of a backup on a server, with their tokens and webhooks.

    The whole backup is checked first. Nothing is overwritten, and after an interruption it can be
    run again. FILE may be - for standard input. The exit status is 1 if a campaign was left out.
    """

    async def check_and_restore() -> bool:
        url = None if check else server.url()
        with _rereadable(file) as opened:
            with lines_in(opened, file, "Checking") as lines:
                await verify(lines, only)
            if url is None:
                say("The backup is sound.", err=True)
                return True
            opened.seek(0)
            with lines_in(opened, file, "Restoring") as lines:
                async with await Store.open(url, shards=shards) as store:
                    return await _tell(restoring.restore(store, lines, only), as_json)

    if not run(check_and_restore()):
        sys.exit(1)


async def _tell(results: AsyncIterator[Restored], as_json: bool) -> bool:
    """Whether the server now has every campaign."""
    outcomes = set()
    async for each in results:
        outcomes.add(each.outcome)
        if as_json:
            say_json(each)
        else:
            say(f"{each.campaign}: {_TOLD[each.outcome].format(each)}")
    if not outcomes:
        say("The backup holds no campaign.", err=True)
    return outcomes <= {"restored", "present"}


@contextmanager
def _rereadable(name: str) -> Iterator[BinaryIO]:
    with open_input(name) as file:
        if file.seekable():
            yield file
            return
        with TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy
