"""The fellowship pool, the focus, and what companions own and share."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Event
from rollbook_events.ring import twins


class DrawHope(twins.DrawHope, tag="one_ring.draw_hope", frozen=True):
    anyway: Annotated[
        bool, Meta(description="Take them without consent, for a point of Shadow each.")
    ] = False


class Consent(twins.Consent, tag="one_ring.consent", frozen=True): ...


class NameFocus(twins.NameFocus, tag="one_ring.name_focus", frozen=True): ...


class ShareTreasure(twins.ShareTreasure, tag="one_ring.share_treasure", frozen=True): ...


class StowTreasure(twins.StowTreasure, tag="one_ring.stow_treasure", frozen=True): ...


class SpendTreasure(twins.SpendTreasure, tag="one_ring.spend_treasure", frozen=True): ...


class Give(twins.Give, tag="one_ring.give", frozen=True): ...


class HopeRequested(twins.HopeRequested, tag="one_ring.hope_requested", frozen=True): ...


class ConsentGiven(twins.ConsentGiven, tag="one_ring.consent_given", frozen=True): ...


class HopeDenied(twins.HopeDenied, tag="one_ring.hope_denied", frozen=True): ...


class HopeDrawn(twins.HopeDrawn, tag="one_ring.hope_drawn", frozen=True):
    consented: bool


class PoolRefilled(Event, tag="one_ring.pool_refilled", frozen=True):
    """The fellowship pool is full again."""


class FocusNamed(twins.FocusNamed, tag="one_ring.focus_named", frozen=True): ...


class HoardShared(Event, tag="one_ring.hoard_shared", frozen=True):
    """The company shared out a hoard. Each share follows."""

    points: int


class TreasureMoved(twins.TreasureMoved, tag="one_ring.treasure_moved", frozen=True): ...


class TreasureSpent(twins.TreasureSpent, tag="one_ring.treasure_spent", frozen=True): ...


class GearGiven(Event, tag="one_ring.gear_given", frozen=True):
    """A piece of gear changed hands. Skill with a weapon stays with whoever learnt it."""

    hero: str
    companion: str
    item: str
