"""Lantern: delve for coins, and go home before the light goes out."""

from importlib.resources import files

from rollbook_lantern import rules, views
from rollbook_lantern.vocabulary import Enter, LanternRules, Sheet
from rollbook_projections import GameSystem, Saves
from rollbook_rules import Edits, Rulebook

GAME = GameSystem(
    title="Lantern",
    rulebook=Rulebook(
        game="lantern",
        revision=1,
        state=rules.Game,
        house_rules=LanternRules,
        chapters=[rules.chapter, Edits("lantern", Sheet, words=["motto"])],
        defaults=rules.defaults,
    ),
    wording=files(__name__) / "wording",
    character=views.character,
    company=views.company,
    pending=views.pending,
    show_roll=views.show_roll,
    preview=views.preview,
    saves=Saves.of(Enter),
    kit=files(__name__) / "kit",
)
