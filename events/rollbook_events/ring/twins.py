"""The commands and events that are alike in both editions. Each gives its own a tag."""

from typing import Annotated, Any

from msgspec import Meta

from rollbook_events import CharacterId, Command, Event, Name, Phrase
from rollbook_events.ring.fields import (
    MAX_DAYS,
    Change,
    HeroCommand,
    Heroes,
    Points,
    Positive,
    Word,
)


class Twin:
    """A subclass that has no description of its own takes that of its pattern."""

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.__doc__ = cls.__doc__ or cls.__mro__[1].__doc__


class RetireHero(HeroCommand, Twin, frozen=True):
    """Take a hero out of the company, or bring a retired one back."""

    back: Annotated[bool, Meta(description="The hero rejoins the company.")] = False


class UseAbility(HeroCommand, Twin, frozen=True):
    """Use an ability, and pay its cost in Hope. Each effect then waits for its next occasion."""

    ability: Annotated[Name, Meta(description="The ability's id or name.")]


class PassTime(Command, Twin, frozen=True):
    """Move the clock on, with no rest."""

    hours: Annotated[int, Meta(ge=1, le=24 * MAX_DAYS, description="How many hours.")]


class DrawHope(HeroCommand, Twin, frozen=True):
    """Ask to turn points of the fellowship pool into Hope."""

    points: Annotated[Positive, Meta(description="How many points.")] = 1


class Consent(HeroCommand, Twin, frozen=True):
    """Answer, as this hero's player, a companion who asks to draw on the pool."""

    companion: Annotated[CharacterId, Meta(description="The hero who asked.")]
    accept: Annotated[bool, Meta(description="Whether to consent.")] = True


class NameFocus(HeroCommand, Twin, frozen=True):
    """Name the companion whom the hero cares for most."""

    focus: Annotated[
        CharacterId | None, Meta(description="The companion. Leave it out to have none.")
    ] = None


class ShareTreasure(Command, Twin, frozen=True):
    """Share out a hoard, to be carried. What does not divide goes to those named first."""

    points: Annotated[int, Meta(ge=1, le=100_000, description="What the hoard is worth.")]
    heroes: Annotated[Heroes, Meta(description="Who shares it. By default, the company.")] = ()


class StowTreasure(HeroCommand, Twin, frozen=True):
    """Leave treasure at home, where it weighs nothing, or take it up again."""

    points: Annotated[Change, Meta(description="How much to leave. A negative number takes it.")]


class SpendTreasure(HeroCommand, Twin, frozen=True):
    """Spend treasure in the fellowship phase, from home first."""

    points: Annotated[Points, Meta(description="How much.")]
    on: Annotated[Phrase, Meta(description="What it buys.")]


class Give(HeroCommand, Twin, frozen=True):
    """Hand a companion a piece of gear, or treasure that the hero carries."""

    companion: Annotated[CharacterId, Meta(description="Who receives it.")]
    item: Annotated[Word | None, Meta(description="A weapon's id, armour, helm or shield.")] = None
    treasure: Annotated[Points, Meta(description="Points of treasure.")] = 0


class Carry(HeroCommand, Twin, frozen=True):
    """Take up a piece of the hero's gear, or leave it behind."""

    item: Annotated[Word, Meta(description="A weapon's id, armour, helm or shield.")]
    leave: Annotated[bool, Meta(description="Leave it behind instead.")] = False


class AbilityUsed(Event, Twin, frozen=True):
    """A hero used an ability, and readied the effects that it has on use. The payment follows."""

    hero: str
    ability: str
    ability_name: str


class HopeRequested(Event, Twin, frozen=True):
    """A hero asked for points of the pool, and needs the consent of so many of these players."""

    hero: str
    points: int
    voters: tuple[str, ...]
    needed: int


class ConsentGiven(Event, Twin, frozen=True):
    """A player answered a hero's request."""

    hero: str
    player: str
    accept: bool


class HopeDenied(Event, Twin, frozen=True):
    """A hero's request closed with nothing drawn."""

    hero: str


class HopeDrawn(Event, Twin, frozen=True):
    """A hero took points from the pool."""

    hero: str
    points: int


class FocusNamed(Event, Twin, frozen=True):
    """A hero has this focus, or none."""

    hero: str
    focus: str | None


class TreasureMoved(Event, Twin, frozen=True):
    """Treasure went to a companion; or else home, or from home if `points` is negative."""

    hero: str
    points: int
    companion: str | None = None


class TreasureSpent(Event, Twin, frozen=True):
    """A hero bought something. The payment follows."""

    hero: str
    points: int
    on: str


class GearCarried(Event, Twin, frozen=True):
    """A hero took up a piece of their gear, or left it behind."""

    hero: str
    item: str
    carried: bool
    item_name: str | None = None
