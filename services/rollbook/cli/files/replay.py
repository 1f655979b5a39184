"""`rollbook replay`."""

import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from typing import cast, get_args

import click

from rollbook.campaigns import Campaigns
from rollbook.campaigns.log.existence import check_member
from rollbook.cli.files.log_file import CAMPAIGN_OR_FILE, lines_in, names_a_file, open_input
from rollbook.cli.options import ServerOptions, language_option, server_to_read
from rollbook.cli.progress import progress_of
from rollbook.cli.readers import reader_options
from rollbook.cli.runner import run
from rollbook.replay.formats import TIMED_TYPES, Format, TextFormat, entry_from, replay_from
from rollbook.replay.sources import Live, Source, exported
from rollbook.replay.video_times import read_start
from rollbook.upkeep.bundle import unpacked
from rollbook_events import Language, Rejection
from rollbook_projections.table.roster import PUBLIC, Reader


def _start(context: click.Context, option: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else read_start(text, zone=None)
    except Rejection as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("log", metavar=CAMPAIGN_OR_FILE)
@click.option("--session", type=int, metavar="N", help="Only this session.")
@click.option("--entry", type=int, metavar="SEQ", help="Only this entry, to paste into a post.")
@click.option("--format", type=click.Choice(get_args(Format)), default="text", show_default=True)
@click.option(
    "--start",
    metavar="TIME",
    callback=_start,
    help="For vtt and chapters: when the recording began, such as '2026-03-14 20:00:05', in this "
    "computer's time unless it names a zone. By default, at the first entry.",
)
@click.option("--secrets", is_flag=True, help="Tell every secret, whispers included.")
@reader_options
@language_option
@server_to_read
def replay(
    log: str,
    session: int | None,
    entry: int | None,
    format: Format,
    start: datetime | None,
    secrets: bool,
    reader: Reader,
    language: Language | None,
    server: ServerOptions,
) -> None:
    """Tell a campaign's story, roll by roll.

    A file, be it an export or a bundle, needs no server, and - is standard input. The story is the
    public one, unless --as or --secrets asks for more. Subtitles (vtt) and a video's chapters are
    always public.
    """
    if entry is not None and (session is not None or format not in get_args(TextFormat)):
        raise click.UsageError(
            "--entry goes with neither --session nor --format html, vtt or chapters"
        )
    if start and format not in TIMED_TYPES:
        raise click.UsageError("--start goes with --format vtt or chapters")
    if secrets and not reader.operator:
        raise click.UsageError("--secrets goes with neither --as nor --public")
    if (secrets or reader.member) and format in TIMED_TYPES:
        raise click.UsageError(
            f"--format {format} tells only what is public, so it takes no --as or --secrets"
        )
    if reader.operator and not secrets:
        reader = PUBLIC

    async def tell() -> None:
        async with _source(server, log, reader) as source:
            check_member(source.roster, reader.member)
            if entry is not None:
                markup = cast(TextFormat, format)
                _write(await entry_from(source, entry, format=markup, language=language))
            else:
                with progress_of("Replaying", streams_results=True) as progress:
                    async for piece in await replay_from(
                        source,
                        format=format,
                        session=session,
                        language=language,
                        start=start,
                        progress=progress,
                    ):
                        _write(piece)
        sys.stdout.flush()

    run(tell())


@asynccontextmanager
async def _source(server: ServerOptions, log: str, reader: Reader) -> AsyncIterator[Source]:
    async with AsyncExitStack() as stack:
        if names_a_file(log):
            with (
                open_input(log) as file,
                unpacked(file) as (entries, pictures),
                lines_in(entries, log, "Reading") as lines,
            ):
                copy = exported(server.games(), lines, reader, pictures)
                source = await stack.enter_async_context(copy)
        else:
            store = await stack.enter_async_context(await server.open())
            source = await Live.of(Campaigns(store, server.games(), server.rows()), log, reader)
        yield source


def _write(text: str) -> None:
    """UTF-8 whatever the locale, since it is usually bound for a file."""
    sys.stdout.buffer.write(text.encode())
