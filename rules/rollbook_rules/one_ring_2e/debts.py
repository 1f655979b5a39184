"""What the table can be waiting for. Each chapter's debts join the union at the end."""

from rollbook_events.one_ring_2e.purposes import Purpose
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_rules import Call, HeldRoll, Proposal
from rollbook_rules.one_ring_2e.battlefield import CombatDebt
from rollbook_rules.ring.pool import HopeRequest


class RollOwed(Call, tag="roll", kw_only=True):
    """With no `tn`, the hero's own. The last three are what the caller grants or takes."""

    tn: int | None = None
    purpose: Purpose | None = None
    extra_dice: int = 0
    favoured: bool = False
    ill_favoured: bool = False


class BlindRoll(HeldRoll, tag="blind_roll", kw_only=True):
    roll: Rolled

    @property
    def purpose(self) -> Purpose | None:
        return self.roll.purpose


AnyDebt = (
    RollOwed  # One a line, so that chapters can be added apart.
    | BlindRoll
    | Proposal
    | HopeRequest
    | CombatDebt
)
