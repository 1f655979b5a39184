"""Combat as people meet it: its board, cards, forms, odds and dice."""

from rollbook_events import Event
from rollbook_events.one_ring_2e.combat import (
    Attack,
    BeginCombat,
    CombatTask,
    FoeAttack,
    PlayRound,
    SetOrders,
    TakeStance,
)
from rollbook_events.one_ring_2e.combat_events import DamageRolled, FoeRolled, Hit
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_projections import RollShown, Words
from rollbook_projections.one_ring_2e.combat import board, cards, forms, odds
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.combat import COMBAT_CUES, damage_shown
from rollbook_projections.ring.dice_shown import shown


def _show_roll(event: Event, words: Words) -> RollShown | None:
    if isinstance(event, FoeRolled):
        opponent = words.name(event.hero) if event.hero else None
        return shown(event, words, event.foe_name, words.label(event.skill), None, opponent)
    return damage_shown(event, words) if isinstance(event, DamageRolled) else None


SECTION = Section(
    forms=forms.FORMS,
    cues={
        **COMBAT_CUES,
        "eye": lambda event: isinstance(event, Rolled | FoeRolled) and event.feat == EYE,
        "rune": lambda event: isinstance(event, Rolled | FoeRolled) and event.feat == RUNE,
        "piercing_blow": lambda event: isinstance(event, Hit) and event.injury is not None,
    },
    frequent=(Attack, TakeStance, CombatTask, SetOrders, FoeAttack, BeginCombat, PlayRound),
    pending=cards.pending,
    show_roll=_show_roll,
    chance=odds.chance_of_foe_roll,
    previews=odds.PREVIEWS,
    badges=board.hero_badges,
)
