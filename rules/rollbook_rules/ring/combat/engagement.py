"""Who is in close combat with whom.

A foe has room for three heroes, or six if it is large. A hero faces three foes, or two large ones.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.ring.combat import Engage
from rollbook_events.ring.combat_events import Engaged, HeroEscaped, StanceTaken
from rollbook_rules import Chapter, Turn
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.company import H, RingHero, ids
from rollbook_rules.ring.ventures import AnyCombat, AnyRing, Combat, E, Foe, RingGame

CLOSE_STANCES = ("forward", "open", "defensive")
MOST_ON_ONE = 3
MOST_ON_A_LARGE_FOE = 6
MOST_LARGE_FOES = 2

G = TypeVar("G", bound=AnyRing)

chapter = Chapter[AnyRing]()


def heroes_on(game: RingGame[Any, H, Any, AnyCombat], foe: Foe) -> list[H]:
    return [hero for id in foe.engaged if (hero := game.characters[id]).able]


def barrier(game: AnyRing, hero: RingHero, foe: Foe) -> Rejection | None:
    """Why the two cannot come to close quarters, if they cannot."""
    if hero.stance == "rearward":
        return against_rules(
            "{hero} is rearward, and makes and suffers only ranged attacks", hero=hero.name
        )
    if hero.id in foe.engaged:
        return None
    facing = [foe, *board.current_combat(game).foes_on(hero.id)]
    if len(facing) > MOST_LARGE_FOES and any(each.large for each in facing):
        return against_rules("a hero who faces a large foe has room for only one more")
    return (
        _too_many() if len(facing) > MOST_ON_ONE else _crowding(foe, len(heroes_on(game, foe)) + 1)
    )


def _crowding(foe: Foe, heroes: int) -> Rejection | None:
    if foe.large and heroes > MOST_ON_A_LARGE_FOE:
        return against_rules("no more than six may engage a large foe")
    return _too_many() if not foe.large and heroes > MOST_ON_ONE else None


def _too_many() -> Rejection:
    return against_rules("no more than three may engage one")


def close_in(game: AnyRing, hero: RingHero, foe: Foe) -> Iterator[Event]:
    if hero.id not in foe.engaged:
        yield game.own(Engaged)(foe.id, foe.name, (*ids(heroes_on(game, foe)), hero.id))


def pair_off(game: AnyRing, combat: AnyCombat) -> Iterator[Event]:
    """Each free foe, and then each free hero, closes with whoever is least pressed."""
    yield from foes_close_in(game, combat)
    for hero in board.standing_heroes(game, combat) if combat.standing_foes else []:
        if hero.stance in CLOSE_STANCES and not combat.foes_on(hero.id):
            foe = min(combat.standing_foes, key=lambda foe: len(heroes_on(game, foe)))
            if not barrier(game, hero, foe):
                yield from close_in(game, hero, foe)


def foes_close_in(game: AnyRing, combat: AnyCombat) -> Iterator[Event]:
    heroes = board.standing_heroes(game, combat)
    for foe in combat.standing_foes:
        if not foe.stands_off and not heroes_on(game, foe):
            in_reach = [hero for hero in heroes if not barrier(game, hero, foe)]
            if in_reach:
                hero = min(in_reach, key=lambda hero: len(combat.foes_on(hero.id)))
                yield from close_in(game, hero, foe)


def bring_forward(
    game: G, combat: board.C, may_stay_back: Callable[[G, board.C, Any], bool]
) -> Iterator[Event]:
    """Whoever can no longer stay rearward takes the defensive stance, the last to join first."""
    for hero in reversed(board.standing_heroes(game, combat)):
        if hero.stance == "rearward" and not may_stay_back(game, combat, hero):
            yield game.own(StanceTaken)(hero.id, "defensive", forced=True)


def usual_foe(game: AnyRing, combat: Combat[Any, E], hero: RingHero) -> E:
    foes = combat.foes_on(hero.id) or combat.standing_foes
    if not foes:
        raise board.already_decided()
    return next((foe for foe in foes if not barrier(game, hero, foe)), foes[0])


def usual_prey(game: RingGame[Any, H, Any, AnyCombat], combat: AnyCombat, foe: Foe) -> H:
    """Never the unconscious: a killing blow is the game master's to name."""
    heroes = heroes_on(game, foe) or board.standing_heroes(game, combat)
    if not heroes:
        raise against_rules("no hero is left standing; name the target")
    # Archers take turns at the company, rather than all shooting the same hero.
    first = list(combat.foes).index(foe.id) % len(heroes)
    heroes = heroes[first:] + heroes[:first]
    return next((hero for hero in heroes if not barrier(game, hero, foe)), heroes[0])


@chapter.rule
def engage(game: AnyRing, command: Engage, turn: Turn) -> Iterator[Event]:
    foe = board.standing_foe(game, command.foe)
    heroes = [board.fighting_hero(game, hero) for hero in dict.fromkeys(command.heroes)]
    if refusal := _crowding(foe, len(heroes)):
        raise refusal
    vacated = structs.replace(foe, engaged=[id for id in foe.engaged if id in command.heroes])
    for hero in heroes:
        if refusal := barrier(game, hero, vacated):
            raise refusal
    yield game.own(Engaged)(foe.id, foe.name, ids(heroes))


def _disengage(combat: AnyCombat, hero: str) -> None:
    for foe in combat.foes_on(hero):
        foe.engaged.remove(hero)


@chapter.effect
def engaged(game: AnyRing, event: Engaged) -> None:
    board.find_foe(game, event.foe).engaged = list(event.heroes)


@chapter.effect
def stance_taken(game: AnyRing, event: StanceTaken) -> None:
    combat = board.current_combat(game)
    combat.fighters[event.hero].next_stance = event.stance if event.later else None
    if not event.later:
        game.characters[event.hero].stance = event.stance
        if event.stance == "rearward":
            _disengage(combat, event.hero)


@chapter.effect
def hero_escaped(game: AnyRing, event: HeroEscaped) -> None:
    combat = board.current_combat(game)
    combat.fighters[event.hero].escaped = True
    _disengage(combat, event.hero)
