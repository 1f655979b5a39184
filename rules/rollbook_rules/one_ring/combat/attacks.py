"""A hero's attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event
from rollbook_events.one_ring.combat import Attack
from rollbook_events.one_ring.combat_events import (
    CalledShotInvited,
    DamageRolled,
    Fumbled,
    TurnTaken,
)
from rollbook_events.one_ring.purposes import Strike
from rollbook_events.one_ring.rolls import Rolled
from rollbook_events.one_ring.sheet import Weapon
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import effects, rolls
from rollbook_rules.one_ring.combat import field, strikes, weapons
from rollbook_rules.one_ring.ratings import damage_bonus, shield_bonus, weapon_called
from rollbook_rules.one_ring.rolls import Attempt, Result, follows
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring import dice
from rollbook_rules.ring.combat import board, engagement
from rollbook_rules.ring.company import overruled
from rollbook_rules.ring.dice import passes

chapter = Chapter[Game]()
chapter.records(DamageRolled)


class Swing(NamedTuple):
    """An attack that nothing can refuse any more."""

    test: Attempt
    strike: Strike
    weapon: Weapon
    foe: Foe
    closes: bool


def plan(game: Game, command: Attack, turn: Turn | None = None) -> Swing:
    """With no `turn`, the attack is only being considered, and it need not be the hero's turn."""
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    afar = combat.step == "volleys" or hero.stance == "rearward"
    weapon = weapons.choose(
        hero.name, hero.sheet.weapons, command.weapon, ranged=afar, pressed=not afar
    )
    foe = (
        board.standing_foe(game, command.foe)
        if command.foe
        else engagement.usual_foe(game, combat, hero)
    )
    if turn:
        field.check_turn(game, combat, hero, overrule=command.overrule)
    if not command.overrule:
        field.check_not_spent(hero)
    weapons.check_volley(combat, weapon)
    by_stance = turn is None or turn.corrected("close_stance_closes")
    closes = not weapon.ranged or (by_stance and not afar)
    if closes and (refusal := engagement.barrier(game, hero, foe)):
        raise refusal
    hands = weapons.hands_on(weapon, command.hands, has_shield=shield_bonus(hero.sheet) > 0)
    strike = Strike(
        foe.id,
        foe.name,
        command.called_shot,
        prepared=not closes and combat.fighters[hero.id].prepared_for == combat.round,
        afar=by_stance and not closes,
        two_handed=hands == 2,
        table_dice=turn is not None and strikes.by_table_dice(turn),
    )
    tn = strikes.number_to_hit(game, combat, hero, _defence(combat, foe))
    test = rolls.attempt(game, hero, weapon.id, tn, strike, command)
    return Swing(test, strike, weapons.held(weapon, two_handed=hands == 2), foe, closes)


def _defence(combat: Combat, foe: Foe) -> strikes.Defence:
    sheet = foe.sheet
    has_shield = not foe.shield_broken and weapons.hands_in_use(foe, sheet.weapons) == 1
    parry = max(0, sheet.parry + effects.modifier(foe, effects.PARRY))
    return strikes.Defence(parry, sheet.shield * has_shield, foe.exposed, combat.enemy_surprised)


@chapter.rule
def attack(game: Game, command: Attack, turn: Turn) -> Iterator[Event]:
    overruled(command.overrule, turn)
    yield from carry_out(game, plan(game, command, turn), turn)


def carry_out(game: Game, swing: Swing, turn: Turn) -> Iterator[Event]:
    hero, foe = swing.test.hero, swing.foe
    yield TurnTaken(hero.id, "attack")
    if swing.closes:
        yield from engagement.close_in(game, hero, foe)
    exchange = field.Exchange(foe.id, foe.name, hero.id, "company")
    fighter = board.current_combat(game).fighters[hero.id]
    yield from weapons.take_grip(exchange, fighter, hero.sheet.weapons, 1 + swing.strike.two_handed)
    yield from rolls.make(game, swing.test, turn)
    yield from effects.spend(foe, effects.PARRY)


@follows.register
def struck(purpose: Strike, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    hero, feat, rules = result.hero, dice.feat_value(result.feat or 1), game.house_rules
    exchange = field.Exchange(purpose.foe, purpose.foe_name, hero.id, "company")
    # The sheet may have changed while Hope was on offer.
    weapon = weapon_called(hero.sheet.weapons, result.skill)
    if strikes.fumbles(result.outcome, feat, called=purpose.called):
        yield Fumbled(*exchange)
    elif weapon and passes(result.outcome, needs_six=purpose.needs_six):
        blow = strikes.Blow(
            exchange,
            hero,
            weapons.held(weapon, two_handed=purpose.two_handed),
            damage_bonus(rules, hero.sheet, afar=purpose.afar),
            purpose.called or purpose.prepared,
            purpose.table_dice,
        )
        yield from strikes.hit(blow, result.outcome, feat, turn)
    if rules.eye_invites_called_shot and result.failed and feat == dice.WORST:
        yield CalledShotInvited(hero.id)


@chapter.effect
def foe_attacked(game: Game, event: Rolled) -> None:
    if isinstance(event.purpose, Strike):
        foe = board.find_foe(game, event.purpose.foe)
        in_the_rounds = board.current_combat(game).step == "rounds"
        foe.measured |= in_the_rounds and not (foe.exposed or event.secret)
        foe.exposed = False


@chapter.effect
def fumbled(game: Game, event: Fumbled) -> None:
    combat = board.current_combat(game)
    (
        combat.fighters[event.hero] if event.by == "company" else combat.foes[event.foe]
    ).exposed = True
