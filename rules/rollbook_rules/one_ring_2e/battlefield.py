"""The state of a combat, and what it can be waiting for."""

from rollbook_events.one_ring_2e.adversaries import Adversary
from rollbook_events.one_ring_2e.combat_events import Blow, Swing
from rollbook_events.one_ring_2e.combat_terms import STANCES
from rollbook_events.one_ring_2e.sheet import Effect
from rollbook_rules import Debt
from rollbook_rules.ring import ventures as shared
from rollbook_rules.ring.effects import Readied


class Fighter(shared.Fighter, kw_only=True):
    knocked_back_in: int | None = None
    """The round of the latest knockback."""
    fending: int = 0
    """Parry that icons have bought for this round."""
    seized_by: str | None = None
    protected: int = 0
    """Dice that the next attack on the hero loses."""
    aim: int = 0
    """Dice that the next ranged attack gains."""
    dropped: list[str] = []

    circumstances: dict[str, int] = {}
    """The game master's complications and advantages, each with its dice."""
    overcome: list[str] = []
    """The complications that spare the next attack."""
    advantage: int = 0
    brief_advantage: int = 0
    """Dice won by Battle: for every attack, and for the next."""


class Foe(shared.Foe, kw_only=True):
    """`hate` is its Hate or its Resolve."""

    sheet: Adversary
    readied: list[Readied[Effect]] = []
    held_back: bool = False
    spent: bool = False
    """Whether it began the round with no points."""
    intimidated: bool = False
    thrust: bool = False
    """Whether a shield has driven it back this round."""

    @property
    def large(self) -> bool:
        return self.sheet.large

    @property
    def stands_off(self) -> bool:
        return self.held_back or any(usual.ranged for usual in self.sheet.weapons[:1])

    @property
    def beaten(self) -> bool:
        return self.endurance == 0 or self.wounds >= self.sheet.might

    @property
    def weary(self) -> bool:
        return self.spent or not self.sheet.drive


class Combat(shared.Combat[Fighter, Foe], kw_only=True):
    fighter_kind = Fighter
    foe_kind = Foe

    volley: int = 1
    rallied: int = 0
    """How many of the stances, from forward on, gain a die this round."""
    rallied_next: int = 0
    rally_tried: bool = False

    def has_rallied(self, stance: str) -> bool:
        return stance in STANCES.ids[: self.rallied]

    def captor_of(self, hero: str) -> Foe | None:
        """A foe's hold ends when it falls, or is drawn away."""
        seized_by = self.fighters[hero].seized_by
        return next((foe for foe in self.foes_on(hero) if foe.id == seized_by), None)


class IconsOffer(Debt, tag="icons", kw_only=True):
    character: str
    swing: Swing


class KnockbackOffer(Debt, tag="knockback", kw_only=True):
    character: str
    blow: Blow
    halved: int


class FoeProtection(Debt, tag="foe_protection", kw_only=True):
    foe: str
    injury: int


CombatDebt = IconsOffer | KnockbackOffer | FoeProtection
