"""Making a character, and moving its counters."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rollbook_events import Event, HouseRules, Id, MemberId, Name, Who, refers_to
from rollbook_events.freeform.sheet import CharacterCommand, Number, Sheet, SheetCommand, Word


class FreeformRules(HouseRules, frozen=True, kw_only=True):
    """The table's own book has the rules, so there is little to set."""

    edits_need_consent: Annotated[
        bool, Meta(description="Whether a player's change of numbers waits for the game master.")
    ] = True


class CreateCharacter(SheetCommand, tag="freeform.create_character", frozen=True):
    """Add a character. One with no player is hidden from the players."""

    who: ClassVar[Who] = Who.PLAYER

    character: Annotated[Id, Meta(description="The new character's id.")]
    name: Annotated[Name, Meta(description="The name to show.")]
    player: Annotated[MemberId | None, Meta(description="Who plays the character.")] = None
    template: Annotated[
        Word | None,
        refers_to("template"),
        Meta(description="The template to start from. What else is given goes over it."),
    ] = None


class Adjust(CharacterCommand, tag="freeform.adjust", frozen=True):
    """Raise or lower a counter, such as hit points. It stops at its limits."""

    is_adjustment: ClassVar[bool] = True

    counter: Annotated[Word, refers_to("counter"), Meta(description="A counter on the sheet.")]
    by: Annotated[Number, Meta(description="What to add. A negative number takes away.")]


class CharacterCreated(Event, tag="freeform.character_created", frozen=True):
    """A character joined, with its counters at `values`. With no `player`, it is hidden."""

    character: str
    name: str
    player: str | None
    sheet: Sheet
    values: dict[str, int]


class RowChange(Struct, frozen=True, omit_defaults=True):
    """What came has no `was`, and what went has no `now`. With no `label`, it is a tag."""

    label: str | None = None
    was: str | None = None
    now: str | None = None


class RowsChanged(Event, tag="freeform.rows_changed", frozen=True):
    """What the edit before it did to the sheet's numbers, formulas, lists and tags."""

    character: str
    changes: list[RowChange]


class Adjusted(Event, tag="freeform.adjusted", frozen=True):
    """A character's counter moved `by` that much, to `value`."""

    character: str
    counter: str
    label: str
    by: int
    value: int
    max: int | None = None
