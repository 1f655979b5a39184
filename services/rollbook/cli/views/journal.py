"""`rollbook journal`."""

from typing import Any

import click

from rollbook.base.printable import one_line, printable
from rollbook.campaigns.journal.contents import Contents
from rollbook.campaigns.journal.index import Listed
from rollbook.campaigns.journal.page import Page
from rollbook.cli.queries import TerminalCall, query_command
from rollbook.cli.terminal import say, say_json
from rollbook.queries.journal import list_pages, list_wordings, read_page
from rollbook_projections import Words


@query_command(list_pages, q="WORDS", kind="", removed="")
@click.argument("page", required=False)
@click.option("--wordings", is_flag=True, help="List the page's wordings.")
@click.option("--wording", type=click.IntRange(1), metavar="SEQ", help="The page as it then was.")
async def journal(
    call: TerminalCall,
    campaign: str,
    page: str | None,
    wordings: bool,
    wording: int | None,
    **only: Any,
) -> None:
    """List or search the journal's pages, or read the one with the id PAGE."""
    if not page and (wordings or wording):
        raise click.UsageError("name the page whose wordings you want")
    words = await call.words(campaign)
    found: object
    if not page:
        found = await list_pages.handle(call, campaign, **only, **call.who)
        lines = lines_of(found, words) or [words.say("search.none")]
    elif wordings:
        found = await list_wordings.handle(call, campaign, page, **call.who)
        lines = [
            _joined(each.seq, each.at[:16], words.member(each.by), each.secret and _secrets(words))
            for each in found.wordings
        ]
    else:
        found = await read_page.handle(call, campaign, page, wording=wording, **call.who)
        lines = _page(found, words)
    if call.as_json:
        say_json(found)
    else:
        say("\n".join(lines))


def lines_of(contents: Contents, words: Words) -> list[str]:
    width = max((len(each.id) for each in contents.pages), default=0)
    lines = [f"{each.id:{width}}  {_heading(each, words)}" for each in contents.pages]
    return lines + ["…"] * contents.more


def _heading(page: Listed, words: Words) -> str:
    readers = "public" if page.public else "shared" if page.shared else "private"
    terms = (f"kind.{page.kind}", page.done and "page.done", f"page.{readers}")
    return _joined(page.title, *(words.term(each) for each in terms if each))


def _page(page: Page, words: Words) -> list[str]:
    lines = [_heading(page, words), "", printable(page.note)]
    if page.secrets and page.secrets.note:
        lines += ["", f"{_secrets(words)}:", printable(page.secrets.note)]
    if page.mentions:
        lines += ["", f"{words.term('page.mentions')}:"]
    for each in page.mentions:
        lines.append(f"  {_joined(each.title or each.seq, each.text or words.term('page.shown'))}")
    return lines + ["  …"] * page.more_mentions


def _secrets(words: Words) -> str:
    return words.term("page.secrets")


def _joined(*parts: object) -> str:
    return one_line(" · ".join(str(part) for part in parts if part))
