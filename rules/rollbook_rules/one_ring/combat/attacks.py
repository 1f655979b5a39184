"""A hero's attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import Attack
from rollbook_events.one_ring.combat_events import Fumbled, Hit, TurnTaken
from rollbook_events.one_ring.purposes import Strike
from rollbook_events.one_ring.rolls import Rolled
from rollbook_events.one_ring.sheet import Weapon
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import dice, rolls
from rollbook_rules.one_ring.abilities import damage_bonus, weapon_called
from rollbook_rules.one_ring.combat import engagement, field, strikes
from rollbook_rules.one_ring.company import overruled
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe

chapter = Chapter[Game]()


class Swing(NamedTuple):
    """An attack that nothing can refuse any more."""

    test: Attempt
    strike: Strike
    weapon: Weapon
    foe: Foe


def plan(game: Game, command: Attack, *, in_turn: bool = True) -> Swing:
    hero, combat = field.fighting_hero(game, command.hero), field.current_combat(game)
    afar = combat.step == "volleys" or hero.stance == "rearward"
    weapon = strikes.choose_weapon(hero.name, hero.sheet.weapons, command.weapon, ranged=afar)
    foe = field.standing_foe(game, command.foe) if command.foe else _usual_foe(game, combat, hero)
    if in_turn:
        field.check_turn(game, combat, hero, overrule=command.overrule)
    if not command.overrule:
        field.check_not_spent(hero)
    strikes.check_volley_weapon(combat, weapon)
    if not weapon.ranged and (refusal := engagement.barrier(game, hero, foe)):
        raise refusal
    defence = strikes.Defence(
        foe.sheet.parry, foe.sheet.shield, foe.exposed, combat.enemy_surprised
    )
    prepared = weapon.ranged and combat.fighters[hero.id].prepared_for == combat.round
    strike = Strike(foe.id, foe.name, command.called_shot, prepared)
    tn = strikes.number_to_hit(game, combat, hero, defence)
    return Swing(rolls.attempt(game, hero, weapon.id, tn, strike, command), strike, weapon, foe)


def _usual_foe(game: Game, combat: Combat, hero: Hero) -> Foe:
    foes = combat.foes_on(hero.id) or combat.standing_foes
    if not foes:
        raise against_rules("the fight is decided, and only waits to be ended")
    return next((foe for foe in foes if not engagement.barrier(game, hero, foe)), foes[0])


@chapter.rule
def attack(game: Game, command: Attack, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from carry_out(game, plan(game, command), turn)


def carry_out(game: Game, swing: Swing, turn: Turn) -> Iterator[Event]:
    hero = swing.test.hero
    yield TurnTaken(hero.id, "attack")
    if not swing.weapon.ranged:
        yield from engagement.close_in(game, hero, swing.foe)
    yield from rolls.make(game, swing.test, turn)


@follows.register
def struck(purpose: Strike, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    hero, feat = result.hero, dice.feat_value(result.feat or 1)
    # The sheet may have changed while Hope was on offer.
    weapon = weapon_called(hero.sheet.weapons, result.skill)
    if strikes.fumbles(result.outcome, feat, called=purpose.called):
        yield Fumbled(purpose.foe, purpose.foe_name, hero.id, "company")
    elif weapon and strikes.hits(result.outcome, needs_six=purpose.needs_six):
        bonus, called = (
            damage_bonus(game.house_rules, hero.sheet),
            purpose.called or purpose.prepared,
        )
        damage = strikes.damage_of(weapon, bonus, result.outcome, feat, called=called)
        yield Hit(purpose.foe, purpose.foe_name, hero.id, "company", *damage)


@chapter.effect
def foe_attacked(game: Game, event: Rolled) -> None:
    if isinstance(event.purpose, Strike):
        foe = field.find_foe(game, event.purpose.foe)
        in_the_rounds = field.current_combat(game).step == "rounds"
        foe.measured |= in_the_rounds and not (foe.exposed or event.secret)
        foe.exposed = False


@chapter.effect
def fumbled(game: Game, event: Fumbled) -> None:
    combat = field.current_combat(game)
    (
        combat.fighters[event.hero] if event.by == "company" else combat.foes[event.foe]
    ).exposed = True
