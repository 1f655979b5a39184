"""Stances, and how the two sides close. A hero keeps a stance until they choose another."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.one_ring_2e.combat import TakeStance
from rollbook_events.one_ring_2e.combat_events import Engaged, StanceTaken
from rollbook_events.one_ring_2e.combat_terms import STANCES, Stance
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Combat, Foe
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.combat import engagement
from rollbook_rules.ring.combat.board import current_combat, fighting_hero, standing_heroes
from rollbook_rules.ring.combat.engagement import CLOSE_STANCES
from rollbook_rules.ring.company import overruled

chapter = Chapter[Game]()


def may_stay_back(game: Game, combat: Combat, hero: Hero) -> bool:
    rules, heroes = game.house_rules, standing_heroes(game, combat)
    others = [each.stance for each in heroes if each is not hero]
    screen, behind = sum(each in CLOSE_STANCES for each in others), 1 + others.count("rearward")
    outnumbered = len(combat.standing_foes) > rules.rearward_enemies * len(heroes)
    return screen >= rules.rearward_companions * behind and not outnumbered


def bar_to(game: Game, combat: Combat, hero: Hero, stance: Stance) -> Rejection | None:
    """Why the hero cannot take a stance, if they cannot."""
    rules = game.house_rules
    if stance == "skirmish" and not rules.solo:
        return against_rules("only in solo play")
    if stance != "forward" and may_change_now(combat) and combat.captor_of(hero.id):
        return against_rules("{name} is seized, and held to the forward stance", name=hero.name)
    if stance == "rearward" and not may_stay_back(game, combat, hero):
        return against_rules(
            "each rearward hero needs {companions} companions in close stances, "
            "and no more than {enemies} enemies a hero",
            companions=rules.rearward_companions,
            enemies=rules.rearward_enemies,
        )
    return None


def may_change_now(combat: Combat) -> bool:
    return not combat.round or combat.fresh


@chapter.rule
def take_stance(game: Game, command: TakeStance, turn: Turn) -> Iterator[Event]:
    stance, overrule = STANCES.read(command.stance), overruled(command.overrule, turn)
    hero, combat = fighting_hero(game, command.hero), current_combat(game)
    if not overrule and (refusal := bar_to(game, combat, hero, stance)):
        raise refusal.at("stance")
    now = overrule or may_change_now(combat)
    yield StanceTaken(hero.id, stance, later=not now)
    if now and combat.round and not overrule:
        yield from form_up(game, combat)


def take_chosen_stances(game: Game, combat: Combat) -> Iterator[Event]:
    for hero in standing_heroes(game, combat):
        if (chosen := combat.fighters[hero.id].next_stance) and not combat.captor_of(hero.id):
            yield StanceTaken(hero.id, STANCES.read(chosen))


def form_up(game: Game, combat: Combat) -> Iterator[Event]:
    """Foes who outnumber the heroes close at once. Otherwise each hero chooses by attacking."""
    yield from engagement.bring_forward(game, combat, may_stay_back)
    if len(combat.standing_foes) > len(standing_heroes(game, combat)):
        yield from engagement.pair_off(game, combat)


def within_reach(game: Game, combat: Combat, hero: Hero) -> list[Foe]:
    """Those who engage the hero. A free hero chooses, among the free foes if there are any."""
    if facing := combat.foes_on(hero.id):
        return facing
    reachable = [foe for foe in combat.standing_foes if not engagement.barrier(game, hero, foe)]
    free = [foe for foe in reachable if not engagement.heroes_on(game, foe)]
    first = free if any(not foe.stands_off for foe in free) else reachable
    return sorted(first, key=lambda foe: (foe not in free, foe.stands_off))


@chapter.effect
def engaged(game: Game, event: Engaged) -> None:
    current_combat(game).foes[event.foe].held_back = not event.heroes
