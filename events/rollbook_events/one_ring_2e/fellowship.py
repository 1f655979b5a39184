"""The fellowship: its pool of Hope, its patron, and each hero's focus."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event, Name
from rollbook_events.ring import twins


class DrawHope(twins.DrawHope, tag="one_ring_2e.draw_hope", frozen=True): ...


class Consent(twins.Consent, tag="one_ring_2e.consent", frozen=True): ...


class NameFocus(twins.NameFocus, tag="one_ring_2e.name_focus", frozen=True): ...


class NamePatron(Command, tag="one_ring_2e.name_patron", frozen=True):
    """Name the company's patron, whose bonus adds to the fellowship rating."""

    patron: Annotated[Name | None, Meta(description="Leave it out to have none.")] = None
    bonus: Annotated[int, Meta(ge=0, le=12, description="Usually 0 to 2.")] = 0


class HopeRequested(twins.HopeRequested, tag="one_ring_2e.hope_requested", frozen=True): ...


class ConsentGiven(twins.ConsentGiven, tag="one_ring_2e.consent_given", frozen=True): ...


class HopeDenied(twins.HopeDenied, tag="one_ring_2e.hope_denied", frozen=True): ...


class HopeDrawn(twins.HopeDrawn, tag="one_ring_2e.hope_drawn", frozen=True): ...


class FocusNamed(twins.FocusNamed, tag="one_ring_2e.focus_named", frozen=True): ...


class PoolRefilled(Event, tag="one_ring_2e.pool_refilled", frozen=True):
    """The fellowship pool is full again."""


class PatronNamed(Event, tag="one_ring_2e.patron_named", frozen=True):
    """The company has this patron, or none."""

    patron: str | None
    bonus: int
