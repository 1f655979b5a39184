"""A game's chapters, bound together with those that every game has."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, get_args

from msgspec import msgpack, structs

from rollbook_events import Command, HouseRules
from rollbook_events.command_reader import CommandReader
from rollbook_events.record import Upgrade
from rollbook_events.revisions import Revision
from rollbook_events.table.turns import PlayedFor
from rollbook_rules.table import clock, formula, posts, road
from rollbook_rules.table import house_rules as house_rules_chapter
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.travel import Travel
from rollbook_rules.table.turn_order import TurnOrder

G = TypeVar("G", bound=AnyGame)

SHARED = Chapter(
    clock.chapter, formula.chapter, posts.chapter, house_rules_chapter.chapter, road.chapter
)
SHARED.records(PlayedFor)

Corrections = Mapping[int, Iterable[str]]
"""The names of the corrections that each revision made."""

SHARED_CORRECTIONS: Corrections = {
    2: ["shared.secret_erasure"],
    3: [
        "shared.format_2_from_the_start",
        "shared.formulas_as_others_read_them",
        "shared.erasable_names",
        "shared.secrets_follow_their_causes",
        "shared.declarations_are_tried",
        "shared.posts_hold_rolls",
        "shared.hidden_speakers",
    ],
}


class Rulebook(Generic[G]):
    """One game. Its commands and events are those that its chapters name.

    Raise `revision` whenever a command could be decided differently. Name each change in
    `corrections[revision]` and have the rule ask `turn.corrected(name)`: an audit can then decide
    older entries as they were decided. Add `upgrades[old]` as well if an event changed its shape.

    A house rule's default may never change, since old entries leave it out. `starts_with[revision]`
    gives other values, which campaigns that begin from that revision on record in entry 1.

    `defaults(game, debt)` yields the command that settles a debt when its player does not.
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
        corrections: Corrections | None = None,
        defaults: Callable[[G, Any], Iterable[Command]] = lambda game, debt: (),
        turn_order: TurnOrder[G] | None = None,
        starts_with: Mapping[int, dict[str, Any]] | None = None,
        travel: Travel | None = None,
    ) -> None:
        self.game = game
        self.name = f"{game}/{revision}"
        self.revision = Revision(revision)
        self._corrections = corrections or {}
        if late := [each for each in self._corrections if each > revision]:
            raise ValueError(f"{self.name} lists corrections for a later revision, {late[0]}")
        self._in_force: dict[Revision, Mapping[str, bool]] = {}
        self.state = state
        self.house_rules = house_rules
        self._starts_with = starts_with or {}
        self.upgrades = upgrades or {}
        self._defaults = defaults
        self.turn_order = turn_order
        self.travel = travel or Travel()
        self.own = Chapter(*chapters)
        self.whole: Chapter[G] = Chapter(SHARED, self.own)  # type: ignore[arg-type]
        self._decode = msgpack.Decoder(state).decode
        self._check_holds(self.own.keepers)
        for chapter in self.own.chapters:
            chapter.join(self)

    def _check_holds(self, debts: Iterable[type]) -> None:
        """Otherwise the game would play until its state was first copied with such a debt."""
        pending = next(each.type for each in structs.fields(self.state) if each.name == "pending")
        [union] = get_args(pending)
        for debt in debts:
            if not any(issubclass(each, debt) for each in get_args(union) or [union]):
                raise TypeError(
                    f"a chapter of {self.game} keeps the debt {debt.__name__}: "
                    f"add it to those that {self.state.__name__} gives to GameState"
                )

    def defaults(self, game: G, owed: object) -> Iterable[Command]:
        keeper = self.own.keeper_of(owed)
        return keeper.defaults(game, owed) if keeper else self._defaults(game, owed)

    @cached_property
    def commands(self) -> CommandReader:
        """Reads the game's own commands."""
        return CommandReader(self.own.rules)

    def first_house_rules(self, revision: Revision | None = None) -> HouseRules:
        """Those of a new campaign that names none."""
        rules = self.house_rules()
        for since in sorted(self._starts_with):
            if since <= (revision or self.revision).game:
                rules = house_rules_chapter.amended(rules, self._starts_with[since])
        return rules

    def existed(self, revision: int) -> bool:
        """Revisions count from 1, unless the game itself shows that it began lower."""
        return revision >= min(1, self.revision.game, *self.upgrades)

    def can_decide(self, revision: int) -> bool:
        """Whether `corrections` reaches back to `revision`."""
        return revision >= min(self._corrections, default=self.revision.game + 1) - 1

    def corrections_at(self, revision: Revision) -> Mapping[str, bool]:
        """Every correction, and whether it is in force."""
        if revision not in self._in_force:
            tables = ((SHARED_CORRECTIONS, revision.shared), (self._corrections, revision.game))
            self._in_force[revision] = {
                name: since <= reached
                for table, reached in tables
                for since, names in table.items()
                for name in names
            }
        return self._in_force[revision]

    def copy(self, state: G) -> G:
        return self._decode(msgpack.encode(state))
