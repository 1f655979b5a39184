"""Solo play: the telling table, turns of fortune, and milestones."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import Command, Event, Who
from rollbook_events.one_ring_2e.venture_terms import LIKELIHOODS, Likelihood
from rollbook_events.ring.fields import HeroCommand, Small


class AskTellingTable(Command, tag="one_ring_2e.ask_telling_table", frozen=True):
    """Have the feat die answer yes or no, in solo play. The note holds the question."""

    who: ClassVar[Who] = Who.PLAYER
    verb: ClassVar[str | None] = "telling"

    likelihood: Annotated[str, LIKELIHOODS.meta("How likely a yes is.")] = "middling"


class Milestone(HeroCommand, tag="one_ring_2e.milestone", frozen=True):
    """Earn experience for a milestone, in solo play. The note says what it was."""

    skill_points: Annotated[Small, Meta(description="They buy skills.")] = 0
    adventure_points: Annotated[
        Small, Meta(description="They buy proficiencies, Valour and Wisdom.")
    ] = 0


class TellingRolled(Event, tag="one_ring_2e.telling_rolled", frozen=True):
    """The telling table answered. The rune and the Eye bring a `twist`."""

    likelihood: Likelihood
    feat: int
    yes: bool
    twist: bool


class FortuneTurned(Event, tag="one_ring_2e.fortune_turned", frozen=True):
    """A hero's roll invites an event of fortune, or of `ill` fortune."""

    hero: str
    ill: bool


class MilestoneReached(Event, tag="one_ring_2e.milestone_reached", frozen=True):
    """A hero reached a milestone. The experience follows."""

    hero: str
