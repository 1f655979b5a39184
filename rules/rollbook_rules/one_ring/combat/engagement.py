"""Who is in close combat with whom. Up to three may engage one, on either side."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.one_ring.combat import Engage
from rollbook_events.one_ring.combat_events import Engaged
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.combat.field import (
    current_combat,
    fighting_hero,
    find_foe,
    standing_foe,
    standing_heroes,
)
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.ratings import carried
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.company import ids

MOST_ON_ONE = 3

chapter = Chapter[Game]()


def heroes_on(game: Game, foe: Foe) -> list[Hero]:
    return [hero for id in foe.engaged if is_able(hero := game.characters[id])]


def barrier(game: Game, hero: Hero, foe: Foe) -> Rejection | None:
    """Why the two cannot come to close quarters, if they cannot."""
    if hero.stance == "rearward":
        return against_rules(
            "{hero} is rearward, and makes and suffers only ranged attacks", hero=hero.name
        )
    crowd = max(len(heroes_on(game, foe)), len(current_combat(game).foes_on(hero.id)))
    if hero.id not in foe.engaged and crowd >= MOST_ON_ONE:
        return _too_many()
    return None


def _too_many() -> Rejection:
    return against_rules("no more than three may engage one")


def close_in(game: Game, hero: Hero, foe: Foe) -> Iterator[Event]:
    if hero.id not in foe.engaged:
        yield Engaged(foe.id, foe.name, (*ids(heroes_on(game, foe)), hero.id))


def is_archer(foe: Foe) -> bool:
    return any(usual.ranged for usual in carried(foe.sheet.weapons)[:1])


def pair_off(game: Game, combat: Combat) -> Iterator[Event]:
    """Each free foe, and then each free hero, closes with whoever is least pressed.

    A foe whose usual weapon is ranged stands off until a hero comes for it.
    """
    heroes = standing_heroes(game, combat) if combat.standing_foes else []
    for foe in combat.standing_foes:
        if not is_archer(foe) and not heroes_on(game, foe):
            in_reach = [hero for hero in heroes if not barrier(game, hero, foe)]
            if in_reach:
                hero = min(in_reach, key=lambda hero: len(combat.foes_on(hero.id)))
                yield from close_in(game, hero, foe)
    for hero in heroes:
        if hero.stance != "rearward" and not combat.foes_on(hero.id):
            foe = min(combat.standing_foes, key=lambda foe: len(heroes_on(game, foe)))
            if not barrier(game, hero, foe):
                yield from close_in(game, hero, foe)


@chapter.rule
def engage(game: Game, command: Engage, turn: Turn) -> Iterator[Event]:
    foe = standing_foe(game, command.foe)
    heroes = [fighting_hero(game, hero) for hero in dict.fromkeys(command.heroes)]
    if len(heroes) > MOST_ON_ONE:
        raise _too_many()
    vacated = structs.replace(foe, engaged=[id for id in foe.engaged if id in command.heroes])
    for hero in heroes:
        if refusal := barrier(game, hero, vacated):
            raise refusal
    yield Engaged(foe.id, foe.name, ids(heroes))


def disengage(combat: Combat, hero: str) -> None:
    """For effects."""
    for foe in combat.foes_on(hero):
        foe.engaged.remove(hero)


@chapter.effect
def engaged(game: Game, event: Engaged) -> None:
    find_foe(game, event.foe).engaged = list(event.heroes)
