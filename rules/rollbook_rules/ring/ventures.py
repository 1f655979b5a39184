"""The state of a combat, as far as both editions agree on it."""

from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct

from rollbook_events import Command, Event, HouseRules
from rollbook_events.ring.combat import Opening
from rollbook_events.ring.combat_events import Adversary
from rollbook_events.ring.editions import in_edition
from rollbook_rules import Debt, GameState
from rollbook_rules.ring.company import RingHero


class Combatant(Struct, kw_only=True):
    """Someone on either side. `acted` counts turns this round, or opening volleys."""

    acted: int = 0
    hands: int | None = None
    """How many were on the weapon, once an attack has changed that."""


class Fighter(Combatant, kw_only=True):
    """What a combat knows of a hero."""

    escaped: bool = False
    surprised: bool = False
    helps: int = 0
    knocked_back: bool = False
    next_stance: str | None = None


class Foe(Combatant, kw_only=True):
    """One of the enemy. Its `sheet`, `endurance` and `hate` are for game masters only."""

    no_parts_in = ("sheet",)

    id: str
    name: str
    adversary: str
    sheet: Adversary
    endurance: int
    hate: int
    wounds: int = 0
    out: bool = False
    laid_conditions: list[str] = []
    measured: bool = False
    """Whether an attack on it has shown the table its number."""

    engaged: list[str] = []

    @classmethod
    def fresh(cls, id: str, name: str, adversary: str, sheet: Adversary) -> Self:
        return cls(
            id=id,
            name=name,
            adversary=adversary,
            sheet=sheet,
            endurance=sheet.endurance,
            hate=sheet.drive,
        )

    @property
    def large(self) -> bool:
        return False

    @property
    def stands_off(self) -> bool:
        """Whether its usual weapon is ranged, so that it waits for a hero to come for it."""
        raise NotImplementedError

    @property
    def beaten(self) -> bool:
        """Whether it has suffered all that it can."""
        raise NotImplementedError


F = TypeVar("F", bound=Fighter)
E = TypeVar("E", bound=Foe)


class Combat(Struct, Generic[F, E], kw_only=True):
    kind: ClassVar[Literal["combat"]] = "combat"
    fighter_kind: ClassVar[type[Fighter]]
    foe_kind: ClassVar[type[Foe]]

    opening: Opening
    volleys: int
    step: Literal["approach", "volleys", "rounds"] = "approach"
    enemy_surprised: bool = False
    foe_volleys_played: bool = False
    held_up: tuple[int, dict[str, int], str | None] | None = None
    """A turn that goes on when the heroes have answered: its round, each foe that is left with how
    often it had acted, and its scene."""

    round: int = 0
    fresh: bool = True
    """Whether nobody has acted yet in the round, so that stances can still change."""

    fighters: dict[str, F] = {}
    foes: dict[str, E] = {}

    @property
    def standing_foes(self) -> list[E]:
        return [foe for foe in self.foes.values() if not foe.out]

    def foes_on(self, hero: str) -> list[E]:
        return [foe for foe in self.standing_foes if hero in foe.engaged]


AnyCombat = Combat[Any, Any]

R = TypeVar("R", bound=HouseRules)
H = TypeVar("H", bound=RingHero)
D = TypeVar("D", bound=Debt)
C_co = TypeVar("C_co", bound=AnyCombat, covariant=True)
T = TypeVar("T", bound=Command | Event)


class RingGame(GameState[R, H, D], Generic[R, H, D, C_co], kw_only=True):
    """A campaign of either edition. Each gives `adversaries` the type of its own sheets."""

    edition: ClassVar[str]
    no_parts_in = ("adversaries",)
    """Only game masters read the bestiary, and a foe mustered from it is no secret for that."""

    combat: C_co | None = None
    adversaries: dict[str, Any] = {}

    def own(self, shared: type[T]) -> type[T]:
        """This edition's class for a command or an event that both have."""
        return in_edition(shared, self.edition)


AnyRing = RingGame[Any, Any, Any, AnyCombat]
