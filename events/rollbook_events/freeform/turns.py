"""The order of turns, and its rounds."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import CharacterId, Command, Event, Name, refers_to
from rollbook_events.command_line import BARE_WORD
from rollbook_events.freeform.rolls import Edge, Modifier, Openly
from rollbook_events.freeform.sheet import CharacterCommand, Formula, Number, Word

MAX_PLACES = 100


class BeginTurns(Command, tag="freeform.begin_turns", frozen=True):
    """Begin an order of turns. Each character with an initiative roll is asked for it."""

    characters: Annotated[
        tuple[CharacterId, ...],
        Meta(max_length=MAX_PLACES, description="Who takes part. By default, the players' own."),
    ] = ()


class RollInitiative(CharacterCommand, tag="freeform.initiative", frozen=True):
    """Take a place in the order of turns, by the sheet's initiative roll if it has one."""

    edge: Edge = None
    modifier: Modifier = 0
    total: Annotated[
        Number | None, Meta(description="For a game master: the initiative, with no roll.")
    ] = None
    openly: Openly = False


class AddToTurns(Command, tag="freeform.add_to_turns", frozen=True):
    """Put someone with no sheet in the order of turns, such as a band of goblins."""

    name: Annotated[Name, Meta(description="The name to show.")]
    initiative: Annotated[
        Formula,
        BARE_WORD,
        Meta(description="A number, or dice to roll for it.", examples=["1d20+2"]),
    ] = "0"


class LeaveTurns(Command, tag="freeform.leave_turns", frozen=True):
    """Take someone out of the order of turns."""

    place: Annotated[
        Word, refers_to("place"), Meta(description="Their name, or the number of their place.")
    ]


class NextTurn(Command, tag="freeform.next_turn", frozen=True):
    """Go on to the next turn. Before the first, any initiative still owed is rolled."""


class EndTurn(CharacterCommand, tag="freeform.end_turn", frozen=True):
    """End a character's turn."""


class StopTurns(Command, tag="freeform.stop_turns", frozen=True):
    """Stop taking turns."""


class TurnsBegan(Event, tag="freeform.turns_began", frozen=True):
    """An order of turns began. The `awaited` characters owe their initiative."""

    awaited: list[str] = []


class PlaceTaken(Event, tag="freeform.place_taken", frozen=True):
    """Someone has this place in the order of turns. Only game masters see a `hidden` one."""

    place: int
    label: str
    initiative: int
    character: str | None = None
    hidden: bool = False


class PlaceLeft(Event, tag="freeform.place_left", frozen=True):
    """Someone left the order of turns. It has no `label` if their place was hidden."""

    place: int
    label: str | None = None


class TurnBegan(Event, tag="freeform.turn_began", frozen=True):
    """It is this place's turn. It has no `label` or `character` if the place is hidden.

    The turn before it was `unattended` if its default answer ended it.
    """

    round: int
    place: int
    label: str | None = None
    character: str | None = None
    opens_round: bool = False
    unattended: bool = False


class TurnsEnded(Event, tag="freeform.turns_ended", frozen=True):
    """Nobody takes turns any longer."""
