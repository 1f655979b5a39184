"""Checks, saves and the choices that follow them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollbook_events import Blind, CharacterId, Event, added_in
from rollbook_events.discretion import MODIFIER
from rollbook_events.table.events import DieRolled
from rollbook_events.yokai_senso.vocabulary import (
    ANSWERS,
    KEEPS,
    ActionWord,
    AttributeWord,
    Degree,
    Keep,
    Number,
    Offer,
    OwnCommand,
    Special,
    Word,
)

MAX_HELPERS = 20
ACTION_OF_TASK = "*"

Difficulty = Annotated[
    Annotated[int, Meta(ge=0, le=99)] | None,
    Meta(description="The difficulty. Left out, that of a standard task."),
]
Complex = Annotated[bool, Meta(description="Use the difficulty of a complex task.")]
Opponent = Annotated[
    CharacterId | None, Meta(description="Whose passive number is the difficulty.")
]
OpponentAction = Annotated[
    Word | None, Meta(description="The action that the opponent resists with, if not the same.")
]
Requires = Annotated[Word | None, Meta(description="The skill that a helper needs.")]
Facility = Annotated[int, MODIFIER, Meta(ge=0, le=99, description="Other Facilities, added up.")]
Obstacle = Annotated[int, Meta(ge=0, le=99, description="Obstacles, added up.")]
Owed = Annotated[
    Number | None,
    added_in(2),
    Meta(description="Which of several owed, as its ready answer says. Else the oldest."),
]


class Throw(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The dice of a check. `summed` is a count and a number of sides, in place of a main die."""

    safe: bool = False
    pool: int = 1
    keep: Keep = "best"
    added: tuple[int, ...] = ()
    summed: tuple[int, int] | None = None


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A check as it was stated, with every word resolved. It has a `cd` or an `opponent`."""

    character: str
    action: str
    cd: int | None = None
    opponent: str | None = None
    opponent_action: str | None = None
    requires: str | None = None
    helpers: tuple[str, ...] = ()
    facility: int = 0
    obstacle: int = 0
    passive: bool | None = None
    throw: Throw = Throw()


class AttemptCommand(OwnCommand, frozen=True):
    """What a check and an Activity both state."""

    action: ActionWord
    cd: Difficulty = None
    complex: Complex = False
    safe: Annotated[bool, Meta(description="Roll safely, with a d6.")] = False
    passive: Annotated[
        bool | None,
        Meta(description="Take a partial, with no dice. Two non-player characters do by default."),
    ] = None
    helpers: Annotated[
        tuple[CharacterId, ...], Meta(max_length=MAX_HELPERS, description="Companions who help.")
    ] = ()
    requires: Requires = None
    facility: Facility = 0
    obstacle: Obstacle = 0
    opponent: Opponent = None
    opponent_action: OpponentAction = None
    pool: Annotated[
        int,
        MODIFIER,
        Meta(ge=1, le=6, description="How many main dice to roll, of which one counts."),
    ] = 1
    keep: Annotated[str, KEEPS.meta("Which of several main dice counts.")] = "best"
    added: Annotated[
        tuple[Literal[3, 6], ...],
        MODIFIER,
        Meta(max_length=6, description="The sides of each die added to the main one: 3 or 6."),
    ] = ()
    sum: Annotated[
        Annotated[str, Meta(max_length=16)] | None,
        MODIFIER,
        Meta(description="Dice to add up in place of a main die.", examples=["2d6"]),
    ] = None


class Check(AttemptCommand, tag="yokai_senso.check", frozen=True):
    """Make a check. If an Event asks for this action, the check answers it.

    With a task's number, the action * stands for that task's own.
    """

    reaction: Annotated[
        bool, Meta(description="A Reaction, which does not spend the round's action.")
    ] = False
    task: Annotated[
        Number | None, Meta(description="The number of the Event or finished Activity to make.")
    ] = None
    blind: Blind = False


class Save(OwnCommand, tag="yokai_senso.save", frozen=True):
    """Make a save. If one is owed against a Catastrophe on this attribute, this is it."""

    attribute: AttributeWord
    unrelated: Annotated[
        bool, Meta(description="Leave any save against a Catastrophe still owed.")
    ] = False
    owed: Owed = None
    blind: Blind = False


class Choose(OwnCommand, tag="yokai_senso.choose", frozen=True):
    """Take a Complication, cancel a safe roll, let a result stand, or accept a Catastrophe."""

    choice: Annotated[str, ANSWERS.meta("What the player chooses.")]
    owed: Owed = None


class Checked(Event, tag="yokai_senso.checked", frozen=True, kw_only=True):
    """A check was made. `dice` are the main ones, and none if a partial was taken.

    `cd` is left out where it is a hidden opponent's passive number and players may read the entry.
    `round` is the round whose action it spent. A `covert` check is one that the game master made
    without the player's knowledge. Of a `blind` one the player knows all but the result. An
    Activity that ended `by_itself` leaves any open choice open. A secret check has a `number`, and
    is left out of the count that numbers the others.
    """

    character: str
    action: str
    label: str
    dice: list[DieRolled]
    bonus: int
    obstacle: int
    total: int
    degree: Degree
    passed: bool
    consequence: bool
    complication: bool
    catastrophe: bool
    hindered: bool
    safe: bool
    passive: bool
    added: list[DieRolled] = []
    cd: int | None = None
    special: Special | None = None
    capped: bool = False
    narrative: bool = False
    covert: bool = False
    reaction: bool = False
    helpers: tuple[str, ...] = ()
    opponent: str | None = None
    task: int | None = None
    title: str | None = None
    round: int | None = None
    blind: bool = False
    by_itself: bool = False
    number: int | None = None


class ChoiceOffered(Event, tag="yokai_senso.choice_offered", frozen=True):
    """The player may buy a pass, or cancel a safe roll and with it the numbered `consequence`.

    Here and below, `source` names the action, unless the check was secret.
    """

    character: str
    offer: Offer
    source: str | None = None
    consequence: int | None = None


class PassBought(Event, tag="yokai_senso.pass_bought", frozen=True):
    """A failure became a pass, at the price of a Complication.

    Here and below, `debt` numbers the character's check, if it was not their latest.
    """

    character: str
    narrative: bool = False
    debt: int | None = None


class RollCancelled(Event, tag="yokai_senso.roll_cancelled", frozen=True):
    """A safe roll was cancelled: nothing is achieved, and its Consequence is gone."""

    character: str
    consequence: int | None
    debt: int | None = None


class ResultKept(Event, tag="yokai_senso.result_kept", frozen=True):
    """The player turned down the choice."""

    character: str
    debt: int | None = None


class SaveDemanded(Event, tag="yokai_senso.save_demanded", frozen=True):
    """A definitive failure calls for a save with one of `attributes`.

    After a `blind` check, only the game masters know that it is owed.
    """

    character: str
    attributes: tuple[str, ...]
    labels: tuple[str, ...]
    source: str | None = None
    blind: bool = False


class Saved(Event, tag="yokai_senso.saved", frozen=True, kw_only=True):
    """A save was rolled against `target`. If it was `owed`, failing it is a Catastrophe.

    `debt` says which was owed, if the command did. `blind` says that it was asked for blind.
    """

    character: str
    attribute: str
    label: str
    dice: list[DieRolled]
    total: int
    target: int
    passed: bool
    hindered: bool
    catastrophe: bool
    owed: bool = False
    narrative: bool = False
    blind: bool = False
    debt: int | None = None


class SaveWaived(Event, tag="yokai_senso.save_waived", frozen=True):
    """The player gave up a save: the oldest owed, unless `debt` says which."""

    character: str
    debt: int | None = None
