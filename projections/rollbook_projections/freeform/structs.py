"""The events of `freeform` and its own part of each view, as structs.

Programs import them from here: the modules that declare them may change.
"""

from rollbook_events.freeform.characters import Adjusted, CharacterCreated, RowsChanged
from rollbook_events.freeform.company import (
    CompanyAdjusted,
    CounterAdded,
    CounterRemoved,
    TableRemoved,
    TableRolled,
    TableWritten,
)
from rollbook_events.freeform.rolls import Rolled
from rollbook_events.freeform.templates import TemplateRemoved, TemplateSaved
from rollbook_events.freeform.turns import PlaceLeft, PlaceTaken, TurnBegan, TurnsBegan, TurnsEnded
from rollbook_projections.freeform.character import SheetView
from rollbook_projections.freeform.company import PartyView

__all__ = [
    "Adjusted",
    "CharacterCreated",
    "CompanyAdjusted",
    "CounterAdded",
    "CounterRemoved",
    "PartyView",
    "PlaceLeft",
    "PlaceTaken",
    "Rolled",
    "RowsChanged",
    "SheetView",
    "TableRemoved",
    "TableRolled",
    "TableWritten",
    "TemplateRemoved",
    "TemplateSaved",
    "TurnBegan",
    "TurnsBegan",
    "TurnsEnded",
]
