"""Keeping a sheet as a starting point for new ones."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rollbook_events.fields import CharacterId, Name, Seq
from rollbook_events.table.commands import OpenCommand
from rollbook_events.table.events import TableEvent


class KeepStartingPoint(OpenCommand, tag="starting_point.keep", frozen=True):
    """Keep a sheet as it stands, as a starting point for new ones, such as a culture."""

    verb: ClassVar[str] = "keep-starting-point"
    added_in: ClassVar[int] = 3

    character: Annotated[CharacterId, Meta(description="Whose sheet is kept.")]
    name: Annotated[
        Name | None, Meta(description="What it is called. By default, as the character is.")
    ] = None


class DropStartingPoint(OpenCommand, tag="starting_point.drop", frozen=True):
    """Stop offering a starting point. Sheets that were made from it stay."""

    verb: ClassVar[str] = "drop-starting-point"
    added_in: ClassVar[int] = 3

    starting_point: Annotated[Seq, Meta(description="The number of the entry that kept it.")]


class StartingPointKept(TableEvent, tag="starting_point.kept", frozen=True):
    """A sheet, as it stands at this entry, is offered for new ones to start from."""

    character: str
    name: str
    hidden: bool = False


class StartingPointDropped(TableEvent, tag="starting_point.dropped", frozen=True):
    """The starting point that an earlier entry kept is no longer offered."""

    starting_point: int
    name: str
