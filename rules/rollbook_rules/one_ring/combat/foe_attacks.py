"""A foe's attack, and the companion who may step in its way."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import FoeAttack, Protect
from rollbook_events.one_ring.combat_events import (
    AttackIntercepted,
    FoeRolled,
    FoeTurnTaken,
    Fumbled,
    GuardSet,
)
from rollbook_events.one_ring.sheet import Weapon
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import effects
from rollbook_rules.one_ring.combat import field, foe_rolls, strikes, weapons
from rollbook_rules.one_ring.conditions import can_spend_hope, is_unconscious
from rollbook_rules.one_ring.ratings import parry, shield_bonus
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.one_ring.wounds import afflict
from rollbook_rules.ring import dice
from rollbook_rules.ring.combat import board, engagement
from rollbook_rules.ring.company import active_hero, companion_of
from rollbook_rules.ring.dice import passes

chapter = Chapter[Game]()


class Assault(NamedTuple):
    """An attack that nothing can refuse any more. The `target` may be a protector."""

    foe: Foe
    weapon: Weapon
    aimed_at: Hero
    target: Hero
    test: foe_rolls.FoeAttempt
    called: bool
    hands: int


def plan(game: Game, command: FoeAttack, turn: Turn | None = None) -> Assault:
    """With no `turn`, the attack is only being considered, and it need not be the foe's turn."""
    foe, combat = board.standing_foe(game, command.foe), board.current_combat(game)
    aimed_at = (
        active_hero(game, command.hero)
        if command.hero
        else engagement.usual_prey(game, combat, foe)
    )
    board.check_in_fight(combat, aimed_at)
    volley = combat.step == "volleys"
    stands_off = aimed_at.id not in foe.engaged and foe.stands_off
    weapon = weapons.choose(
        foe.name,
        foe.sheet.weapons,
        command.weapon,
        ranged=volley or aimed_at.stance == "rearward" or stands_off,
        pressed=not volley and bool(engagement.heroes_on(game, foe)),
    )
    if turn:
        field.check_turn(game, combat, foe, overrule=command.overrule)
    weapons.check_volley(combat, weapon)
    if _closes(weapon, aimed_at) and (refusal := engagement.barrier(game, aimed_at, foe)):
        raise refusal
    has_shield = foe.sheet.shield > 0 and not foe.shield_broken
    hands = weapons.hands_on(weapon, command.hands, has_shield=has_shield)
    target = _protector_of(game, combat, aimed_at) or aimed_at
    tn = strikes.number_to_hit(game, combat, target, _defence(game, combat, target))
    test = foe_rolls.attempt(foe, "attack", weapon.id, tn, command)
    called = command.called_shot or combat.fighters[target.id].invites_called_shot
    weapon = weapons.held(weapon, two_handed=hands == 2)
    return Assault(foe, weapon, aimed_at, target, test, called, hands)


def _defence(game: Game, combat: Combat, hero: Hero) -> strikes.Defence:
    fighter, sheet = combat.fighters[hero.id], hero.sheet
    shield = shield_bonus(sheet) if weapons.hands_in_use(fighter, sheet.weapons) == 1 else 0
    return strikes.Defence(
        parry(game.house_rules, hero), shield, fighter.exposed, fighter.surprised
    )


def _closes(weapon: Weapon, hero: Hero) -> bool:
    return not weapon.ranged and not is_unconscious(hero)


def can_be_protected(hero: Hero) -> bool:
    return hero.stance in ("forward", "open") or is_unconscious(hero)


def _protector_of(game: Game, combat: Combat, hero: Hero) -> Hero | None:
    if combat.step == "rounds" and can_be_protected(hero):
        for guard in board.standing_heroes(game, combat):
            willing = combat.fighters[guard.id].protects == hero.id
            if willing and can_spend_hope(guard, game.house_rules.protect_hope):
                return guard
    return None


@chapter.rule
def foe_attack(game: Game, command: FoeAttack, turn: Turn) -> Iterator[Event]:
    yield from carry_out(game, plan(game, command, turn), turn)


def _damage_bonus(foe: Foe, *, afar: bool) -> int:
    sheet = foe.sheet
    if afar and sheet.ranged_damage_bonus is not None:
        return sheet.ranged_damage_bonus
    return sheet.attribute_level if sheet.damage_bonus is None else sheet.damage_bonus


def carry_out(game: Game, assault: Assault, turn: Turn) -> Iterator[Event]:
    foe, aimed_at, target = assault.foe, assault.aimed_at, assault.target
    if _closes(assault.weapon, aimed_at):
        yield from engagement.close_in(game, aimed_at, foe)
    yield FoeTurnTaken(foe.id, foe.name, aimed_at.id)
    if target is not aimed_at:
        yield AttackIntercepted(target.id, aimed_at.id)
        yield from change(target, "hope", -game.house_rules.protect_hope, "protecting")
    elif is_unconscious(target):
        yield from afflict(target, "dead")
        return
    yield from _strike(game, assault, turn)


def _strike(game: Game, assault: Assault, turn: Turn) -> Iterator[Event]:
    foe, weapon, aimed_at, target, test, called, hands = assault
    exchange = field.Exchange(foe.id, foe.name, target.id, "enemy")
    yield from weapons.take_grip(exchange, foe, foe.sheet.weapons, hands)
    roll = foe_rolls.throw(test, turn, target.id, called)
    yield from foe_rolls.record(game, test, roll)
    yield from effects.spend(target, effects.PARRY)
    outcome, feat = roll.outcome or "failure", dice.feat_value(roll.feat, adversary=True)
    if passes(outcome, needs_six=called):
        bonus = _damage_bonus(foe, afar=weapon.ranged and aimed_at.id not in foe.engaged)
        blow = strikes.Blow(exchange, foe, weapon, bonus, called, strikes.by_table_dice(turn))
        yield from strikes.hit(blow, outcome, feat, turn)
        return
    if strikes.fumbles(outcome, feat, called=called):
        yield Fumbled(*exchange)
    if target.focus == aimed_at.id and turn.corrected("protected_focus"):
        yield from change(target, "hope", game.house_rules.protect_hope, "focus")


@chapter.rule
def protect(game: Game, command: Protect, turn: Turn) -> Iterator[Event]:
    hero = board.fighting_hero(game, command.hero)
    if command.companion is not None:
        companion = companion_of(game, hero, command.companion)
        board.check_in_fight(board.current_combat(game), companion)
        if hero.stance != "defensive" or not can_be_protected(companion):
            raise against_rules(
                "a defensive hero protects a companion who is forward, open or unconscious"
            )
        if not can_spend_hope(hero, game.house_rules.protect_hope):
            raise against_rules("{hero} cannot spend Hope now", hero=hero.name)
    yield GuardSet(hero.id, command.companion)


@chapter.effect
def guard_changed(game: Game, event: GuardSet | AttackIntercepted) -> None:
    companion = event.companion if isinstance(event, GuardSet) else None
    board.current_combat(game).fighters[event.hero].protects = companion


@chapter.effect
def hero_attacked(game: Game, event: FoeRolled) -> None:
    if event.hero:
        fighter = board.current_combat(game).fighters[event.hero]
        fighter.exposed = fighter.invites_called_shot = False
