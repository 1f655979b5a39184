"""Councils and skill endeavours: successes against a Resistance, within a limit of attempts."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event, Name
from rollbook_events.one_ring_2e.fields import RollCommand, Skill
from rollbook_events.one_ring_2e.terms import SEVERITIES, SKILLS, Severity
from rollbook_events.one_ring_2e.venture_terms import (
    ATTITUDES,
    REQUESTS,
    RISKS,
    TIMES,
    Attitude,
    Ending,
    Risk,
)
from rollbook_events.ring.fields import Heroes, StatedNumber

Present = Annotated[Heroes, Meta(description="Who is present. By default, all who can be.")]
Failed = Annotated[bool, Meta(description="It ends in failure, whatever the count.")]


class BeginCouncil(Command, tag="one_ring_2e.begin_council", frozen=True):
    """Begin a council. After the introduction, each skill roll is one of its attempts."""

    hosts: Annotated[Name, Meta(description="Whom the company meets.")]
    request: Annotated[str, REQUESTS.meta("How much is asked, which sets the Resistance.")] = (
        "reasonable"
    )
    attitude: Annotated[str, ATTITUDES.meta("How the hosts feel about the company.")] = "open"
    heroes: Present = ()


class Introduce(RollCommand, tag="one_ring_2e.introduce", frozen=True):
    """Introduce the company as its spokesperson, which fixes the council's time limit."""

    skill: Annotated[str, SKILLS.meta("Usually Awe, Courtesy or Riddle.")]
    tn: StatedNumber = None


class EndCouncil(Command, tag="one_ring_2e.end_council", frozen=True):
    """End the council before it is decided."""

    failed: Failed = False


class BeginEndeavour(Command, tag="one_ring_2e.begin_endeavour", frozen=True):
    """Begin a skill endeavour. Each skill roll is then one of its attempts."""

    goal: Annotated[Name, Meta(description="What the company sets out to do.")]
    resistance: Annotated[
        int, Meta(ge=1, le=100, description="The successes that it takes: usually 3, 6 or 9.")
    ] = 3
    time: Annotated[str, TIMES.meta("How much there is. By default, no limit.")] | None = None
    risk: Annotated[str, RISKS.meta("Whether a failed roll delays, harms or ends it.")] = "standard"
    severity: Annotated[str, SEVERITIES.meta("How bad that harm is.")] = "moderate"
    skills: Annotated[
        tuple[Skill, ...], Meta(max_length=18, description="Those that count. By default, all.")
    ] = ()
    heroes: Present = ()


class EndEndeavour(Command, tag="one_ring_2e.end_endeavour", frozen=True):
    """End the endeavour before it is decided."""

    failed: Failed = False


class CouncilBegan(Event, tag="one_ring_2e.council_began", frozen=True):
    """These heroes came before hosts whom it takes `resistance` successes to win over."""

    hosts: str
    resistance: int
    attitude: Attitude
    heroes: tuple[str, ...]


class CompanyIntroduced(Event, tag="one_ring_2e.company_introduced", frozen=True):
    """The council allows `limit` attempts. After a poor introduction, losing it is a disaster."""

    limit: int
    passed: bool


class EndeavourBegan(Event, tag="one_ring_2e.endeavour_began", frozen=True, kw_only=True):
    """These heroes need `resistance` successes, within `limit` attempts if there is one."""

    goal: str
    resistance: int
    risk: Risk
    severity: Severity
    heroes: tuple[str, ...]
    limit: int | None = None
    skills: tuple[str, ...] = ()


class _Scored(Event, frozen=True):
    scored: int
    successes: int
    resistance: int
    attempts: int
    limit: int | None


class CouncilScored(_Scored, tag="one_ring_2e.council_scored", frozen=True):
    """An attempt scored so many successes, and the council now stands like this."""


class EndeavourScored(_Scored, tag="one_ring_2e.endeavour_scored", frozen=True):
    """An attempt scored so many successes, and the endeavour now stands like this."""


class CouncilEnded(Event, tag="one_ring_2e.council_ended", frozen=True):
    """The council is over. One that is `lost` means a refusal, or the goal at a price."""

    hosts: str
    ending: Ending


class EndeavourEnded(Event, tag="one_ring_2e.endeavour_ended", frozen=True):
    """The endeavour is over."""

    goal: str
    ending: Ending
