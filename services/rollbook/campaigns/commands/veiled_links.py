"""A note is stored as all its readers get it, so a name that a link hides is taken out first."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import structs

from rollbook_events import Command
from rollbook_events.entry import Text
from rollbook_events.table.commands import AmendStory, PostStory
from rollbook_events.table.journal import AnnotatePage, WritePage
from rollbook_projections.table.page_links import name_of, number_named, veiled_names, with_numbers
from rollbook_projections.table.rich_text import Node, parse
from rollbook_rules.table.campaign import Campaign, Table
from rollbook_rules.table.pages import EVERYONE, Page
from rollbook_rules.table.turn import Cited

TextsOf = Callable[[Sequence[int]], Awaitable[Mapping[int, Text]]]

_PAGES_AT_ONCE = 100
_NO_PAGE = 0


async def with_links_veiled(
    campaign: Campaign, command: Command, cited: Cited | None, texts_of: TextsOf
) -> Command:
    """A link that shows other words gets its page's number for a name, unless that is public.

    A name that is no page's may be a hidden sheet's, or a title that a page had or will have.
    """
    note, table = command.note or "", campaign.table
    is_page = isinstance(command, WritePage | AnnotatePage)
    if "[[" not in note or is_page or command.actor not in table.members:
        return command
    names = {name for name in veiled_names(note) if not number_named(name)}
    pages = await _pages_named(table, command.actor, names, texts_of)
    numbers = {name: page.number for name, page in pages.items() if EVERYONE not in page.grants}
    post = cited if isinstance(command, AmendStory) else command
    if isinstance(post, PostStory | Cited) and post.markdown and (strays := names - pages.keys()):
        strays &= {*_hidden_names(parse(note) or ())}
        strays -= await _known_to_readers(campaign, command, texts_of)
        numbers |= dict.fromkeys(strays, _NO_PAGE)
    return structs.replace(command, note=with_numbers(note, numbers))


async def _pages_named(
    table: Table, actor: str, names: set[str], texts_of: TextsOf
) -> dict[str, Page]:
    """Titles are not in the state, so it reads the actor's pages until it has found each name."""
    is_master = table.members[actor].role == "gm"
    pages = [
        page
        for page in (table.journal.pages.values() if names else ())
        if not page.removed and page.since(actor, is_master=is_master)
    ]
    found: dict[str, Page] = {}
    while pages and len(found) < len(names):
        some, pages = pages[:_PAGES_AT_ONCE], pages[_PAGES_AT_ONCE:]
        texts = await texts_of([page.wording for page in some])
        for page in some:
            if page.wording in texts and (name := name_of(texts[page.wording].name)) in names:
                found.setdefault(name, page)
    return found


def _hidden_names(nodes: Iterable[Node]) -> Iterator[str]:
    """Brackets in code, or after a backslash, are shown as they were typed."""
    for node in nodes:
        if node.link and (name := name_of(node.link)) not in name_of(node.text or ""):
            yield name
        yield from _hidden_names(node.children)


async def _known_to_readers(campaign: Campaign, command: Command, texts_of: TextsOf) -> set[str]:
    """The names of public sheets, and those that an amended post already holds."""
    known = {name_of(each.name) for each in campaign.game.characters.values() if not each.hidden}
    if isinstance(command, AmendStory):
        latest = max([command.seq, *campaign.table.amendments.get(command.seq, ())])
        known = known.union(*(veiled_names(e.note) for e in (await texts_of([latest])).values()))
    return known
