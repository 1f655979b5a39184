"""What hangs on a roll. A purpose travels with the roll, while it is owed and while Hope waits."""

from rollbook_events.one_ring.terms import Consequence, Venture
from rollbook_events.ring.stakes import Stakes


class Fear(Stakes, tag="fear", frozen=True):
    """Who fails cannot spend Hope for the scene."""


class Corruption(Stakes, tag="corruption", frozen=True):
    """Who fails gains this much Shadow."""

    shadow: int


class Preliminary(Stakes, tag="preliminary", frozen=True):
    """A success earns bonus dice for the venture."""

    venture: Venture


class Treatment(Stakes, tag="treatment", frozen=True):
    """A success treats the patient's wound."""

    patient: str


class FatigueTest(Stakes, tag="fatigue", frozen=True):
    """One of a stage's tests, counted from 1."""

    test: int


class HazardTest(Stakes, tag="hazard", frozen=True):
    """Who fails suffers the consequence of the hazard that came of that fatigue test."""

    test: int
    consequence: Consequence


class Customs(Stakes, tag="customs", frozen=True):
    """A success recalls the hosts' customs."""


class Introduction(Stakes, tag="introduction", frozen=True):
    """A success introduces the hero, or through a spokesman the company."""

    spokesman: bool = False


class Interaction(Stakes, tag="interaction", frozen=True):
    """A roll that counts in an encounter."""


class Cleansing(Stakes, tag="heal_corruption", frozen=True):
    """A success removes Shadow."""


class Ambush(Stakes, tag="ambush", frozen=True):
    """A roll to notice an ambush, or to lay one."""


class Initiative(Stakes, tag="initiative", frozen=True):
    """The company's half of an opposed Battle roll."""


class Strike(Stakes, tag="attack", frozen=True):
    """An attack on a foe. A `prepared` hit counts as a called shot.

    It is made from `afar` or in close combat, and was rolled with `table_dice` or the server's.
    """

    foe: str
    foe_name: str
    called: bool = False
    prepared: bool = False
    afar: bool = False
    two_handed: bool = False
    table_dice: bool = False

    @property
    def needs_six(self) -> bool:
        return self.called and not self.prepared


class Protection(Stakes, tag="protection", frozen=True):
    """A failure is a wound. Either way the blow then costs this much Endurance, and may poison."""

    damage: int
    poisons: bool = False


class Intimidation(Stakes, tag="intimidate", frozen=True):
    """A success costs the enemy Hate: this foe, or all of them in turn."""

    foe: str | None = None


class Rally(Stakes, tag="rally", frozen=True):
    """A success gives back Endurance lost in the fight."""


class Escape(Stakes, tag="escape", frozen=True):
    """A success leaves the fight. One who is `surrounded` needs a great success."""

    surrounded: bool = False

    @property
    def needs_six(self) -> bool:
        return self.surrounded


JourneyPurpose = FatigueTest | HazardTest
EncounterPurpose = Customs | Introduction | Interaction
CombatPurpose = Ambush | Initiative | Strike | Protection | Intimidation | Rally | Escape
Purpose = (
    Fear
    | Corruption
    | Preliminary
    | Treatment
    | Cleansing
    | JourneyPurpose
    | EncounterPurpose
    | CombatPurpose
)
