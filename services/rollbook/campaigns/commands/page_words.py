"""The words of an entry that are taken from a page. No rule reads words, so they are found here."""

from collections.abc import Awaitable, Callable

from msgspec import structs

from rollbook_events import Command, Rejection
from rollbook_events.command_reader import MAX_BYTES
from rollbook_events.entry import Text
from rollbook_events.table.commands import EraseText, PostStory
from rollbook_events.table.journal import AnnotatePage, WritePage
from rollbook_projections.table.page_links import without_targets
from rollbook_projections.table.text_merge import merged
from rollbook_rules.table.campaign import Table
from rollbook_rules.table.journal import not_alone

TextOf = Callable[[int], Awaitable[Text | None]]

_NONE = Text("", "")


async def words_for(table: Table, command: Command, text_of: TextOf) -> Text | None:
    """The text of an edit, or of a post that shows a page, but for its salt. Otherwise `None`.

    It refuses nothing about a page that is kept from the actor: that is left to the rules.
    """
    if not (isinstance(command, WritePage | AnnotatePage | PostStory) and command.page):
        return None
    is_master = command.actor in table.members and table.members[command.actor].role == "gm"
    page = table.journal.find(command.page, command.actor, is_master=is_master)
    if page is None:
        return None
    if isinstance(command, PostStory):
        if command.note or command.speaker:
            raise not_alone()
        shown = await text_of(page.wording) or _NONE
        return structs.replace(shown, note=without_targets(shown.note))
    own = page.annotations if isinstance(command, AnnotatePage) else list(page.wordings)
    since = page.since(command.actor, is_master=is_master) or 0
    if (isinstance(command, AnnotatePage) and not is_master) or any(
        seq and (seq < since or seq not in own) for seq in (command.base, command.restore)
    ):
        return None

    async def wording(seq: int | None) -> Text:
        return (seq and await text_of(seq)) or _NONE

    now = await wording(own[-1] if own else None)
    base = now if command.base is None else await wording(command.base)
    mine = _edited(await wording(command.restore) if command.restore else base, command)
    note = merged(base.note, now.note, mine.note)
    if len(note.encode()) > MAX_BYTES:
        raise Rejection(
            "too_large",
            "with what others wrote meanwhile, the page would pass {limit} KiB",
            limit=MAX_BYTES // 1024,
        )
    changed = dict(mine.descriptions.items() - base.descriptions.items())
    title = now.name if mine.name == base.name else mine.name
    return Text("", note, title, now.descriptions | changed)


def _edited(start: Text, command: WritePage | AnnotatePage) -> Text:
    text = start if command.note is None else structs.replace(start, note=command.note)
    if isinstance(command, AnnotatePage):
        return text
    title, described = command.erasable()
    return structs.replace(
        text, name=title or text.name, descriptions=text.descriptions | described
    )


def copies_erased_by(table: Table, command: Command) -> list[int]:
    """The posts that showed the page which a command would erase. Each needs an erasure too."""
    page = table.journal.written_in(command.seq) if isinstance(command, EraseText) else None
    return [seq for seq in page.copies if seq not in table.erased] if page else []
