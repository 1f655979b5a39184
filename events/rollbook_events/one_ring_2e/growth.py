"""Growth: experience, the fellowship phase, undertakings and songs."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rollbook_events import Command, Event, Name
from rollbook_events.one_ring_2e.fields import RollCommand, Skill
from rollbook_events.one_ring_2e.terms import (
    ATTRIBUTES,
    RANKED,
    UNDERTAKINGS,
    VENTURES,
    Undertaking,
    Venture,
)
from rollbook_events.ring.fields import Days, HeroCommand, Heroes, Points, Positive, Small, Word


class Award(Command, tag="one_ring_2e.award", frozen=True):
    """Give heroes experience, as for a milestone."""

    skill_points: Annotated[Points, Meta(description="They buy skills.")] = 0
    adventure_points: Annotated[
        Points, Meta(description="They buy proficiencies, Valour and Wisdom.")
    ] = 0
    heroes: Annotated[Heroes, Meta(description="Who earns them. By default, the company.")] = ()


class EndChapter(Command, tag="one_ring_2e.end_chapter", frozen=True):
    """End a session of play: give its experience, and refill the fellowship pool."""

    absent: Annotated[Heroes, Meta(description="Heroes who took no part.")] = ()
    harmed: Annotated[Heroes, Meta(description="Heroes who came to harm short of a wound.")] = ()
    bonus: Annotated[Small, Meta(description="More points of each kind.")] = 0


class FellowshipPhase(Command, tag="one_ring_2e.fellowship_phase", frozen=True):
    """Open a fellowship phase: the heroes heal, and may grow and pursue undertakings."""

    verb: ClassVar[str | None] = "fellowship"

    place: Annotated[Name, Meta(description="Where the company stays.")]
    days: Annotated[Days, Meta(description="How long the phase lasts.")] = 0
    year_end: Annotated[bool, Meta(description="It is Yule, as about every third is.")] = False
    shadow: Annotated[
        int, Meta(ge=0, le=3, description="The Shadow that each hero sheds for their deeds.")
    ] = 0


class AdventuringPhase(Command, tag="one_ring_2e.adventuring_phase", frozen=True):
    """Close the fellowship phase."""


class Advance(HeroCommand, tag="one_ring_2e.advance", frozen=True):
    """Buy one rank, in the fellowship phase."""

    ability: Annotated[str, RANKED.meta("A skill, a proficiency, valour or wisdom.")] = field(
        name="raise"
    )
    reward: Annotated[
        Name | None, Meta(description="The reward or virtue that comes with Valour or Wisdom.")
    ] = None
    item: Annotated[Word | None, Meta(description="For a reward: the gear that gains it.")] = None
    attribute: (
        Annotated[str, ATTRIBUTES.meta("For prowess: the attribute whose target number falls.")]
        | None
    ) = None
    skills: Annotated[
        tuple[Skill, ...], Meta(max_length=18, description="For mastery: the skills to favour.")
    ] = ()


class Undertake(HeroCommand, tag="one_ring_2e.undertake", frozen=True):
    """Pursue an undertaking, in the fellowship phase."""

    undertaking: Annotated[str, UNDERTAKINGS.meta("What the hero does.")]
    text: Annotated[
        Name | None, Meta(description="The song's title, the new feature, or the patron met.")
    ] = None
    trait: Annotated[Name | None, Meta(description="The distinctive feature to give up.")] = None
    treasure: Annotated[
        Positive | None, Meta(description="For an heir: Treasure, and as many adventure points.")
    ] = None
    venture: Annotated[str, VENTURES.meta("What a song is for.")] | None = None


class Sing(RollCommand, tag="one_ring_2e.sing", frozen=True):
    """Roll Song to ignore weariness for the council, combat or journey in hand."""

    song: Annotated[
        Name | None, Meta(description="Its title. By default, the first that suits.")
    ] = None


class ChapterEnded(Event, tag="one_ring_2e.chapter_ended", frozen=True):
    """A session of play ended. They count from 1."""

    chapter: int


class FellowshipPhaseOpened(Event, tag="one_ring_2e.fellowship_phase_opened", frozen=True):
    """A fellowship phase began. At Yule, each hero whose age is known is a year older."""

    place: str
    year_end: bool


class AdventuringPhaseOpened(Event, tag="one_ring_2e.adventuring_phase_opened", frozen=True):
    """The fellowship phase ended."""


class RankRaised(Event, tag="one_ring_2e.rank_raised", frozen=True):
    """A hero now has this rank. It brings a `gift` that the rules list, or another `reward`."""

    hero: str
    skill: str
    rank: int
    gift: str | None = None
    reward: str | None = None


class Undertaken(Event, tag="one_ring_2e.undertaken", frozen=True):
    """A hero pursued an undertaking. A song has its title as `text`, and a `venture`."""

    hero: str
    undertaking: Undertaking
    text: str | None = None
    venture: Venture | None = None


class HeartTaken(Event, tag="one_ring_2e.heart_taken", frozen=True):
    """A hero ignores weariness until the venture ends."""

    hero: str
    venture: Venture


class SongsFaded(Event, tag="one_ring_2e.songs_faded", frozen=True):
    """A venture ended. The songs sung for it are spent until the next adventuring phase."""

    venture: Venture
