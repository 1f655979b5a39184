"""Whose turn it is: the heroes by their stances, and then the foes by those of their targets."""

from rollbook_events.one_ring_2e.combat_purposes import CombatPurpose
from rollbook_events.one_ring_2e.combat_terms import STANCES
from rollbook_rules import Debt
from rollbook_rules.one_ring_2e.battlefield import Combat, CombatDebt, Foe
from rollbook_rules.one_ring_2e.combat import weapons
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.engagement import heroes_on


def debts_of_the_fight(game: Game) -> list[Debt]:
    """The rolls and choices that it hangs on, oldest first."""
    return [
        debt
        for debt in game.pending
        if isinstance(debt, CombatDebt) or isinstance(getattr(debt, "purpose", None), CombatPurpose)
    ]


def is_waiting(game: Game) -> bool:
    return bool(debts_of_the_fight(game))


def up_next(game: Game, combat: Combat) -> tuple[list[Hero], list[Foe]]:
    """Who may act now. The foes are in their order, which a game master need not keep to."""
    if combat.step == "approach" or is_waiting(game) or board.is_decided(game, combat):
        return [], []
    if combat.step == "volleys":
        return _archers(game, combat) if combat.volleys else ([], [])
    if not combat.round:
        return [], []
    if heroes := board.heroes_to_act(game, combat, STANCES.ids):
        return heroes, []
    if combat.enemy_surprised and combat.round == 1:
        return [], []
    foes = [foe for foe in combat.standing_foes if foe.acted < foe.sheet.might]
    return [], sorted(foes, key=lambda foe: _place(game, foe))


def _place(game: Game, foe: Foe) -> int:
    stances = [STANCES.ids.index(hero.stance) for hero in heroes_on(game, foe)]
    return min(stances, default=len(STANCES.ids))


def _archers(game: Game, combat: Combat) -> tuple[list[Hero], list[Foe]]:
    """The heroes shoot first."""
    heroes = [
        hero
        for hero in board.standing_heroes(game, combat)
        if not (combat.fighters[hero.id].acted or combat.fighters[hero.id].surprised)
        and weapons.usable(game, combat, hero)
    ]
    if heroes or combat.enemy_surprised:
        return heroes, []
    waiting = [foe for foe in combat.standing_foes if not foe.acted]
    return [], [foe for foe in waiting if any(each.ranged for each in foe.sheet.weapons)]


def check_turn(game: Game, combat: Combat, actor: Hero | Foe, *, overrule: bool) -> None:
    board.check_opened(combat)
    if is_waiting(game):
        raise board.still_waiting()
    if overrule:
        return
    heroes, foes = up_next(game, combat)
    if heroes and isinstance(actor, Foe):
        raise board.out_of_turn(actor.name, heroes)
    board.check_up(combat, actor, (heroes, foes))
