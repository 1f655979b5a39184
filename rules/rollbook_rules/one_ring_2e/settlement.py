"""Answering for others: by default when a player is silent, or all at once by a game master."""

from collections.abc import Iterator
from typing import Any

from rollbook_events import Command, Event
from rollbook_events.one_ring_2e.fellowship import Consent
from rollbook_events.table.chapters.rolls import Settle
from rollbook_rules import Settlement, Turn
from rollbook_rules.one_ring_2e import fellowship
from rollbook_rules.one_ring_2e.battlefield import CombatDebt
from rollbook_rules.one_ring_2e.combat import autoplay
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.pool import HopeRequest, voters
from rollbook_rules.table.turn_order import Owed


def defaults(game: Game, owed: Owed) -> Iterator[Command]:
    """The pool is partly theirs, so a player who says nothing has not consented."""
    if isinstance(owed, HopeRequest):
        return (Consent(voter, owed.character, False) for voter in voters(game, owed))
    return autoplay.defaults(game, owed)


class _Settlement(Settlement[Game]):
    def settle_one(self, game: Game, debt: Any, command: Settle, turn: Turn) -> Iterator[Event]:
        if isinstance(debt, HopeRequest):
            return fellowship.close_request(game, debt, granted=command.accept)
        if isinstance(debt, CombatDebt):
            return autoplay.answer(game, debt, turn, accept=command.accept, waive=command.waive)
        return super().settle_one(game, debt, command, turn)


SETTLEMENT = _Settlement("one_ring_2e", noun="hero")
