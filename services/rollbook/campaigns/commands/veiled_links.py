"""A note is stored as all its readers get it, so the name of a secret page is taken out first."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from msgspec import structs

from rollbook_events import Command
from rollbook_events.entry import Text
from rollbook_events.table.journal import AnnotatePage, WritePage
from rollbook_projections.table.page_links import name_of, number_named, veiled_names, with_numbers
from rollbook_rules.table.campaign import Table
from rollbook_rules.table.pages import EVERYONE

TextsOf = Callable[[Sequence[int]], Awaitable[Mapping[int, Text]]]

_PAGES_AT_ONCE = 100


async def with_links_veiled(table: Table, command: Command, texts_of: TextsOf) -> Command:
    """A link that shows other words gets its page's number for a name, unless that is public.

    Titles are not in the state, so it reads the actor's pages until it has found each name.
    """
    note, actor = command.note or "", table.members.get(command.actor)
    if "[[" not in note or not actor or isinstance(command, WritePage | AnnotatePage):
        return command
    wanted = {name for name in veiled_names(note) if not number_named(name)}
    pages = [
        page
        for page in (table.journal.pages.values() if wanted else ())
        if not page.removed and page.since(command.actor, is_master=actor.role == "gm")
    ]
    numbers: dict[str, int] = {}
    while pages and wanted:
        some, pages = pages[:_PAGES_AT_ONCE], pages[_PAGES_AT_ONCE:]
        texts = await texts_of([page.wording for page in some])
        for page in some:
            if page.wording in texts and (name := name_of(texts[page.wording].name)) in wanted:
                wanted.remove(name)
                numbers |= {} if EVERYONE in page.grants else {name: page.number}
    return structs.replace(command, note=with_numbers(note, numbers))
