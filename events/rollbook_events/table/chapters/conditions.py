"""Conditions in the game master's own words."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events.command import Command
from rollbook_events.event import Event
from rollbook_events.fields import CharacterId, Name


class LayCondition(Command, frozen=True):
    """Lay a condition in your own words on a character, or lift it. No rule reads it."""

    is_adjustment: ClassVar[bool] = True

    character: Annotated[CharacterId, Meta(description="Who bears it.")]
    text: Annotated[Name, Meta(description="The condition, such as seized.")]
    lift: Annotated[bool, Meta(description="End the condition instead.")] = False


class ConditionLaid(Event, tag="condition.laid", frozen=True):
    """A condition in the game master's words was laid on a character, or `lifted`."""

    character: str
    text: str
    lifted: bool = False
