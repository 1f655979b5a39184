"""The Shadow: misdeeds, hardening one's will, and bouts of madness."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event, Name
from rollbook_events.ring.fields import HeroCommand, Heroes


class Misdeed(Command, tag="one_ring_2e.misdeed", frozen=True):
    """Give heroes Shadow for what they did, with no test."""

    heroes: Annotated[Heroes, Meta(min_length=1, description="Who did it.")]
    shadow: Annotated[int, Meta(ge=1, le=100, description="The Shadow: usually 1 to 4.")] = 1
    scar: Annotated[bool, Meta(description="It is among the worst, and adds a scar.")] = False


class HardenWill(HeroCommand, tag="one_ring_2e.harden_will", frozen=True):
    """Exchange all ordinary Shadow for one new scar."""


class BoutOfMadness(HeroCommand, tag="one_ring_2e.bout_of_madness", frozen=True):
    """Give way to madness when Shadow is at its most: ordinary Shadow clears, and a flaw stays."""

    flaw: Annotated[
        Name | None, Meta(description="The flaw. By default, the next on the hero's Shadow path.")
    ] = None


class MisdeedDone(Event, tag="one_ring_2e.misdeed_done", frozen=True):
    """These heroes committed a misdeed. Their Shadow follows."""

    heroes: tuple[str, ...]


class WillHardened(Event, tag="one_ring_2e.will_hardened", frozen=True):
    """A hero hardened their will. The scar and the Shadow shed follow."""

    hero: str


class MadnessStruck(Event, tag="one_ring_2e.madness_struck", frozen=True):
    """A hero had a bout of madness, and gained this flaw."""

    hero: str
    flaw: str
