"""Life and death: conditions, treatment, rest and the passing of time."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import CharacterId, Command, Event, Name
from rollbook_events.one_ring.fields import RollCommand
from rollbook_events.one_ring.terms import AFFLICTIONS, LODGINGS, Affliction, Lodging
from rollbook_events.ring import conditions, twins
from rollbook_events.ring.fields import MAX_DAYS, HeroId


class SetCondition(Command, tag="one_ring.set_condition", frozen=True):
    """Wound, poison, frighten or kill a hero outside the rules, or lift such a condition."""

    is_adjustment: ClassVar[bool] = True

    hero: HeroId
    condition: Annotated[str, AFFLICTIONS.meta("The condition.")]
    lift: Annotated[bool, Meta(description="End the condition instead.")] = False


class LayCondition(conditions.LayCondition, tag="one_ring.lay_condition", frozen=True):
    added_in: ClassVar[int] = 2


class EndMadness(Command, tag="one_ring.end_madness", frozen=True):
    """End a bout of madness, and give the hero back to their player."""

    added_in: ClassVar[int] = 2

    hero: HeroId
    flaw: Annotated[
        Name | None, Meta(description="The flaw that it leaves. It can go on the sheet later.")
    ] = None


class Treat(RollCommand, tag="one_ring.treat", frozen=True):
    """Roll Healing to treat a wound, a poison or a sickness."""

    patient: Annotated[
        CharacterId | None, Meta(description="Who is treated. By default, the hero.")
    ] = None


class Rest(Command, tag="one_ring.rest", frozen=True):
    """Rest the company, and move the day on."""

    nights: Annotated[int, Meta(ge=1, le=MAX_DAYS, description="How many nights.")] = 1
    at: Annotated[str, LODGINGS.meta("Where the company sleeps.")] = "camp"


class ShortRest(Command, tag="one_ring.short_rest", frozen=True):
    """Rest for half an hour after a combat."""


class PassTime(twins.PassTime, tag="one_ring.pass_time", frozen=True): ...


class ConditionGained(Event, tag="one_ring.condition_gained", frozen=True):
    """A condition that lasts until it is ended. A dying hero has `hours` to live."""

    hero: str
    condition: Affliction
    hours: int = 0


class ConditionEnded(Event, tag="one_ring.condition_ended", frozen=True):
    """A lasting condition ended."""

    hero: str
    condition: Affliction


class ConditionLaid(conditions.ConditionLaid, tag="one_ring.condition_laid", frozen=True): ...


class MadnessEnded(Event, tag="one_ring.madness_ended", frozen=True):
    """A hero is their player's again, with this flaw or with one yet to be named."""

    hero: str
    flaw: str | None = None


class WoundTreated(Event, tag="one_ring.wound_treated", frozen=True):
    """A hero's wound, poison or sickness was treated."""

    hero: str


class TreatmentFailed(Event, tag="one_ring.treatment_failed", frozen=True):
    """Nobody can try again to treat this hero for so many hours."""

    hero: str
    hours: int


class Rested(Event, tag="one_ring.rested", frozen=True):
    """The company slept. What each hero regained follows."""

    nights: int
    at: Lodging


class BreathCaught(Event, tag="one_ring.breath_caught", frozen=True):
    """The company took its half hour after a combat."""
