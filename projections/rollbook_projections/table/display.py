"""The shapes in which any game is shown, so that no front-end needs to know its rules.

Labels and texts are already worded. They are plain text: whoever shows them escapes them.
"""

from collections.abc import Callable
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct, structs

from rollbook_events import Command, Event
from rollbook_events.table.events import DieRolled

Tone = Literal["plain", "good", "warning", "danger"]


class Action(Struct, frozen=True):
    """A button. `command` lacks only its id, campaign and actor."""

    label: str
    command: dict[str, Any]

    @classmethod
    def of(cls, label: str, command: Command) -> Self:
        return cls(label, msgspec.json.decode(msgspec.json.encode(command)))


class Score(Struct, frozen=True, omit_defaults=True):
    """A number that changes in play. `against` is the id of the score that it must stay above.

    `short` stands in for a long label where there is little room.
    """

    id: str
    label: str
    value: int
    max: int | None = None
    against: str | None = None
    short: str | None = None


class Badge(Struct, frozen=True):
    """A condition, such as weary."""

    id: str
    label: str
    tone: Tone = "plain"


class Row(Struct, frozen=True, omit_defaults=True):
    """A line of a sheet. `marked` picks it out, as for a favoured skill."""

    label: str
    value: str = ""
    marked: bool = False
    action: Action | None = None


class Panel(Struct, frozen=True):
    """A titled list on a sheet, such as its skills."""

    id: str
    title: str
    rows: list[Row]


class Display(Struct, frozen=True, kw_only=True):
    subtitle: str = ""
    scores: list[Score] = []
    badges: list[Badge] = []
    panels: list[Panel] = []


class View(Struct, frozen=True, kw_only=True):
    """A character or a company. A game adds its own fields, for programs that know the game."""

    display: Display


class Pending(Struct, frozen=True, kw_only=True):
    """Something that the table is waiting for. Every member reads it, unless it is `secret`.

    With no `player` it waits for a game master. `player` is filled in from `character`. Play goes
    on without one that is `optional`. Only game masters are shown one that is `secret`.

    The rest is filled in too. `since` is when the wait began, or the last undo, and `scene` is
    where. `default` is the command that is played if nobody answers, and `due` says when, if it
    will be.
    """

    kind: str
    text: str
    character: str | None = None
    player: str | None = None
    answers: list[Action] = []
    optional: bool = False
    secret: bool = False
    since: str | None = None
    scene: str | None = None
    default: dict[str, Any] | None = None
    default_label: str | None = None
    due: str | None = None

    def about(self, debt: object) -> "Pending":
        """Say which debt this is, where that is not plain from its character and its order."""
        return PendingAbout(**structs.asdict(self), owed=debt)


class PendingAbout(Pending, frozen=True, kw_only=True):
    """Never shown as it is."""

    owed: Any


class Die(Struct, frozen=True, omit_defaults=True):
    """`mark` names a special face, such as `eye`. A `void` die counted for nothing.

    `value` is what the die counts as, where that is not its face.
    """

    sides: int
    face: int
    mark: str | None = None
    void: bool = False
    value: int | None = None


def dice_shown(dice: list[DieRolled]) -> list[Die]:
    """The dice of a formula, to be drawn."""
    return [Die(die.sides, die.face, void=die.dropped, value=die.value) for die in dice]


class RollShown(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A roll as an overlay draws it. `outcome` is an id, and `verdict` its wording.

    `opponent` is a name. `reason` says what decided the roll, where its total alone did not.
    """

    who: str
    what: str
    dice: list[Die]
    character: str | None = None
    total: int | None = None
    target: int | None = None
    passed: bool | None = None
    outcome: str | None = None
    verdict: str | None = None
    opponent: str | None = None
    reason: str | None = None


class Verdict(Struct, frozen=True, kw_only=True):
    """What a character's latest roll has become, as when a failure is bought into a pass.

    With `fits`, only a roll whose event passes that test counts. If it is not `of_latest`, the roll
    is the one that left the debt now settled.
    """

    character: str
    passed: bool | None
    outcome: str
    verdict: str
    fits: Callable[[Event], bool] | None = None
    of_latest: bool = True

    def may_be_of(self, event: Event, roll: RollShown) -> bool:
        """`roll` is how `event` is shown."""
        return roll.character == self.character and (self.fits is None or self.fits(event))
