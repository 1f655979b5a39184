"""Growth: advancement, experience and the fellowship phase."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rollbook_events import Command, Event, Name
from rollbook_events.one_ring.fields import Rollable
from rollbook_events.one_ring.terms import SKILLS, UNDERTAKINGS, Living, Undertaking
from rollbook_events.ring.fields import Days, HeroCommand, Heroes, HeroId, Points, Small


class AwardMark(Command, tag="one_ring.award_mark", frozen=True):
    """Give a hero the next mark in a skill's group, and its advancement point."""

    hero: HeroId
    skill: Annotated[str, SKILLS.meta("The skill that earned it.")]


class EndChapter(Command, tag="one_ring.end_chapter", frozen=True):
    """End a chapter: give experience, refill the pool and settle each focus."""

    absent: Annotated[Heroes, Meta(description="Heroes who took no part.")] = ()
    harmed: Annotated[Heroes, Meta(description="Heroes who came to harm short of a wound.")] = ()
    bonus: Annotated[
        Small, Meta(description="More experience, for progress or the end of an adventure.")
    ] = 0


class FellowshipPhase(Command, tag="one_ring.fellowship_phase", frozen=True):
    """Open a fellowship phase: the heroes heal, and may grow and pursue undertakings."""

    verb: ClassVar[str | None] = "fellowship"

    place: Annotated[Name, Meta(description="Where the company stays.")]
    sanctuary: Annotated[bool, Meta(description="The place is a sanctuary.")] = False
    days: Annotated[Days, Meta(description="How long the phase lasts.")] = 0
    year_end: Annotated[bool, Meta(description="It ends a year: two undertakings each.")] = False


class AdventuringPhase(Command, tag="one_ring.adventuring_phase", frozen=True):
    """Close the fellowship phase."""


class Advance(HeroCommand, tag="one_ring.advance", frozen=True):
    """Buy one rank, in the fellowship phase."""

    ability: Rollable = field(name="raise")
    reward: Annotated[
        Name | None, Meta(description="The reward or virtue that comes with Valour or Wisdom.")
    ] = None


class Undertake(HeroCommand, tag="one_ring.undertake", frozen=True):
    """Pursue an undertaking, in the fellowship phase."""

    undertaking: Annotated[str, UNDERTAKINGS.meta("What the hero does.")]
    skill: (
        Annotated[str, SKILLS.meta("To heal corruption: craft or song. By default, the better.")]
        | None
    ) = None
    text: Annotated[
        Name | None, Meta(description="The sanctuary, the patron, the new trait, or the deed.")
    ] = None
    trait: Annotated[Name | None, Meta(description="The trait to give up.")] = None
    treasure: Annotated[
        Points | None, Meta(description="For a game master: the cost, if not the table's.")
    ] = None


class MarkEarned(Event, tag="one_ring.mark_earned", frozen=True):
    """A hero has this many marks in a skill group."""

    hero: str
    group: str
    mark: int


class ChapterEnded(Event, tag="one_ring.chapter_ended", frozen=True):
    """A chapter ended. Chapters count from 1."""

    chapter: int


class FellowshipPhaseOpened(Event, tag="one_ring.fellowship_phase_opened", frozen=True):
    """A fellowship phase began, and cleared every mark."""

    place: str
    sanctuary: bool
    year_end: bool


class AdventuringPhaseOpened(Event, tag="one_ring.adventuring_phase_opened", frozen=True):
    """The fellowship phase ended."""


class RankRaised(Event, tag="one_ring.rank_raised", frozen=True):
    """A hero now has this rank in a skill, a weapon, Valour or Wisdom."""

    hero: str
    skill: str
    rank: int
    reward: str | None = None


class Undertaken(Event, tag="one_ring.undertaken", frozen=True):
    """A hero pursued an undertaking. What came of it follows."""

    hero: str
    undertaking: Undertaking
    text: str | None = None


class LivingRaised(Event, tag="one_ring.living_raised", frozen=True):
    """A hero now has this standard of living."""

    hero: str
    standard_of_living: Living


class TraitChanged(Event, tag="one_ring.trait_changed", frozen=True):
    """A hero gave up a trait, took one, or both."""

    hero: str
    old: str | None
    new: str | None


class SanctuaryOpened(Event, tag="one_ring.sanctuary_opened", frozen=True):
    """A place became one of the company's sanctuaries."""

    place: str
