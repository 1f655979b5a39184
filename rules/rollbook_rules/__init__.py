"""The games, as pure functions: no I/O, no clock and no randomness of their own.

These names are what a game is written with. `docs/authors/writing-a-game.md` shows them in use.
"""

from rollbook_rules.table import road
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.blind_rolls import BlindRolls, HeldRoll
from rollbook_rules.table.chapters.calls import Call, Calls
from rollbook_rules.table.chapters.conditions import Conditions, laid
from rollbook_rules.table.chapters.edits import Edits, Proposal
from rollbook_rules.table.chapters.settlement import Settlement
from rollbook_rules.table.clock import DAY, HOUR, MINUTE
from rollbook_rules.table.dice import Dice
from rollbook_rules.table.game import Character, Debt, GameState
from rollbook_rules.table.permissions import admit_character, find_character
from rollbook_rules.table.rulebook import Rulebook
from rollbook_rules.table.travel import Route, Travel
from rollbook_rules.table.turn import Turn

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "BlindRolls",
    "Call",
    "Calls",
    "Chapter",
    "Character",
    "Conditions",
    "Debt",
    "Dice",
    "Edits",
    "GameState",
    "HeldRoll",
    "Proposal",
    "Route",
    "Rulebook",
    "Settlement",
    "Travel",
    "Turn",
    "admit_character",
    "find_character",
    "laid",
    "road",
]
