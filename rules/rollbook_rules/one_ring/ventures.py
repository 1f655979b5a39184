"""The state of a journey, an encounter or a combat, while it lasts."""

from typing import ClassVar, Literal

from msgspec import Struct

from rollbook_events.one_ring.combat_events import Adversary, Hit
from rollbook_events.one_ring.encounter import Reception
from rollbook_events.one_ring.journey import StagePlanned
from rollbook_events.one_ring.sheet import Effect
from rollbook_events.one_ring.terms import Opening, Side, Stance, Venture


class Underway(Struct, kw_only=True):
    """What every venture has: who made their preliminary roll, and the bonus dice left."""

    kind: ClassVar[Venture]

    prepared: list[str] = []
    bonus_dice: dict[str, int] = {}


class Stage(Struct, kw_only=True):
    plan: StagePlanned
    tn: int
    test: int = 0
    eyes: dict[int, str] = {}
    """By test, the first hero to show the Eye."""

    hazards: list[int] = []
    befallen: list[int] = []
    """The hazards whose consequence for the whole company has come about."""

    own_rolls: dict[str, int] = {}


class Journey(Underway, kw_only=True):
    kind: ClassVar[Venture] = "journey"

    declared: bool
    destination: str | None = None
    stage: Stage | None = None
    stages: int = 0
    km: int = 0
    days: int = 0
    harder: int = 0


class Encounter(Underway, kw_only=True):
    kind: ClassVar[Venture] = "encounter"

    hosts: str
    tolerance: int
    heroes: tuple[str, ...]
    step: Literal["opening", "introduction", "interaction"] = "opening"
    customs_tried: list[str] = []
    customs_known: bool = False
    receptions: dict[str, Reception] = {}
    distrusted: list[str] = []
    successes: int = 0
    failures: int = 0


class Readied(Struct, frozen=True):
    """An effect of an ability that has been used, until its occasion comes or the scene ends."""

    ability: str
    effect: Effect


class Combatant(Struct, kw_only=True):
    """Someone on either side. `acted` counts turns this round, or opening volleys."""

    acted: int = 0
    exposed: bool = False
    disarmed: bool = False
    hands: int | None = None
    """How many were on the weapon, once an attack has changed that."""


class Fighter(Combatant, kw_only=True):
    """What a combat knows of a hero."""

    escaped: bool = False
    surprised: bool = False
    helps: int = 0
    invites_called_shot: bool = False
    knocked_back: bool = False
    stance_held_in: int | None = None
    """The round whose change of stance was lost to knockback."""
    next_stance: Stance | None = None
    prepared_for: int | None = None
    protects: str | None = None
    endurance_lost: int = 0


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
    shield_broken: bool = False
    readied: list[Readied] = []
    laid_conditions: list[str] = []
    measured: bool = False
    """Whether an attack on it has shown the table its number."""

    engaged: list[str] = []


class Combat(Underway, kw_only=True):
    kind: ClassVar[Venture] = "combat"

    opening: Opening
    volleys: int
    step: Literal["approach", "volleys", "rounds"] = "approach"
    initiative: Side | None = None
    enemy_surprised: bool = False
    foe_volleys_played: bool = False
    held_up: tuple[int, list[str], str | None] | None = None
    """The round, the foes and the scene of a turn that goes on when the heroes have answered."""

    round: int = 0
    fresh: bool = True
    """Whether nobody has acted yet in the round, so that stances can still change."""

    fighters: dict[str, Fighter] = {}
    foes: dict[str, Foe] = {}
    blows: list[Hit] = []
    """Hits that have yet to land, oldest first."""

    @property
    def standing_foes(self) -> list[Foe]:
        return [foe for foe in self.foes.values() if not foe.out]

    def foes_on(self, hero: str) -> list[Foe]:
        return [foe for foe in self.standing_foes if hero in foe.engaged]
