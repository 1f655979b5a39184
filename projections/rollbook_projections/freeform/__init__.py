"""`freeform`, for any game whose rules are in a book, as the services meet it."""

from importlib.resources import files

from rollbook_events.freeform.characters import Adjust, CreateCharacter
from rollbook_events.freeform.company import RollTable
from rollbook_events.freeform.rolls import CallRoll, Roll
from rollbook_events.freeform.turns import BeginTurns, EndTurn, NextTurn
from rollbook_projections import GameSystem
from rollbook_projections.freeform.character import character_view, remade
from rollbook_projections.freeform.company import company_view
from rollbook_projections.freeform.forms import FORMS
from rollbook_projections.freeform.recap import sightings
from rollbook_projections.freeform.rolls import CUES, preview, show_roll
from rollbook_projections.freeform.turns import declarable, pending
from rollbook_projections.table.sheet_formats import Saves
from rollbook_rules.freeform import RULEBOOK

GAME = GameSystem(
    title="Freeform",
    rulebook=RULEBOOK,
    wording=files(__name__) / "wording",
    character=character_view,
    company=company_view,
    pending=pending,
    show_roll=show_roll,
    preview=preview,
    forms=FORMS,
    saves=Saves.of(CreateCharacter, remade),
    declarable=declarable,
    demo=files(__name__) / "demo.jsonl",
    kit=files(__name__) / "kit",
    kit_is_joined=True,
    is_generic=True,
    cues=CUES,
    recap=sightings,
    frequent=(Roll, Adjust, CallRoll, BeginTurns, NextTurn, EndTurn, RollTable),
)
