"""What hangs on a blind roll. It would show how the roll went, so the game master says when."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import msgspec

from rollbook_events import Command, Event, against_rules
from rollbook_events.table.chapters import for_game
from rollbook_events.table.chapters.rolls import HeldRollRuled, RollHeld, RuleOnBlindRoll
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.calls import terms_of
from rollbook_rules.table.game import AnyGame, Debt
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.turn import Turn


class HeldRoll(Debt, kw_only=True):
    """A roll that has been made, and whose consequences wait for someone's word."""

    character: str


G = TypeVar("G", bound=AnyGame)
K = TypeVar("K", bound=HeldRoll)


class BlindRolls(Chapter[G], Generic[G, K]):
    """Keeps the game's `debt`. `follows(game, held, turn)` yields what comes of one."""

    rule_on_command: Callable[[str, bool], Command]
    ruled_event: Callable[[str, bool], Event]

    def __init__(
        self,
        game: str,
        debt: type[K],
        follows: Callable[[G, K, Turn], Iterable[Event]],
        *,
        noun: str = "character",
    ) -> None:
        super().__init__()
        self._debt = debt
        self._follows = follows
        self.keeps(debt)
        self.declare(game, noun)

    def declare(self, game: str, noun: str) -> None:
        """A game that has stored a command and events of its own for this names those instead."""
        command = for_game(RuleOnBlindRoll, game, "rule_on_blind_roll", noun)
        self.rule_on_command, self.ruled_event = command, HeldRollRuled
        self.rules[command] = self._decide
        self.effect(self._held)
        self.effect(self._ruled)

    def hold(self, held: K) -> Event:
        """Yield this after a blind roll, whether it passed or failed."""
        return RollHeld(held.character, terms_of(held, HeldRoll))

    def oldest(self, game: G, character: str) -> K:
        name = find_character(game, character).name
        if not (held := game.owed(self._debt, character)):
            raise against_rules("no blind roll of {name} is waiting", name=name)
        return held[0]

    def rule_on(self, game: G, character: str, applied: bool, turn: Turn) -> Iterator[Event]:
        held = self.oldest(game, character)
        yield self.ruled_event(character, applied)
        if applied:
            yield from self._follows(game, held, turn)

    def _decide(self, game: G, command: RuleOnBlindRoll, turn: Turn) -> Iterator[Event]:
        return self.rule_on(game, command.character, command.accept, turn)

    def _held(self, game: G, event: RollHeld) -> None:
        fields: dict[str, Any] = event.terms | {"character": event.character}
        game.pending.append(msgspec.convert(fields, self._debt))

    def _ruled(self, game: G, event: HeldRollRuled) -> None:
        game.forget([self.oldest(game, event.character)])
