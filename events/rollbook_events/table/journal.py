"""The journal: pages about the campaign, kept beside its story."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from rollbook_events.command import Command, Who
from rollbook_events.fields import MAX_INTEGER, Id, MemberId, PictureId, Seq
from rollbook_events.table.commands import MAX_PICTURES, Description
from rollbook_events.table.events import BackstageEvent

PageKind = Literal["person", "place", "quest", "handout", "recap", "note"]

_Base = Annotated[
    Seq | None,
    Meta(description="The wording that this edit began from. What others wrote since is kept."),
]
_Restore = Annotated[Seq | None, Meta(description="An earlier wording to bring back.")]


class PageCommand(Command, frozen=True):
    """A command about one page. Its entry is for the game masters: members read the page itself."""

    who: ClassVar[Who] = Who.PLAYER
    added_in: ClassVar[int] = 3

    page: Annotated[Id, Meta(description="The page's id. Unlike its title, it cannot be erased.")]


class WritePage(PageCommand, tag="journal.write", frozen=True):
    """Make a page, or replace its words with the note. What is not given stays as it is."""

    title: Annotated[
        Annotated[str, Meta(min_length=1, max_length=200, pattern=r"\S")] | None,
        Meta(description="The page's title."),
    ] = None
    kind: Annotated[PageKind | None, Meta(description="What the page is about.")] = None
    pictures: Annotated[
        Annotated[tuple[PictureId, ...], Meta(max_length=MAX_PICTURES)] | None,
        Meta(description="The ids of pictures that were uploaded."),
    ] = None
    descriptions: Annotated[
        dict[PictureId, Description],
        Meta(max_length=MAX_PICTURES, description="What each picture shows, by its id."),
    ] = {}
    base: _Base = None
    restore: _Restore = None

    def content(self) -> Self:
        return structs.replace(super().content(), title=self.title and "…", descriptions={})

    def erasable(self) -> tuple[str, dict[str, str]]:
        return " ".join((self.title or "").split()), self.descriptions


class AnnotatePage(PageCommand, tag="journal.annotate", frozen=True):
    """Replace the part of a page that only game masters read with the note."""

    who: ClassVar[Who] = Who.GAME_MASTER

    base: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_INTEGER)] | None,
        Meta(description="The wording that this edit began from, or 0 if there was none."),
    ] = None
    restore: _Restore = None


class SharePage(PageCommand, tag="journal.share", frozen=True):
    """Let members read a page as it stands and from now on, but not its earlier wordings."""

    allowed_when_closed: ClassVar[bool] = True

    members: Annotated[tuple[MemberId, ...], Meta(description="Who may read it.")] = ()
    everyone: Annotated[bool, Meta(description="Make it public.")] = False
    edit: Annotated[bool, Meta(description="They may edit it too.")] = False


class UnsharePage(PageCommand, tag="journal.unshare", frozen=True):
    """Take a page back from those with whom it was shared."""

    allowed_when_closed: ClassVar[bool] = True

    members: Annotated[tuple[MemberId, ...], Meta(description="Who may no longer read it.")] = ()
    everyone: Annotated[bool, Meta(description="Take it back from all of them.")] = False


class MarkQuest(PageCommand, tag="journal.mark", frozen=True):
    """Mark a quest as done, or as open again."""

    done: Annotated[bool, Meta(description="Say no to open it again.")] = True


class RemovePage(PageCommand, tag="journal.remove", frozen=True):
    """Take a page out of the journal. Writing to it brings it back, shared with nobody."""

    allowed_when_closed: ClassVar[bool] = True


class PageEvent(BackstageEvent, frozen=True):
    """A page's `number` is the `seq` of the entry that made it."""

    number: int


class PageWritten(PageEvent, tag="journal.written", frozen=True):
    """A page has new words. They, its `title` and `descriptions` are kept in the entry's text.

    The entry that makes a player's own page names its `owner`.
    """

    page: str
    kind: PageKind
    pictures: tuple[str, ...] = ()
    owner: str | None = None
    title: str = ""
    descriptions: dict[str, str] = {}


class PageAnnotated(PageEvent, tag="journal.annotated", frozen=True):
    """The game masters' part of a page now has this entry's text."""


class PageShared(PageEvent, tag="journal.shared", frozen=True):
    """These members may read a page, and perhaps edit it. `*` stands for everyone."""

    members: tuple[str, ...]
    edit: bool = False


class PageUnshared(PageEvent, tag="journal.unshared", frozen=True):
    """A page is no longer shared with these members. `*` stands for everyone."""

    members: tuple[str, ...]


class QuestMarked(PageEvent, tag="journal.marked", frozen=True):
    """A quest is now done, or open."""

    done: bool


class PageRemoved(PageEvent, tag="journal.removed", frozen=True):
    """A page left the journal, and is shared with nobody. Its wordings are kept."""


class PageErased(PageEvent, tag="journal.erased", frozen=True):
    """A page is gone for good. The events that follow erase its wordings."""
