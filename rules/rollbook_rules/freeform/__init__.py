"""The rules of `freeform`: sheets, rolls and turns for a game whose own rules are in a book."""

from rollbook_events.freeform.characters import FreeformRules
from rollbook_rules import Conditions, Rulebook, Settlement
from rollbook_rules.freeform import characters, company, rolls, tables, templates, turns
from rollbook_rules.freeform.declarations import TURN_ORDER, defaults
from rollbook_rules.freeform.state import Game

RULEBOOK = Rulebook(
    game="freeform",
    revision=1,
    state=Game,
    house_rules=FreeformRules,
    chapters=[
        characters.EDITS,
        characters.chapter,
        Conditions("freeform"),
        rolls.chapter,
        rolls.CALLS,
        Settlement("freeform"),
        turns.chapter,
        company.chapter,
        tables.chapter,
        templates.chapter,
    ],
    defaults=defaults,
    turn_order=TURN_ORDER,
)
