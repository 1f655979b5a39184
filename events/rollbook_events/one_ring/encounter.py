"""Encounters: meeting those whose good will matters."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook_events import Command, Event, Name
from rollbook_events.one_ring.fields import RollCommand
from rollbook_events.one_ring.terms import MEASURES, SKILLS
from rollbook_events.ring.fields import Heroes, StatedNumber

Reception = Literal["introduced", "left_out", "distrusted", "unimpressed"]


class BeginEncounter(Command, tag="one_ring.begin_encounter", frozen=True):
    """Begin an encounter, and work out the hosts' tolerance."""

    hosts: Annotated[Name, Meta(description="Whom the company meets.")]
    measure: Annotated[str, MEASURES.meta("What the hosts respect.")] = "valour"
    culture: Annotated[
        Name | None, Meta(description="The hosts' people, among whom Standing counts.")
    ] = None
    prejudices: Annotated[
        tuple[Name, ...], Meta(max_length=20, description="The cultures that the hosts dislike.")
    ] = ()
    modifier: Annotated[int, Meta(ge=-3, le=3, description="Added to the tolerance.")] = 0
    heroes: Annotated[Heroes, Meta(description="Who is present. By default, all who can be.")] = ()


class Introduce(RollCommand, tag="one_ring.introduce", frozen=True):
    """Introduce a hero to the hosts, or as spokesman the whole company."""

    skill: Annotated[str, SKILLS.meta("Awe, courtesy or riddle.")]
    spokesman: Annotated[bool, Meta(description="The hero speaks for everyone.")] = False
    tn: StatedNumber = None


class EndEncounter(Command, tag="one_ring.end_encounter", frozen=True):
    """End the encounter."""

    failed: Annotated[bool, Meta(description="It ends in failure, whatever the count.")] = False


class EncounterBegan(Event, tag="one_ring.encounter_began", frozen=True):
    """These heroes came before hosts who will bear `tolerance` failed rolls."""

    hosts: str
    tolerance: int
    heroes: tuple[str, ...]


class CustomsRecalled(Event, tag="one_ring.customs_recalled", frozen=True):
    """A hero knew the hosts' customs."""

    hero: str


class HeroesReceived(Event, tag="one_ring.heroes_received", frozen=True):
    """An introduction left these heroes on this footing with the hosts."""

    heroes: tuple[str, ...]
    reception: Reception


class InteractionBegan(Event, tag="one_ring.interaction_began", frozen=True):
    """The introductions are over."""


class EncounterScored(Event, tag="one_ring.encounter_scored", frozen=True):
    """A roll counted, and the encounter now stands like this."""

    passed: bool
    successes: int
    failures: int
    tolerance: int


class EncounterEnded(Event, tag="one_ring.encounter_ended", frozen=True):
    """The encounter is over."""

    hosts: str
    failed: bool
    successes: int
    failures: int
