"""Conditions in the game master's own words, on a hero or a foe."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events import CharacterId, Name
from rollbook_events.ring.combat import FoeId
from rollbook_events.ring.editions import SharedCommand, SharedEvent


class LayCondition(SharedCommand, frozen=True):
    """Lay a condition in your own words on a hero or a foe, or lift it. No rule reads it."""

    is_adjustment: ClassVar[bool] = True

    text: Annotated[Name, Meta(description="The condition, such as seized.")]
    hero: Annotated[CharacterId | None, Meta(description="The hero.")] = None
    foe: Annotated[FoeId | None, Meta(description="The foe.")] = None
    lift: Annotated[bool, Meta(description="End the condition instead.")] = False


class ConditionLaid(SharedEvent, frozen=True):
    """A condition in the game master's words was laid on a hero or a foe, or `lifted`."""

    text: str
    hero: str | None = None
    foe: str | None = None
    foe_name: str | None = None
    lifted: bool = False
