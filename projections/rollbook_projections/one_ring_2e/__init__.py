"""The One Ring, second edition, as people read it."""

from importlib.resources import files

from rollbook_projections import GameSystem, ring
from rollbook_projections.one_ring_2e import sections
from rollbook_projections.one_ring_2e.combat.cards import declarable
from rollbook_projections.one_ring_2e.company import company_view
from rollbook_projections.one_ring_2e.hero import hero_view
from rollbook_projections.one_ring_2e.recap import sightings
from rollbook_projections.one_ring_2e.saves import SAVES
from rollbook_rules.one_ring_2e import RULEBOOK

__all__ = ["GAME"]

GAME = GameSystem(
    title="The One Ring, second edition",
    rulebook=RULEBOOK,
    wording=(ring.WORDING, files(__name__) / "wording"),
    character=hero_view,
    company=company_view,
    pending=sections.pending,
    show_roll=sections.show_roll,
    chance=sections.chance,
    preview=sections.preview,
    forms=sections.FORMS,
    saves=SAVES,
    declarable=declarable,
    cues=sections.CUES,
    recap=sightings,
    frequent=sections.FREQUENT,
    demo=files(__name__) / "demo.jsonl",
    kit=files(__name__) / "kit",
    kit_is_joined=True,
    shared_kits=ring.KITS,
)
