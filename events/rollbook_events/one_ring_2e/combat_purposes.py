"""What can hang on a hero's roll in a combat."""

from rollbook_events.one_ring_2e.combat_terms import IconOrder, RolledTask
from rollbook_events.ring.stakes import Stakes


class Ambush(Stakes, tag="ambush", frozen=True):
    """A failure means surprise, or gives the company's ambush away."""


class Strike(Stakes, tag="attack", frozen=True):
    """An attack. `dice` are those of stance and circumstance, and `icons` is how to spend any."""

    foe: str
    foe_name: str
    weapon: str
    dice: int = 0
    icons: IconOrder = "ask"
    afar: bool = False
    two_handed: bool = False
    table_dice: bool = False


class Flight(Stakes, tag="escape", frozen=True):
    """An attack that deals nothing, and gets the hero away."""

    foe: str
    foe_name: str
    dice: int = 0


class Deed(Stakes, tag="task", frozen=True):
    task: RolledTask
    companion: str | None = None


class Protection(Stakes, tag="protection", frozen=True):
    """A failure wounds. The blow's damage comes after the roll, which it so cannot make weary."""

    damage: int


CombatPurpose = Ambush | Strike | Flight | Deed | Protection
