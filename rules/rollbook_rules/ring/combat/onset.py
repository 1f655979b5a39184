"""Who joins a combat, and who makes up for a companion's failure in an ambush."""

from collections.abc import Iterator, Sequence

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.ring.combat import BeginCombat, Opening, Reinforce, Warn
from rollbook_events.ring.combat_events import (
    AmbushTested,
    CombatBegan,
    CompanionHelped,
    HeroesJoined,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.ring.combat.bestiary import muster
from rollbook_rules.ring.combat.board import (
    current_combat,
    fighting_hero,
    present_heroes,
    standing_heroes,
)
from rollbook_rules.ring.company import RingHero, companion_of, ids, named_heroes
from rollbook_rules.ring.ventures import AnyCombat, AnyRing

MAX_HEROES = 30

chapter = Chapter[AnyRing]()


def begin(
    game: AnyRing, command: BeginCombat, opening: Opening, at_hand: Sequence[RingHero]
) -> Iterator[Event]:
    """Both sides take the field. Those `at_hand` fight, unless the command names others."""
    heroes = named_heroes(game, command.heroes) or at_hand
    if not any(hero.able for hero in heroes):
        raise against_rules("there is no hero to take part")
    arrivals = muster(game, command.foes)
    yield game.own(CombatBegan)(opening, command.volleys)
    yield from _join(game, heroes)
    yield from arrivals


@chapter.rule
def reinforce(game: AnyRing, command: Reinforce, turn: Turn) -> Iterator[Event]:
    present = ids(present_heroes(game, current_combat(game)))
    if not (command.foes or command.heroes):
        raise invalid("name the 'foes' or the 'heroes' who join")
    heroes = [hero for hero in named_heroes(game, command.heroes) if hero.id not in present]
    yield from muster(game, command.foes)
    if heroes:
        yield from _join(game, heroes)


def _join(game: AnyRing, heroes: Sequence[RingHero]) -> Iterator[Event]:
    if len({*current_combat(game).fighters, *ids(heroes)}) > MAX_HEROES:
        raise Rejection("too_large", "a combat may have {limit} heroes", limit=MAX_HEROES)
    yield game.own(HeroesJoined)(ids(heroes))


def caught_out(game: AnyRing, combat: AnyCombat) -> list[str]:
    """Those who failed in the ambush, and whom nobody has made up for."""
    return [hero.id for hero in standing_heroes(game, combat) if combat.fighters[hero.id].surprised]


def warnings_left(game: AnyRing, combat: AnyCombat) -> list[str]:
    """A hero's id for each companion that they can still make up for."""
    heroes = ids(standing_heroes(game, combat))
    return [hero for hero in heroes for _ in range(combat.fighters[hero].helps)]


def must_choose_warnings(game: AnyRing, combat: AnyCombat) -> bool:
    """Whom to warn is a choice only when there are too few warnings to go round."""
    short = 0 < len(warnings_left(game, combat)) < len(caught_out(game, combat))
    return short and combat.opening == "ambushed" and combat.step == "approach"


@chapter.rule
def warn(game: AnyRing, command: Warn, turn: Turn) -> Iterator[Event]:
    hero, combat = fighting_hero(game, command.hero), current_combat(game)
    companion = companion_of(game, hero, command.companion)
    if combat.opening != "ambushed" or hero.id not in warnings_left(game, combat):
        raise against_rules("{hero} has no warning to give", hero=hero.name)
    if companion.id not in caught_out(game, combat):
        raise against_rules("{hero} is not surprised", hero=companion.name)
    yield game.own(CompanionHelped)(hero.id, companion.id, ambushing=False)


def use_up_warnings(game: AnyRing, combat: AnyCombat) -> Iterator[Event]:
    """Those left go to whoever needs them, in the order they joined."""
    for hero, companion in zip(warnings_left(game, combat), caught_out(game, combat), strict=False):
        yield game.own(CompanionHelped)(hero, companion, combat.opening == "ambushing")


@chapter.effect
def heroes_joined(game: AnyRing, event: HeroesJoined) -> None:
    combat = current_combat(game)
    for hero in event.heroes:
        combat.fighters.setdefault(hero, combat.fighter_kind()).escaped = False


@chapter.effect
def ambush_tested(game: AnyRing, event: AmbushTested) -> None:
    fighter = current_combat(game).fighters[event.hero]
    fighter.surprised, fighter.helps = not event.passed, event.helps


@chapter.effect
def companion_helped(game: AnyRing, event: CompanionHelped) -> None:
    fighters = current_combat(game).fighters
    fighters[event.hero].helps -= 1
    fighters[event.companion].surprised = False
