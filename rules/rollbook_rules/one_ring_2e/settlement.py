"""Settling all that the table is waiting for, where a debt's default answer will not do."""

from collections.abc import Iterator
from typing import Any

from rollbook_events import Event
from rollbook_events.table.chapters.rolls import Settle
from rollbook_rules import Settlement, Turn
from rollbook_rules.one_ring_2e import fellowship
from rollbook_rules.one_ring_2e.battlefield import CombatDebt
from rollbook_rules.one_ring_2e.combat import autoplay
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.pool import HopeRequest


class _Settlement(Settlement[Game]):
    def settle_one(self, game: Game, debt: Any, command: Settle, turn: Turn) -> Iterator[Event]:
        if isinstance(debt, HopeRequest):
            return fellowship.close_request(game, debt, granted=command.accept)
        if isinstance(debt, CombatDebt):
            return autoplay.answer(game, debt, turn, accept=command.accept, waive=command.waive)
        return super().settle_one(game, debt, command, turn)


SETTLEMENT = _Settlement("one_ring_2e", noun="hero")
