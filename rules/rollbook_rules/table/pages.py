"""What the rules know of the journal's pages: whose they are, and where their words are kept."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from rollbook_events import Rejection, not_found
from rollbook_events.table.journal import PageKind

EVERYONE = "*"

_NUMBERED = re.compile(r"(.+)--([1-9]\d{0,14})")
_LONGEST_STEM = 47


class Grant(Struct, frozen=True, array_like=True):
    """Leave to read a page from the wording `since` on."""

    since: int
    edits: bool


class Standing(Struct, kw_only=True, omit_defaults=True):
    """A page without its past. An `owner` is the player who made it."""

    number: int
    id: str
    kind: PageKind
    owner: str | None = None
    grants: dict[str, Grant] = {}
    """By member, or for `EVERYONE`."""
    done: bool = False
    removed: bool = False

    def audience(self, wording: int) -> list[str] | None:
        """Who reads a wording besides the game masters, or `None` if everyone does."""
        granted = [member for member, grant in self.grants.items() if grant.since <= wording]
        return None if EVERYONE in granted else sorted({*granted, *filter(None, [self.owner])})

    def since(self, member: str | None, *, is_master: bool) -> int | None:
        """The earliest wording that a member reads, or `None` if the page is kept from them."""
        if self.is_kept_by(member, is_master=is_master):
            return self.number
        return min((grant.since for grant in self._grants_of(member)), default=None)

    def is_kept_by(self, member: str | None, *, is_master: bool) -> bool:
        """Whether a member may share, remove and erase it."""
        return is_master or (member is not None and member == self.owner)

    def is_edited_by(self, member: str | None, *, is_master: bool) -> bool:
        is_granted = any(grant.edits for grant in self._grants_of(member))
        return is_granted or self.is_kept_by(member, is_master=is_master)

    def _grants_of(self, member: str | None) -> list[Grant]:
        return [self.grants[each] for each in (member, EVERYONE) if each in self.grants]


class Page(Standing, kw_only=True):
    wordings: dict[int, tuple[str, ...]] = {}
    """Each entry that wrote it, oldest first, with the pictures that it then had."""
    annotations: list[int] = []
    """The entries that wrote the game masters' part."""
    copies: list[int] = []
    """The posts that showed it to the table."""

    @property
    def wording(self) -> int:
        return next(reversed(self.wordings))


P = TypeVar("P", bound=Standing)


def numbered_id(page: Standing) -> str:
    """An id that means this page to every reader."""
    return f"{page.id[:_LONGEST_STEM]}--{page.number}"


def number_in(id: str) -> int | None:
    found = _NUMBERED.fullmatch(id)
    return int(found[2]) if found else None


def meant(id: str, pages: Iterable[P], member: str | None) -> P | None:
    """Which of the pages that a member reads they mean by `id`.

    Ids are not unique, since refusing a player one that is taken would give a secret page away.
    A member's own comes first, and then the oldest. The others go by their `numbered_id`.
    """
    named = (page for page in pages if id in (page.id, numbered_id(page)))
    return min(named, key=lambda e: (not member or e.owner != member, e.number), default=None)


def no_page(id: str) -> Rejection:
    """The same for a page that is kept from the reader, so it offers no near spelling."""
    return not_found("there is no page '{id}'", id=id).at("page")


class Journal(Struct, omit_defaults=True):
    pages: dict[int, Page] = {}
    numbers: dict[str, list[int]] = {}
    """Those of the pages that have each id."""
    pictures: dict[int, dict[str, list[str] | None]] = {}
    """Of each page that has or had any, with the audience of each. Replaced, never changed."""

    def find(self, id: str, member: str, *, is_master: bool) -> Page | None:
        """The page that a member means, if they may read it."""
        numbers = self.numbers.get(id) or [number_in(id) or 0]
        pages = filter(None, map(self.pages.get, numbers))
        return meant(
            id, (each for each in pages if each.since(member, is_master=is_master)), member
        )

    def written_in(self, seq: int) -> Page | None:
        """The page to which an entry gave words."""
        pages = self.pages.values()
        return next(
            (each for each in pages if seq in each.wordings or seq in each.annotations), None
        )
