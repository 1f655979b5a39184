"""The part of a game's state that every game has."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rollbook_events import HouseRules

SECONDS_A_DAY = 24 * 60 * 60


class Character(Struct, kw_only=True):
    """Anyone with a sheet. With no `player`, only a game master acts for them."""

    never_drawn: ClassVar[tuple[str, ...]] = ()
    """Optional fields that only the rules read. A change to one has no view drawn again."""

    id: str
    name: str
    player: str | None = None
    hidden: bool = False
    taken_over: bool = False
    """A game master plays it for now, though it keeps its player."""

    @property
    def numbers(self) -> Mapping[str, int]:
        """What `@id` stands for in a roll within a post that this character speaks."""
        return {}

    def names_of_belongings(self) -> Mapping[str, str]:
        """By id, the names that its player gave to things of its own, such as weapons."""
        return {}


class Debt(Struct, kw_only=True, tag_field="kind"):
    """A roll or a choice that the table is waiting for. With no `character`, the game master's."""

    character: str | None = None


class Began(Struct, frozen=True, array_like=True):
    """The entry with which a wait began, and its scene if all who are there saw it.

    A `limited` scene is a secret, so no view names it.
    """

    seq: int
    at: str
    scene: str | None = None
    limited: bool = False
    occasion: str = ""


class Secret(Struct, frozen=True, array_like=True):
    """The secret entry that brought a part of the state, and its limited scene if it has one."""

    seq: int
    audience: tuple[str, ...]
    scene: str | None = None
    is_whole_scene: bool = False
    """Whether everyone in that scene saw it."""


class Road(Struct):
    """The route on a map that the company is travelling, and how many steps it has gone."""

    map: str
    hexes: tuple[tuple[int, ...], ...]
    step: int = 0


H = TypeVar("H", bound=HouseRules)
C = TypeVar("C", bound=Character)
D = TypeVar("D", bound=Debt)
K = TypeVar("K", bound=Debt)


class GameState(Struct, Generic[H, C, D], kw_only=True):
    """Everything that undo rewinds. A game adds its own fields, each with a default.

    Effects change it in place. They copy any list or dict that they take from an event, since
    the same event is folded again after an undo.
    """

    house_rules: H
    characters: dict[str, C] = {}
    pending: list[D] = []
    clock: int = 0
    map_road: Road | None = None
    debts_began: list[Began] = []
    """One for each of `pending`. The table keeps this field and the next two. No effect does."""
    moves_began: dict[str, Began] = {}
    secret_parts: dict[str, Secret] = {}
    """By path, the parts that came in secret: see `parts.py`."""

    @property
    def day(self) -> int:
        return self.clock // SECONDS_A_DAY

    @property
    def date(self) -> date | None:
        """Today in the story, if the campaign names its first day and the calendar reaches it."""
        start = self.house_rules.start_date
        if start is None or self.day > (date.max - start).days:
            return None
        return start + timedelta(days=self.day)

    def is_of_a_limited_scene(self, debt: Debt) -> bool:
        """Whether a debt is secret only through the scene in which it was asked for."""
        debts = zip(self.pending, self.debts_began, strict=False)
        return any(each is debt and began.limited for each, began in debts)

    def owed(self, kind: type[K], character: str | None = None) -> list[K]:
        """The debts of one kind, oldest first: all of them, or one character's."""
        return [
            debt
            for debt in self.pending
            if isinstance(debt, kind) and character in (None, debt.character)
        ]

    def forget(self, debts: Iterable[Debt]) -> None:
        """For effects: drop these very debts."""
        dropped = {id(debt) for debt in debts}
        if len(dropped) == 1 and id(self.pending[0]) in dropped:  # As when hundreds are settled.
            self.pending = self.pending[1:]
        elif dropped:
            self.pending = [debt for debt in self.pending if id(debt) not in dropped]


AnyGame = GameState[Any, Any, Any]
