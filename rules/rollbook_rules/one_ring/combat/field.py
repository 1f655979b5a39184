"""The field as it stands: who is in the fight, and whose turn it is."""

from typing import NamedTuple

from rollbook_events import against_rules
from rollbook_events.one_ring.purposes import CombatPurpose
from rollbook_events.one_ring.terms import STANCES
from rollbook_events.ring.combat import Side
from rollbook_rules.one_ring.conditions import is_spent
from rollbook_rules.one_ring.debts import FoeProtection, KnockbackOffer
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.combat.board import is_decided, standing_heroes


class Exchange(NamedTuple):
    """The two in an attack, and the side that makes it, as its events begin."""

    foe: str
    foe_name: str
    hero: str
    by: Side


def check_not_spent(hero: Hero) -> None:
    if is_spent(hero):
        raise against_rules("{hero} has no Hope left, and can only flee", hero=hero.name)


def is_waiting(game: Game) -> bool:
    """Whether the fight hangs on a roll or a choice."""
    return bool(game.pending) and bool(
        game.at_stake(CombatPurpose) or game.owed(KnockbackOffer) or game.owed(FoeProtection)
    )


def check_not_waiting(game: Game) -> None:
    if is_waiting(game):
        raise board.still_waiting()


def up_next(game: Game, combat: Combat) -> tuple[list[Hero], list[Foe]]:
    """Who may act now, in any order among themselves."""
    if combat.step == "volleys":
        return _archers(game, combat)
    if not combat.round or is_waiting(game) or is_decided(game, combat):
        return [], []
    foes = [foe for foe in combat.standing_foes if not foe.acted]
    heroes = board.heroes_to_act(game, combat, STANCES.ids)
    if foes and (combat.initiative == "enemy" or not heroes):
        return [], foes
    return heroes, []


def _archers(game: Game, combat: Combat) -> tuple[list[Hero], list[Foe]]:
    heroes = [
        hero
        for hero in standing_heroes(game, combat)
        if (fighter := combat.fighters[hero.id]).acted < combat.volleys
        and not (fighter.surprised or is_spent(hero))
        and any(weapon.ranged and weapon.carried for weapon in hero.sheet.weapons)
    ]
    foes = [
        foe
        for foe in combat.standing_foes
        if foe.acted < combat.volleys
        and not combat.enemy_surprised
        and any(weapon.ranged and weapon.carried for weapon in foe.sheet.weapons)
    ]
    return heroes, foes


def check_turn(game: Game, combat: Combat, actor: Hero | Foe, *, overrule: bool) -> None:
    board.check_opened(combat)
    if combat.step == "rounds":
        check_not_waiting(game)
    if not overrule:
        board.check_up(combat, actor, up_next(game, combat))
