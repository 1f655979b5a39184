"""What the table can be waiting for."""

from rollbook_events.one_ring.journey import Chooser
from rollbook_events.one_ring.purposes import Purpose
from rollbook_events.one_ring.rolls import Rolled, TraitProposed
from rollbook_events.one_ring.terms import Consequence
from rollbook_rules import Call, Debt, HeldRoll, Proposal
from rollbook_rules.ring.pool import HopeRequest


class HeroDebt(Debt, kw_only=True):
    character: str


class RollOwed(Call, tag="roll", kw_only=True):
    tn: int
    purpose: Purpose | None


class OpenRoll(HeldRoll, kw_only=True):
    roll: Rolled

    @property
    def secret(self) -> bool:
        return self.roll.secret

    @property
    def purpose(self) -> Purpose | None:
        return self.roll.purpose


class HopeOffer(OpenRoll, tag="hope", kw_only=True):
    bonus: int


class BlindRoll(OpenRoll, tag="blind_roll", kw_only=True):
    """`miserable` is how the hero stood when they rolled."""

    miserable: bool


class KnockbackOffer(HeroDebt, tag="knockback", kw_only=True):
    """It concerns the combat's oldest blow."""

    halved: int


class TraitRequest(HeroDebt, tag="trait", kw_only=True):
    proposal: TraitProposed


class Hazard(Debt, tag="hazard", kw_only=True):
    """With no `shown_by`, it has been faced, and has become a fight."""

    test: int
    shown_by: str | None
    chooser: Chooser | None = None
    consequence: Consequence | None = None


class FoeProtection(Debt, tag="foe_protection", kw_only=True):
    foe: str
    injury: int


DebtOfPlay = (
    RollOwed
    | HopeOffer
    | BlindRoll
    | KnockbackOffer
    | TraitRequest
    | HopeRequest
    | Hazard
    | FoeProtection
)
AnyDebt = DebtOfPlay | Proposal
