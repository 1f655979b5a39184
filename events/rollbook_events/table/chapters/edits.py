"""Changing a sheet, at once or with the game master's consent."""

from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, structs

from rollbook_events.command import Command, Who
from rollbook_events.event import Event
from rollbook_events.fields import CharacterId, MemberId, Name
from rollbook_events.table.chapters import for_game

Whose = Annotated[CharacterId, Meta(description="Whose sheet it is.")]


class _OwnSheet(Command, frozen=True):
    who: ClassVar[Who] = Who.OWNER

    character: Whose

    def subject(self) -> str:
        return self.character


class EditSheet(_OwnSheet, frozen=True):
    """Change a sheet.

    What is not named stays, and what is given no value (null) is emptied.
    """

    is_adjustment: ClassVar[bool] = True

    name: Annotated[Name | None, Meta(description="The name to show.")] = None
    player: Annotated[MemberId | None, Meta(description="Hand the character to a member.")] = None


def edit_command(game: str, sheet: type[Struct], noun: str) -> type[EditSheet]:
    """An `EditSheet` with each field of `sheet`, and with `was`, which holds the same again."""
    fields: list[tuple[str, Any, Any]] = [
        (each.name, each.type | None | UnsetType, UNSET)
        for each in structs.fields(sheet)
        if each.name != "name"
    ]
    seen = defstruct(
        "SheetAsSeen", fields, module=sheet.__module__, frozen=True, forbid_unknown_fields=True
    )
    meaning = "The fields as the sender saw them, so that what changed in them meanwhile is kept."
    was = ("was", Annotated[seen | None, Meta(description=meaning)], None)
    return for_game(EditSheet, game, "edit_sheet", noun, [*fields, was])


class RuleOnEdit(Command, frozen=True):
    """Allow or refuse the change of numbers that a player has proposed for their sheet."""

    is_adjustment: ClassVar[bool] = True

    character: Whose
    accept: Annotated[bool, Meta(description="Whether to allow it.")]


class WithdrawEdit(_OwnSheet, frozen=True):
    """Take back a change of your sheet that waits for the game master."""


class SheetEdited(Event, tag="sheet.edited", frozen=True):
    """A character now has this name and player. `fields` are those of the sheet that differ."""

    character: str
    name: str
    player: str | None
    fields: dict[str, Any] = {}


class SheetKept(Event, tag="sheet.kept", frozen=True):
    """An edit changed nothing."""

    character: str


class EditProposed(Event, tag="sheet.edit_proposed", frozen=True):
    """A player asked to change numbers. `was` and `wanted` hold the sheet's fields that differ."""

    character: str
    was: dict[str, Any]
    wanted: dict[str, Any]


class EditRuled(Event, tag="sheet.edit_ruled", frozen=True):
    """The game master allowed or refused a proposed change. What was allowed follows."""

    character: str
    allowed: bool


class EditWithdrawn(Event, tag="sheet.edit_withdrawn", frozen=True):
    """A proposed change was taken back before the game master ruled on it."""

    character: str
