"""The fellowship pool, the focus, and what companions own and share."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import CharacterId, Command, Event, Phrase
from rollbook_events.ring.fields import Change, HeroCommand, Heroes, Points, Positive, Word


class DrawHope(HeroCommand, tag="one_ring.draw_hope", frozen=True):
    """Ask to turn points of the fellowship pool into Hope."""

    points: Annotated[Positive, Meta(description="How many points.")] = 1
    anyway: Annotated[
        bool, Meta(description="Take them without consent, for a point of Shadow each.")
    ] = False


class Consent(HeroCommand, tag="one_ring.consent", frozen=True):
    """Answer, as this hero's player, a companion who asks to draw on the pool."""

    companion: Annotated[CharacterId, Meta(description="The hero who asked.")]
    accept: Annotated[bool, Meta(description="Whether to consent.")] = True


class NameFocus(HeroCommand, tag="one_ring.name_focus", frozen=True):
    """Name the companion whom the hero cares for most."""

    focus: Annotated[
        CharacterId | None, Meta(description="The companion. Leave it out to have none.")
    ] = None


class ShareTreasure(Command, tag="one_ring.share_treasure", frozen=True):
    """Share out a hoard, to be carried. What does not divide goes to those named first."""

    points: Annotated[int, Meta(ge=1, le=100_000, description="What the hoard is worth.")]
    heroes: Annotated[Heroes, Meta(description="Who shares it. By default, the company.")] = ()


class StowTreasure(HeroCommand, tag="one_ring.stow_treasure", frozen=True):
    """Leave treasure at home, where it weighs nothing, or take it up again."""

    points: Annotated[Change, Meta(description="How much to leave. A negative number takes it.")]


class SpendTreasure(HeroCommand, tag="one_ring.spend_treasure", frozen=True):
    """Spend treasure in the fellowship phase, from home first."""

    points: Annotated[Points, Meta(description="How much.")]
    on: Annotated[Phrase, Meta(description="What it buys.")]


class Give(HeroCommand, tag="one_ring.give", frozen=True):
    """Hand a companion a piece of gear, or treasure that the hero carries."""

    companion: Annotated[CharacterId, Meta(description="Who receives it.")]
    item: Annotated[Word | None, Meta(description="A weapon's id, armour, helm or shield.")] = None
    treasure: Annotated[Points, Meta(description="Points of treasure.")] = 0


class HopeRequested(Event, tag="one_ring.hope_requested", frozen=True):
    """A hero asked for points of the pool, and needs the consent of so many of these players."""

    hero: str
    points: int
    voters: tuple[str, ...]
    needed: int


class ConsentGiven(Event, tag="one_ring.consent_given", frozen=True):
    """A player answered a hero's request."""

    hero: str
    player: str
    accept: bool


class HopeDenied(Event, tag="one_ring.hope_denied", frozen=True):
    """A hero's request closed with nothing drawn."""

    hero: str


class HopeDrawn(Event, tag="one_ring.hope_drawn", frozen=True):
    """A hero took points from the pool."""

    hero: str
    points: int
    consented: bool


class PoolRefilled(Event, tag="one_ring.pool_refilled", frozen=True):
    """The fellowship pool is full again."""


class FocusNamed(Event, tag="one_ring.focus_named", frozen=True):
    """A hero has this focus, or none."""

    hero: str
    focus: str | None


class HoardShared(Event, tag="one_ring.hoard_shared", frozen=True):
    """The company shared out a hoard. Each share follows."""

    points: int


class TreasureMoved(Event, tag="one_ring.treasure_moved", frozen=True):
    """Treasure went to a companion; or else home, or from home if `points` is negative."""

    hero: str
    points: int
    companion: str | None = None


class TreasureSpent(Event, tag="one_ring.treasure_spent", frozen=True):
    """A hero bought something. The payment follows."""

    hero: str
    points: int
    on: str


class GearGiven(Event, tag="one_ring.gear_given", frozen=True):
    """A piece of gear changed hands. Skill with a weapon stays with whoever learnt it."""

    hero: str
    companion: str
    item: str
