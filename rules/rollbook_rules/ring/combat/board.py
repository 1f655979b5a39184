"""The fight as it stands: who is in it, and who is to act."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rollbook_events import Rejection, against_rules
from rollbook_events.ring.combat import Side
from rollbook_events.vocabulary import unknown
from rollbook_rules.ring.company import H, RingHero, able_hero
from rollbook_rules.ring.ventures import AnyCombat, AnyRing, Combat, E, Foe, RingGame

C = TypeVar("C", bound=AnyCombat)

UpNext = tuple[Sequence[RingHero], Sequence[Foe]]
"""Who may act now, in any order among themselves."""


def current_combat(game: RingGame[Any, Any, Any, C]) -> C:
    if game.combat is None:
        raise against_rules("there is no combat")
    return game.combat


def find_foe(game: RingGame[Any, Any, Any, Combat[Any, E]], foe_id: str) -> E:
    foes = current_combat(game).foes
    if foe_id not in foes:
        raise unknown("foe", foe_id, foes, "not_found")
    return foes[foe_id]


def standing_foe(game: RingGame[Any, Any, Any, Combat[Any, E]], foe_id: str) -> E:
    foe = find_foe(game, foe_id)
    if foe.out:
        raise against_rules("{name} is not in the fight", name=foe.name)
    return foe


def check_in_fight(combat: AnyCombat, hero: RingHero) -> None:
    if hero.id not in combat.fighters or combat.fighters[hero.id].escaped:
        raise against_rules("{name} is not in the fight", name=hero.name)


def fighting_hero(game: RingGame[Any, H, Any, AnyCombat], hero_id: str) -> H:
    hero = able_hero(game, hero_id)
    check_in_fight(current_combat(game), hero)
    return hero


def present_heroes(game: RingGame[Any, H, Any, AnyCombat], combat: AnyCombat) -> list[H]:
    """Those in the fight, on their feet or not."""
    heroes = (game.characters[id] for id, fighter in combat.fighters.items() if not fighter.escaped)
    return [hero for hero in heroes if hero.active]


def standing_heroes(game: RingGame[Any, H, Any, AnyCombat], combat: AnyCombat) -> list[H]:
    return [hero for hero in present_heroes(game, combat) if hero.able]


def heroes_to_act(
    game: RingGame[Any, H, Any, AnyCombat], combat: AnyCombat, stances: Sequence[str]
) -> list[H]:
    """Of those who have yet to act, the ones whose stance comes first."""
    heroes = [hero for hero in standing_heroes(game, combat) if not combat.fighters[hero.id].acted]
    first = min((hero.stance for hero in heroes), key=stances.index, default=None)
    return [hero for hero in heroes if hero.stance == first]


def is_decided(game: AnyRing, combat: AnyCombat) -> bool:
    return not (combat.standing_foes and present_heroes(game, combat))


def victor(game: AnyRing, combat: AnyCombat) -> Side | None:
    if not combat.standing_foes:
        return "company"
    return None if standing_heroes(game, combat) else "enemy"


def already_decided() -> Rejection:
    return against_rules("the fight is decided, and only waits to be ended")


def still_waiting() -> Rejection:
    return against_rules("the fight waits for a roll or a choice; see what is pending")


def check_opened(combat: AnyCombat) -> None:
    if combat.step == "approach":
        raise against_rules("the fight has not opened: it waits for the ambush or the initiative")


def check_up(combat: AnyCombat, actor: RingHero | Foe, up_next: UpNext) -> None:
    due: list[RingHero | Foe] = [*up_next[0], *up_next[1]]
    if any(each is actor for each in due):
        return
    if combat.step == "volleys":
        raise against_rules(
            "{name} has no opening volley: it takes a ranged weapon, a shot left and no surprise",
            name=actor.name,
        )
    raise out_of_turn(actor.name, due) if due else already_decided()


def out_of_turn(name: str, due: Sequence[RingHero | Foe]) -> Rejection:
    names = ", ".join(each.name for each in due[:5])
    return against_rules("it is not the turn of {name}, but of {due}", name=name, due=names)
