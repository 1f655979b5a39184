"""Rolls that are called for, what hangs on a blind one, and settling what is owed."""

from typing import Annotated, Any

from msgspec import Meta

from rollbook_events.command import Command
from rollbook_events.event import Event
from rollbook_events.fields import CharacterId

SECRET_ROLL = "*"
"""In place of a roll's name: the oldest one that was called for in secret."""


class RuleOnBlindRoll(Command, frozen=True):
    """Let what hangs on a character's oldest blind roll happen. Players see only its effects."""

    character: Annotated[CharacterId, Meta(description="Who rolled.")]
    accept: Annotated[bool, Meta(description="With no, nothing comes of the roll.")] = True


class Settle(Command, frozen=True):
    """Settle all that the table is waiting for: make the rolls, and give the usual answers."""

    character: Annotated[
        CharacterId | None, Meta(description="Settle only this character's part.")
    ] = None
    accept: Annotated[bool, Meta(description="Say yes to offers and requests, not no.")] = False
    waive: Annotated[bool, Meta(description="Let owed rolls pass unrolled.")] = False


class RollCalled(Event, tag="roll.called", frozen=True):
    """Each of these characters owes a roll. `terms` are what the game adds, such as a target."""

    characters: tuple[str, ...]
    roll: str
    terms: dict[str, Any] = {}
    secret: bool = False
    blind: bool = False


class CallAnswered(Event, tag="roll.answered", frozen=True):
    """The roll that follows is the oldest such that the character owed."""

    character: str
    roll: str
    secret: bool = False


class CallWaived(Event, tag="roll.waived", frozen=True):
    """The oldest such roll that the character owed need not be made."""

    character: str
    roll: str
    secret: bool = False


class RollHeld(Event, tag="roll.held", frozen=True):
    """What comes of a blind roll waits for the game master. `terms` are what the game needs."""

    character: str
    terms: dict[str, Any] = {}


class HeldRollRuled(Event, tag="roll.ruled", frozen=True):
    """A character's oldest blind roll waits no longer. If `applied`, what came of it follows."""

    character: str
    applied: bool
