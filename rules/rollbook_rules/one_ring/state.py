"""The state of a campaign of The One Ring."""

from collections.abc import Mapping
from types import UnionType
from typing import Literal

from msgspec import Struct

from rollbook_events.one_ring.combat_events import Adversary
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.rolls import AttributeInvoked, Rolled
from rollbook_events.one_ring.sheet import Effect, Sheet
from rollbook_events.one_ring.terms import Affliction, Role, Stance, Undertaking
from rollbook_rules.one_ring.debts import AnyDebt, OpenRoll, RollOwed
from rollbook_rules.one_ring.ventures import Combat, Encounter, Journey, Stage
from rollbook_rules.ring.company import RingHero
from rollbook_rules.ring.effects import Readied
from rollbook_rules.ring.ventures import RingGame

Harm = Literal["none", "wounded", "dead"]


class Hero(RingHero, kw_only=True):
    never_drawn = ("last_roll",)

    sheet: Sheet
    endurance: int
    hope: int
    shadow: int = 0
    permanent_shadow: int = 0
    travel_fatigue: int = 0
    treasure: int = 0
    treasure_at_home: int = 0
    standing: int = 0
    advancement: int = 0
    experience: int = 0

    afflictions: list[Affliction] = []
    """The conditions that were inflicted. `conditions` adds those that follow from the scores."""

    treated: bool = False
    treatable_at: int = 0
    dies_at: int = 0
    wounded_this_chapter: bool = False
    winded: bool = False
    """Whether the half hour's rest after a combat is still to be taken."""

    focus: str | None = None
    foci: dict[str, Harm] = {}
    """Whoever has been the focus in this chapter, and the worst that befell them as such."""
    role: Role | None = None
    stance: Stance = "open"
    helm_relief: int | None = None
    """While the helm is off, the fatigue that this saves."""

    marks: dict[str, int] = {}
    weapon_ranks: dict[str, int] = {}
    """Skill with weapons that the hero has given away."""

    last_roll: Rolled | AttributeInvoked | None = None
    """The latest roll, until it earns a mark."""
    has_rolled: bool = False
    readied: list[Readied[Effect]] = []
    laid_conditions: list[str] = []
    unnamed_flaws: int = 0
    """Bouts of madness whose flaw is not on the sheet yet."""

    @property
    def active(self) -> bool:
        return not self.retired and "dead" not in self.afflictions

    @property
    def unconscious(self) -> bool:
        return self.endurance == 0 or "unconscious" in self.afflictions

    @property
    def able(self) -> bool:
        return self.active and not self.unconscious

    def names_of_belongings(self) -> Mapping[str, str]:
        return {each.id: each.name for each in self.sheet.arms if each.name}


class Respite(Struct, kw_only=True):
    """A fellowship phase."""

    place: str
    sanctuary: bool
    year_end: bool
    undertaken: dict[str, list[Undertaking]] = {}


class Game(RingGame[OneRingRules, Hero, AnyDebt, Combat], kw_only=True):
    edition = "one_ring"

    chapters: int = 0
    pool_spent: int = 0
    respite: Respite | None = None
    sanctuaries: list[str] = []
    journey: Journey | None = None
    encounter: Encounter | None = None
    adversaries: dict[str, Adversary] = {}

    @property
    def company(self) -> list[Hero]:
        """The heroes who are neither dead nor retired, in the order they joined."""
        return [hero for hero in self.characters.values() if hero.active]

    @property
    def stage(self) -> Stage | None:
        return self.journey.stage if self.journey else None

    @property
    def venture(self) -> Combat | Encounter | Journey | None:
        """The innermost venture: a combat can break out in an encounter, and either on the road."""
        return self.combat or self.encounter or self.journey

    def at_stake(self, purposes: type | UnionType) -> list[RollOwed | OpenRoll]:
        """The rolls of those purposes that are owed, or whose consequences wait."""
        return [
            debt
            for debt in self.pending
            if isinstance(debt, RollOwed | OpenRoll) and isinstance(debt.purpose, purposes)
        ]
