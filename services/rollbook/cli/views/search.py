"""`rollbook search`."""

from itertools import pairwise
from typing import Any

import click
from msgspec import json

from rollbook.base.errors import NotFound
from rollbook.base.printable import one_line, printable
from rollbook.campaigns.log.existence import check_member
from rollbook.campaigns.log.titles import titles_of
from rollbook.campaigns.story.items import Item
from rollbook.campaigns.story.search import NO_FILTERS, Filters
from rollbook.cli.queries import TerminalCall, query_command
from rollbook.cli.terminal import say, say_json
from rollbook.cli.views.journal import lines_of
from rollbook.queries.journal import list_pages
from rollbook.queries.log import read_chronicle
from rollbook_events.vocabulary import unknown
from rollbook_projections import Words
from rollbook_projections.table.chronicle import remarks_on
from rollbook_projections.table.passages import note_shown
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.word_match import Span

_MARGIN = 5


@query_command(read_chronicle, scene="ID", actor="MEMBER", session="N", aside="")
@click.argument("words", nargs=-1)
@click.option("--before", type=click.IntRange(1), metavar="SEQ", help="Only before this entry.")
@click.option("--limit", type=click.IntRange(1, 1000), default=20, help="The most to show.")
async def search(
    call: TerminalCall,
    campaign: str,
    words: tuple[str, ...],
    before: int | None,
    limit: int,
    **only: Any,
) -> None:
    """Find entries by their words, scene, actor or session.

    Every word must be there, whatever its case, accents and ending. The latest are shown,
    and then the journal's pages that have those words.
    """
    if (filters := Filters(q := " ".join(words).strip(), **only)) == NO_FILTERS:
        raise click.UsageError("give some words to look for, or a filter such as --scene")
    roster, reader = await call.sight(campaign, call.who)
    _check_names(roster, reader, filters)
    page = await read_chronicle.handle(
        call, campaign, q=q, before=before, limit=limit, **only, **call.who
    )
    if call.as_json:
        say_json(page)
        return
    wording = await call.words(campaign)
    titles = await titles_of(call.store, campaign, roster.scenes_of(reader))
    found = [json.decode(item, type=Item) for item in page.items]
    for told in found:
        _print(told, titles.get(told.scene or ""), wording)
    if page.more:
        say(wording.say("search.more", seq=found[0].seq))
    is_plain = filters == Filters(q) and not before
    pages = (
        await list_pages.handle(call, campaign, q=q, limit=limit, **call.who) if is_plain else None
    )
    if pages and pages.pages:
        say("\n".join([wording.say("search.pages"), *lines_of(pages, wording)]))
    elif not found:
        say(wording.say("search.none"))


def _check_names(roster: Roster, reader: Reader, filters: Filters) -> None:
    """A misspelt filter would otherwise find nothing, and never say why."""
    if filters.actor not in roster.former_members:
        check_member(roster, filters.actor)
    if filters.scene is not None and filters.scene not in (scenes := roster.scenes_of(reader)):
        raise NotFound(unknown("scene", filters.scene, scenes))


def _print(item: Item, scene: str | None, words: Words) -> None:
    heading = " · ".join(filter(None, [item.at[:10], scene, *remarks_on(item, words)]))
    say(f"{item.seq:>{_MARGIN}}  {one_line(heading)}")
    marks = {match.text: match.marks for match in item.matches or ()}
    lines = [" ".join(_marked(line.text, marks).splitlines()) for line in item.lines]
    for text in (note_shown(item.note, item.rich), *item.descriptions.values()):
        lines += _marked(text, marks).splitlines()
    for line in lines:
        click.echo(f"{'':{_MARGIN}}  {line}")
    say("")


def _marked(text: str, marks: dict[str, list[Span]]) -> str:
    """Only a terminal shows the marks."""
    edges = [0, *(edge for span in marks.get(text, ()) for edge in span), len(text)]
    parts = (printable(text[start:end]) for start, end in pairwise(edges))
    return "".join(
        click.style(part, reverse=True) if n % 2 else part for n, part in enumerate(parts)
    )
