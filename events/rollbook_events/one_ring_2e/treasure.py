"""Treasure and gear: finding, sharing, carrying, handing over and spending."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event
from rollbook_events.one_ring_2e.terms import HOARDS, Find, Hoard
from rollbook_events.ring import twins
from rollbook_events.ring.fields import Heroes


class FindHoard(Command, tag="one_ring_2e.find_hoard", frozen=True):
    """Roll what a hoard holds. Its Treasure then waits to be shared out."""

    hoard: Annotated[str, HOARDS.meta("Its size.")] = "lesser"
    heroes: Annotated[Heroes, Meta(description="Who finds it. By default, the company.")] = ()


class ShareTreasure(twins.ShareTreasure, tag="one_ring_2e.share_treasure", frozen=True): ...


class StowTreasure(twins.StowTreasure, tag="one_ring_2e.stow_treasure", frozen=True): ...


class SpendTreasure(twins.SpendTreasure, tag="one_ring_2e.spend_treasure", frozen=True): ...


class Give(twins.Give, tag="one_ring_2e.give", frozen=True): ...


class Carry(twins.Carry, tag="one_ring_2e.carry", frozen=True): ...


class HoardFound(Event, tag="one_ring_2e.hoard_found", frozen=True):
    """A hoard is worth `points`: these success dice, times the number of heroes."""

    hoard: Hoard
    faces: tuple[int, ...]
    points: int


class FindRolled(Event, tag="one_ring_2e.find_rolled", frozen=True):
    """One of a hoard's feat dice. On the Eye or the rune, the one die in `faces` names a find.

    Whoever takes it faces a test of greed for `shadow`, if there is any.
    """

    feat: int
    faces: tuple[int, ...] = ()
    find: Find | None = None
    shadow: int = 0


class HoardShared(Event, tag="one_ring_2e.hoard_shared", frozen=True):
    """The company shared out a hoard, but for what is `left` as too heavy. Each share follows."""

    points: int
    left: int = 0


class GearGiven(Event, tag="one_ring_2e.gear_given", frozen=True):
    """A piece of gear changed hands."""

    hero: str
    companion: str
    item: str
    item_name: str | None = None


class TreasureMoved(twins.TreasureMoved, tag="one_ring_2e.treasure_moved", frozen=True): ...


class TreasureSpent(twins.TreasureSpent, tag="one_ring_2e.treasure_spent", frozen=True): ...


class GearCarried(twins.GearCarried, tag="one_ring_2e.gear_carried", frozen=True): ...
