"""The field as it stands: who is in the fight, and whose turn it is."""

from typing import NamedTuple

from rollbook_events import against_rules
from rollbook_events.one_ring.purposes import CombatPurpose
from rollbook_events.one_ring.terms import STANCES, Side
from rollbook_events.vocabulary import unknown
from rollbook_rules.one_ring.conditions import is_able, is_spent
from rollbook_rules.one_ring.debts import FoeProtection, KnockbackOffer
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.company import able_hero


class Exchange(NamedTuple):
    """The two in an attack, and the side that makes it, as its events begin."""

    foe: str
    foe_name: str
    hero: str
    by: Side


def current_combat(game: Game) -> Combat:
    if game.combat is None:
        raise against_rules("there is no combat")
    return game.combat


def find_foe(game: Game, foe_id: str) -> Foe:
    foes = current_combat(game).foes
    if foe_id not in foes:
        raise unknown("foe", foe_id, foes, "not_found")
    return foes[foe_id]


def standing_foe(game: Game, foe_id: str) -> Foe:
    foe = find_foe(game, foe_id)
    if foe.out:
        raise against_rules("{name} is not in the fight", name=foe.name)
    return foe


def check_in_fight(combat: Combat, hero: Hero) -> None:
    if hero.id not in combat.fighters or combat.fighters[hero.id].escaped:
        raise against_rules("{name} is not in the fight", name=hero.name)


def fighting_hero(game: Game, hero_id: str) -> Hero:
    hero = able_hero(game, hero_id)
    check_in_fight(current_combat(game), hero)
    return hero


def check_not_spent(hero: Hero) -> None:
    if is_spent(hero):
        raise against_rules("{hero} has no Hope left, and can only flee", hero=hero.name)


def present_heroes(game: Game, combat: Combat) -> list[Hero]:
    """Those in the fight, on their feet or not."""
    heroes = (game.characters[id] for id, fighter in combat.fighters.items() if not fighter.escaped)
    return [hero for hero in heroes if hero.active]


def standing_heroes(game: Game, combat: Combat) -> list[Hero]:
    return [hero for hero in present_heroes(game, combat) if is_able(hero)]


def is_decided(game: Game, combat: Combat) -> bool:
    return not (combat.standing_foes and present_heroes(game, combat))


def is_waiting(game: Game) -> bool:
    """Whether the fight hangs on a roll or a choice."""
    return bool(game.pending) and bool(
        game.at_stake(CombatPurpose) or game.owed(KnockbackOffer) or game.owed(FoeProtection)
    )


def check_not_waiting(game: Game) -> None:
    if is_waiting(game):
        raise against_rules("the fight waits for a roll or a choice; see what is pending")


def up_next(game: Game, combat: Combat) -> tuple[list[Hero], list[Foe]]:
    """Who may act now, in any order among themselves."""
    if combat.step == "volleys":
        return _archers(game, combat)
    if not combat.round or is_waiting(game) or is_decided(game, combat):
        return [], []
    foes = [foe for foe in combat.standing_foes if not foe.acted]
    heroes = [hero for hero in standing_heroes(game, combat) if not combat.fighters[hero.id].acted]
    if foes and (combat.initiative == "enemy" or not heroes):
        return [], foes
    first = min((hero.stance for hero in heroes), key=STANCES.ids.index, default=None)
    return [hero for hero in heroes if hero.stance == first], []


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
    if combat.step == "approach":
        raise against_rules("the fight has not opened: it waits for the ambush or the initiative")
    if combat.step == "rounds":
        check_not_waiting(game)
    heroes, foes = up_next(game, combat)
    due: list[Hero | Foe] = [*heroes, *foes]
    if overrule or any(each is actor for each in due):
        return
    if combat.step == "volleys":
        raise against_rules(
            "{name} has no opening volley: it takes a ranged weapon, a shot left and no surprise",
            name=actor.name,
        )
    if not due:
        raise against_rules("the fight is decided, and only waits to be ended")
    raise against_rules(
        "it is not the turn of {name}, but of {due}",
        name=actor.name,
        due=", ".join(each.name for each in due[:5]),
    )
