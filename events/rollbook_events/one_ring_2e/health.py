"""Endurance, wounds, rest and the passing of time."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import CharacterId, Command, Event
from rollbook_events.one_ring_2e.fields import RollCommand
from rollbook_events.one_ring_2e.terms import (
    AFFLICTIONS,
    LODGINGS,
    PERILS,
    SEVERITIES,
    Affliction,
    Lodging,
    Peril,
    Severity,
)
from rollbook_events.ring import twins
from rollbook_events.ring.fields import MAX_DAYS, Heroes, HeroId


class SetCondition(Command, tag="one_ring_2e.set_condition", frozen=True):
    """Wound, poison or kill a hero outside the rules, or lift such a condition."""

    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    condition: Annotated[str, AFFLICTIONS.meta("The condition.")]
    lift: Annotated[bool, Meta(description="End the condition instead.")] = False


class Harm(Command, tag="one_ring_2e.harm", frozen=True):
    """Roll what a fall, fire, cold, suffocation or poison costs each hero."""

    heroes: Annotated[Heroes, Meta(min_length=1, description="Who is harmed.")]
    severity: Annotated[str, SEVERITIES.meta("How bad it is.")] = "moderate"
    source: Annotated[str, PERILS.meta("It decides what happens at 0 Endurance.")] = "other"


class Treat(RollCommand, tag="one_ring_2e.treat", frozen=True):
    """Roll Healing to save the dying, tend a wound or cure a poison."""

    patient: Annotated[
        CharacterId | None, Meta(description="Who is treated. By default, the hero.")
    ] = None


class Rest(Command, tag="one_ring_2e.rest", frozen=True):
    """Rest the company, and move the day on."""

    nights: Annotated[int, Meta(ge=1, le=MAX_DAYS, description="How many nights.")] = 1
    at: Annotated[str, LODGINGS.meta("A safe refuge also eases Fatigue.")] = "camp"


class ShortRest(Command, tag="one_ring_2e.short_rest", frozen=True):
    """Rest for an hour, once a day."""


class PassTime(twins.PassTime, tag="one_ring_2e.pass_time", frozen=True): ...


class ConditionGained(Event, tag="one_ring_2e.condition_gained", frozen=True):
    """A condition that lasts until it is ended. A dying hero has `hours` to live."""

    hero: str
    condition: Affliction
    hours: int = 0
    severity: Severity | None = None
    """That of a poison."""


class ConditionEnded(Event, tag="one_ring_2e.condition_ended", frozen=True):
    """A lasting condition ended."""

    hero: str
    condition: Affliction


class SeverityRolled(Event, tag="one_ring_2e.severity_rolled", frozen=True):
    """The feat die that says how bad a hero's wound is."""

    hero: str
    feat: int


class MendingSet(Event, tag="one_ring_2e.mending_set", frozen=True):
    """A hero's wound now has these hours to mend. A `treated` one takes no more first aid."""

    hero: str
    hours: int
    treated: bool = False


class HarmRolled(Event, tag="one_ring_2e.harm_rolled", frozen=True):
    """The feat die that says what a hero loses to harm. The loss follows."""

    hero: str
    source: Peril
    severity: Severity
    feat: int
    discarded: int | None = None


class TreatmentFailed(Event, tag="one_ring_2e.treatment_failed", frozen=True):
    """Nobody can try again on this hero's wound, or their `poison`, for so many hours.

    Each healer has one try at saving the dying, and there is no wait.
    """

    hero: str
    healer: str
    hours: int
    poison: bool = False


class Rested(Event, tag="one_ring_2e.rested", frozen=True):
    """The company slept, or with no `nights` rested an hour. What each hero regained follows."""

    nights: int
    at: Lodging = "camp"
