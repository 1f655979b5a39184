"""The One Ring as people read it."""

from importlib.resources import files

from rollbook_events.table.turns import Declare
from rollbook_projections import GameSystem, ring
from rollbook_projections.one_ring.company import company_view
from rollbook_projections.one_ring.cues import CUES
from rollbook_projections.one_ring.declarations import declarable, declare_form
from rollbook_projections.one_ring.dice_shown import new_verdict, show_roll
from rollbook_projections.one_ring.forms import FORMS
from rollbook_projections.one_ring.frequent import FREQUENT
from rollbook_projections.one_ring.hero import hero_view
from rollbook_projections.one_ring.odds import chance
from rollbook_projections.one_ring.pending import pending
from rollbook_projections.one_ring.previews import preview
from rollbook_projections.one_ring.recap import sightings
from rollbook_projections.one_ring.sheet_formats import SAVES
from rollbook_rules.one_ring import RULEBOOK

__all__ = ["GAME"]

GAME = GameSystem(
    title="The One Ring",
    rulebook=RULEBOOK,
    wording=(ring.WORDING, files(__name__) / "wording"),
    character=hero_view,
    company=company_view,
    pending=pending,
    show_roll=show_roll,
    new_verdict=new_verdict,
    chance=chance,
    preview=preview,
    forms=FORMS | {Declare: declare_form},
    saves=SAVES,
    demo=files(__name__) / "demo.jsonl",
    kit=files(__name__) / "kit",
    shared_kits=ring.KITS,
    kit_is_joined=True,
    declarable=declarable,
    cues=CUES,
    recap=sightings,
    frequent=FREQUENT,
)
