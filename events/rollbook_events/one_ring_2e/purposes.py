"""What can hang on a roll. Each chapter's purposes join the union at the end."""

from rollbook_events.one_ring_2e.combat_purposes import CombatPurpose
from rollbook_events.one_ring_2e.terms import Source, Venture
from rollbook_events.one_ring_2e.venture_purposes import VenturePurpose
from rollbook_events.ring.stakes import Stakes


class ShadowTest(Stakes, tag="shadow", frozen=True):
    """The hero gains these points of Shadow, less 1 and the icons on a success."""

    source: Source
    points: int


class Treatment(Stakes, tag="treatment", frozen=True):
    """A success saves the dying patient, or else shortens their wound, or cures their `poison`."""

    patient: str
    poison: bool = False


class Singing(Stakes, tag="song", frozen=True):
    """A success lets the hero ignore weariness for the venture."""

    song: str
    venture: Venture


Purpose = (
    ShadowTest  # One a line, so that chapters can be added apart.
    | Treatment
    | Singing
    | CombatPurpose
    | VenturePurpose
)
