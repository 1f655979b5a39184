"""A game's chapters, bound together with those that every game has."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from msgspec import msgpack

from rollbook_events import HouseRules
from rollbook_events.record import Upgrade
from rollbook_rules.table import clock, formula
from rollbook_rules.table import house_rules as house_rules_chapter
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.game import AnyGame

G = TypeVar("G", bound=AnyGame)

SHARED = Chapter(clock.chapter, formula.chapter, house_rules_chapter.chapter)


class Rulebook(Generic[G]):
    """One game. Its commands and events are those that its chapters name.

    Raise `revision` whenever a command could be decided differently. Add `upgrades[old]` as well
    if an event changed its shape.
    """

    def __init__(
        self,
        *,
        game: str,
        revision: int,
        state: type[G],
        house_rules: type[HouseRules],
        chapters: Iterable[Chapter[G]],
        upgrades: Mapping[int, Upgrade] | None = None,
    ) -> None:
        self.game = game
        self.name = f"{game}/{revision}"
        self.state = state
        self.house_rules = house_rules
        self.upgrades = upgrades or {}
        self.own = Chapter(*chapters)
        self.whole: Chapter[G] = Chapter(SHARED, self.own)  # type: ignore[arg-type]
        self._decode = msgpack.Decoder(state).decode

    def copy(self, state: G) -> G:
        return self._decode(msgpack.encode(state))
