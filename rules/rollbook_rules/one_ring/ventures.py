"""The state of a journey, an encounter or a combat, while it lasts."""

from typing import ClassVar, Literal

from msgspec import Struct

from rollbook_events.one_ring.combat_events import Adversary, Hit
from rollbook_events.one_ring.encounter import Reception
from rollbook_events.one_ring.journey import StagePlanned
from rollbook_events.one_ring.sheet import Effect
from rollbook_events.one_ring.terms import Venture
from rollbook_events.ring.combat import Side
from rollbook_rules.ring import ventures as shared
from rollbook_rules.ring.effects import Readied


class Underway(Struct, kw_only=True):
    """What a journey and an encounter have, as a combat does: who prepared, and the dice left."""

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


class Fighter(shared.Fighter, kw_only=True):
    exposed: bool = False
    disarmed: bool = False
    invites_called_shot: bool = False
    stance_held_in: int | None = None
    """The round whose change of stance was lost to knockback."""
    prepared_for: int | None = None
    protects: str | None = None
    endurance_lost: int = 0


class Foe(shared.Foe, kw_only=True):
    sheet: Adversary
    exposed: bool = False
    disarmed: bool = False
    shield_broken: bool = False
    readied: list[Readied[Effect]] = []

    @property
    def stands_off(self) -> bool:
        return next((each.ranged for each in self.sheet.weapons if each.carried), False)

    @property
    def beaten(self) -> bool:
        drained = self.endurance == 0 and (self.wounds > 0 or not self.sheet.tough)
        return drained or self.wounds >= self.sheet.wounds


class Combat(shared.Combat[Fighter, Foe], kw_only=True):
    fighter_kind = Fighter
    foe_kind = Foe

    prepared: list[str] = []
    bonus_dice: dict[str, int] = {}
    initiative: Side | None = None
    blows: list[Hit] = []
    """Hits that have yet to land, oldest first."""
