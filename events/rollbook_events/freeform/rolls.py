"""A character's rolls, and calling for them."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook_events import Blind, CharacterId, Command, Event, refers_to
from rollbook_events.command_line import BARE_WORD, SELDOM
from rollbook_events.discretion import MODIFIER, modifier_if
from rollbook_events.freeform.sheet import CharacterCommand, Formula, Number, Word
from rollbook_events.table.events import DieRolled
from rollbook_events.table.pool_readings import PoolReading

Leaning = Literal["advantage", "disadvantage"]
Edge = Annotated[
    Leaning | None,
    modifier_if(lambda edge: edge == "advantage"),
    Meta(description="Roll one more die, and lose the worst or the best."),
]
Modifier = Annotated[
    Number, MODIFIER, Meta(description="What to add to the total. A pool gains that many dice.")
]
Target = Annotated[Number | None, Meta(description="The total to reach.")]
Openly = Annotated[bool, Meta(description="For a hidden sheet: let everyone see it.")]


class Roll(CharacterCommand, tag="freeform.roll", frozen=True):
    """Make a saved roll, or roll a formula that can name the sheet's numbers."""

    roll: Annotated[
        Word | None,
        BARE_WORD,
        SELDOM,
        refers_to("saved_roll"),
        Meta(description="A saved roll on the sheet."),
    ] = None
    formula: Annotated[
        Formula | None,
        SELDOM,
        Meta(description="In place of a saved roll. @id is a stat or a counter."),
    ] = None
    edge: Edge = None
    modifier: Modifier = 0
    target: Target = None
    ends_turn: Annotated[bool, SELDOM, Meta(description="End the character's turn with it.")] = (
        False
    )
    openly: Openly = False
    blind: Blind = False


class CallRoll(Command, tag="freeform.call_roll", frozen=True):
    """Ask for a roll, which is then owed."""

    roll: Annotated[Word, Meta(description="A saved roll, or a formula.", examples=["perception"])]
    characters: Annotated[
        tuple[CharacterId, ...],
        BARE_WORD,
        Meta(max_length=100, description="Who rolls. By default, each player's who can."),
    ] = ()
    edge: Edge = None
    target: Target = None
    blind: Blind = False


class Rolled(Event, tag="freeform.rolled", frozen=True, kw_only=True):
    """A character rolled `formula`, which has the sheet's numbers in place.

    `roll` and `label` are those of a saved roll. `passed` is given where there was a `target`, or
    where the `outcome` says whether it is a success.
    """

    character: str
    formula: str
    dice: list[DieRolled]
    total: int
    roll: str | None = None
    label: str | None = None
    readings: list[PoolReading] = []
    edge: Leaning | None = None
    outcome: str | None = None
    target: int | None = None
    passed: bool | None = None
