"""Settling in one command all that the table is waiting for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from rollbook_events import Command, Event, Rejection
from rollbook_events.table.chapters import for_game
from rollbook_events.table.chapters.rolls import Settle
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.blind_rolls import BlindRolls
from rollbook_rules.table.chapters.calls import Call, Calls
from rollbook_rules.table.game import AnyGame, Debt
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.rulebook import Rulebook
from rollbook_rules.table.turn import Turn

G = TypeVar("G", bound=AnyGame)


class Settlement(Chapter[G]):
    """Makes the rolls that are owed, and plays the default answer to any other debt."""

    def __init__(self, game: str, *, noun: str = "character") -> None:
        super().__init__()
        self.command = for_game(Settle, game, "settle", noun)
        self.rules[self.command] = self._decide

    def join(self, rulebook: Rulebook[G]) -> None:
        self._rulebook = rulebook

    def settle_one(self, game: G, debt: Any, command: Settle, turn: Turn) -> Iterator[Event]:
        """Override for debts that have no default answer. With no event, a debt stays owed."""
        keeper = self._rulebook.own.keeper_of(debt)
        if isinstance(keeper, BlindRolls):
            yield from keeper.rule_on(game, debt.character, not command.waive, turn)
        elif isinstance(keeper, Calls) and command.waive:
            yield from keeper.waive(game, debt, turn)
        else:
            for answer in self._rulebook.defaults(game, debt):
                yield from self._played(game, answer, turn)

    def _played(self, game: G, answer: Command, turn: Turn) -> Iterator[Event]:
        """A refusal would come after other debts' dice, so its debt is left owed instead."""
        events = iter(self._rulebook.whole.rules[type(answer)](game, answer, turn))
        with suppress(Rejection, StopIteration):
            yield next(events)
        yield from events

    def _decide(self, game: G, command: Settle, turn: Turn) -> Iterator[Event]:
        if command.character is not None:
            find_character(game, command.character)
        is_meant, stuck = self._meant_by(game, command), list[Debt]()
        while debt := self._next(game, is_meant, stuck):
            yield from self.settle_one(game, debt, command, turn)
            if any(debt is each for each in game.pending):
                stuck.append(debt)
                continue
            stuck.clear()  # They may have been waiting for this one.
            for sequel in self._rulebook.own.sequels:
                yield from sequel(game, turn)

    def _meant_by(self, game: G, command: Settle) -> Callable[[Debt], bool]:
        """What comes of a blind roll that is only now made waits, as if its player had made it."""
        before, keeper_of = list(game.pending), self._rulebook.own.keeper_of

        def is_meant(debt: Debt) -> bool:
            if isinstance(keeper_of(debt), BlindRolls) and not any(debt is each for each in before):
                return False
            return command.character in (None, debt.character)

        return is_meant

    def _next(self, game: G, is_meant: Callable[[Debt], bool], stuck: list[Debt]) -> Debt | None:
        """What a roll has already brought comes before the next roll, which it may change."""
        passed = set(map(id, stuck))
        ordered: list[Debt] = sorted(game.pending, key=lambda debt: isinstance(debt, Call))
        return next((debt for debt in ordered if id(debt) not in passed and is_meant(debt)), None)
