"""Stances, which a hero keeps until they change them at the start of a round."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import TakeStance
from rollbook_events.one_ring.combat_events import StanceTaken
from rollbook_events.one_ring.terms import STANCES
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat
from rollbook_rules.ring.combat import engagement
from rollbook_rules.ring.combat.board import current_combat, fighting_hero, standing_heroes
from rollbook_rules.ring.company import overruled

chapter = Chapter[Game]()


def may_stay_back(game: Game, combat: Combat, hero: Hero) -> bool:
    rules, heroes = game.house_rules, standing_heroes(game, combat)
    screen = [each for each in heroes if each is not hero and each.stance != "rearward"]
    outnumbered = len(combat.standing_foes) > rules.rearward_enemies * len(heroes)
    return len(screen) >= rules.rearward_companions and not outnumbered


def _is_held(combat: Combat, hero: Hero, turn: Turn | None) -> bool:
    """Whether the hero has lost this round's change of stance to knockback."""
    held_in = combat.fighters[hero.id].stance_held_in
    is_lost = held_in is not None and combat.round <= held_in
    return is_lost and (turn is None or turn.corrected("knockback_holds_stance"))


def may_change_now(combat: Combat, hero: Hero, turn: Turn | None = None) -> bool:
    fighter = combat.fighters[hero.id]
    is_start = not combat.round or (combat.fresh and not fighter.acted and not fighter.knocked_back)
    return is_start and not _is_held(combat, hero, turn)


@chapter.rule
def take_stance(game: Game, command: TakeStance, turn: Turn) -> Iterator[Event]:
    stance, overrule = STANCES.read(command.stance), overruled(command.overrule, turn)
    hero, combat = fighting_hero(game, command.hero), current_combat(game)
    if stance == "rearward" and not (overrule or may_stay_back(game, combat, hero)):
        raise against_rules(
            "rearward needs {companions} companions in close stances, "
            "and no more than {enemies} enemies a hero",
            companions=game.house_rules.rearward_companions,
            enemies=game.house_rules.rearward_enemies,
        )
    now = overrule or may_change_now(combat, hero, turn)
    yield StanceTaken(hero.id, stance, later=not now)
    if now and combat.round and not overrule:
        yield from form_up(game, combat)


def take_chosen_stances(game: Game, combat: Combat, turn: Turn) -> Iterator[Event]:
    for hero in standing_heroes(game, combat):
        fighter = combat.fighters[hero.id]
        if fighter.next_stance and not (fighter.knocked_back or _is_held(combat, hero, turn)):
            yield StanceTaken(hero.id, STANCES.read(fighter.next_stance))


def form_up(game: Game, combat: Combat) -> Iterator[Event]:
    yield from engagement.bring_forward(game, combat, may_stay_back)
    yield from engagement.pair_off(game, combat)


@chapter.effect
def stance_taken(game: Game, event: StanceTaken) -> None:
    if not event.later and event.stance != "defensive":
        current_combat(game).fighters[event.hero].protects = None
