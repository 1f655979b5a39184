"""The Eye: how near the Enemy is to finding the company."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Command, Event
from rollbook_events.one_ring_2e.venture_terms import HUNTS, REGIONS, Hunt, Region


class AdjustEye(Command, tag="one_ring_2e.adjust_eye", frozen=True):
    """Change Eye Awareness, as for open magic, or what sets the hunt threshold."""

    awareness: Annotated[
        int, Meta(ge=-100, le=100, description="Added to it: 1 to 3 for open magic.")
    ] = 0
    region: Annotated[str, REGIONS.meta("Where the company is.")] | None = None
    hunt: (
        Annotated[
            tuple[Annotated[str, HUNTS.meta("How the company stands.")], ...],
            Meta(max_length=4, description="All that now raises or lowers the threshold."),
        ]
        | None
    ) = None


class Revelation(Command, tag="one_ring_2e.revelation", frozen=True):
    """Begin a revelation episode. Eye Awareness starts afresh."""


class EyeAdjusted(Event, tag="one_ring_2e.eye_adjusted", frozen=True):
    """Eye Awareness changed by so much. A `region` or a `hunt` replaces the one before."""

    awareness: int
    region: Region | None = None
    hunt: tuple[Hunt, ...] | None = None


class CompanyFound(Event, tag="one_ring_2e.company_found", frozen=True):
    """A revelation episode began."""
