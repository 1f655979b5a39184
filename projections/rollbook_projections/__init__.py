"""What people read: views of a campaign and its chronicle, in English and Spanish. All pure.

These names are what a game is written with. `docs/authors/writing-a-game.md` shows them in use.
"""

from rollbook_projections.table.chapters.cards import buttons, laid_badges
from rollbook_projections.table.choices import (
    UNUSED,
    about_a_character,
    allowed,
    named,
    offering,
    seen,
    term_choices,
    unused_unless,
)
from rollbook_projections.table.display import (
    Action,
    Badge,
    Die,
    Display,
    Panel,
    Pending,
    RollShown,
    Row,
    Score,
    Verdict,
    View,
)
from rollbook_projections.table.forms import Asking, Choice, Field, Form, closed_if_refused
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.preview import Chance, Preview
from rollbook_projections.table.sheet_formats import Saves
from rollbook_projections.table.sightings import Sighting
from rollbook_projections.table.words import Words

__all__ = [
    "UNUSED",
    "Action",
    "Asking",
    "Badge",
    "Chance",
    "Choice",
    "Die",
    "Display",
    "Field",
    "Form",
    "GameSystem",
    "Panel",
    "Pending",
    "Preview",
    "RollShown",
    "Row",
    "Saves",
    "Score",
    "Sighting",
    "Verdict",
    "View",
    "Words",
    "about_a_character",
    "allowed",
    "buttons",
    "closed_if_refused",
    "laid_badges",
    "named",
    "offering",
    "seen",
    "term_choices",
    "unused_unless",
]
