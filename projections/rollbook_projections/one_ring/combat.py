"""The combat, as the company view shows it. Every `text` and `label` is worded."""

from rollbook_events.one_ring.combat_events import Adversary
from rollbook_projections import Badge, Words
from rollbook_projections.ring import combat as shared
from rollbook_projections.ring.labels import label, own_badges
from rollbook_rules.one_ring.combat import field
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.abilities import in_use


class FighterView(shared.FighterView, frozen=True, kw_only=True):
    """A hero in the combat. `engaged` are foes' ids, and `up` says that the hero may act now."""

    protects: str | None
    disarmed: bool


class FoeView(shared.FoeView, frozen=True, kw_only=True):
    """One of the enemy. `endurance`, `hate` and `sheet` are null but for game masters."""

    sheet: Adversary | None
    disarmed: bool


class CombatView(shared.CombatView, frozen=True, kw_only=True):
    """`step` is `approach`, `volleys` or `rounds`. Sides are `company` and `enemy`."""

    initiative: str | None
    heroes: list[FighterView]
    foes: list[FoeView]


def combat_view(game: Game, combat: Combat, words: Words, sees_hidden: bool) -> CombatView:
    board = shared.Board(game, field.up_next(game, combat), words, sees_hidden)
    return CombatView(
        **board.combat(),
        initiative=combat.initiative,
        heroes=[
            FighterView(**board.fighter(hero), protects=each.protects, disarmed=each.disarmed)
            for hero, each in combat.fighters.items()
        ],
        foes=[
            FoeView(**board.foe(foe, _badges(foe, words, sees_hidden)), disarmed=foe.disarmed)
            for foe in combat.foes.values()
        ],
    )


def _badges(foe: Foe, words: Words, sees_hidden: bool) -> list[Badge]:
    states = [state for state in ("disarmed", "shield_broken", "exposed") if getattr(foe, state)]
    badges = [Badge(state, label(words, state), "warning") for state in states]
    return badges + own_badges(foe.laid_conditions, in_use(foe) if sees_hidden else {})
