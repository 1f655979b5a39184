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
    Hit,
)
from rollbook_events.one_ring.sheet import Weapon
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import dice
from rollbook_rules.one_ring.abilities import parry
from rollbook_rules.one_ring.combat import engagement, field, strikes
from rollbook_rules.one_ring.combat.adversaries import pool_of
from rollbook_rules.one_ring.company import active_hero, companion_of
from rollbook_rules.one_ring.conditions import can_spend_hope, is_unconscious
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.one_ring.wounds import afflict

chapter = Chapter[Game]()


class Assault(NamedTuple):
    """An attack that nothing can refuse any more. The `target` may be a protector."""

    foe: Foe
    weapon: Weapon
    aimed_at: Hero
    target: Hero
    pool: dice.Pool
    called: bool


def plan(game: Game, command: FoeAttack, *, in_turn: bool = True) -> Assault:
    foe, combat = field.standing_foe(game, command.foe), field.current_combat(game)
    aimed_at = active_hero(game, command.hero) if command.hero else _usual_prey(game, combat, foe)
    field.check_in_fight(combat, aimed_at)
    weapons = foe.sheet.weapons
    stands_off = aimed_at.id not in foe.engaged and any(each.ranged for each in weapons[:1])
    afar = combat.step == "volleys" or aimed_at.stance == "rearward" or stands_off
    weapon = strikes.choose_weapon(foe.name, weapons, command.weapon, ranged=afar)
    if in_turn:
        field.check_turn(game, combat, foe, overrule=command.overrule)
    strikes.check_volley_weapon(combat, weapon)
    if _closes(weapon, aimed_at) and (refusal := engagement.barrier(game, aimed_at, foe)):
        raise refusal
    target = _protector_of(game, combat, aimed_at) or aimed_at
    fighter, sheet = combat.fighters[target.id], target.sheet
    shield = sheet.shield.parry if sheet.shield else 0
    defence = strikes.Defence(
        parry(game.house_rules, sheet), shield, fighter.exposed, fighter.surprised
    )
    tn = strikes.number_to_hit(game, combat, target, defence)
    pool = pool_of(
        foe, weapon.id, weapon.rank, tn, command.modifier, command.extra_dice, command.feat_dice
    )
    return Assault(foe, weapon, aimed_at, target, pool, command.called_shot)


def _closes(weapon: Weapon, hero: Hero) -> bool:
    return not weapon.ranged and not is_unconscious(hero)


def _usual_prey(game: Game, combat: Combat, foe: Foe) -> Hero:
    """Never the unconscious: a killing blow is the game master's to name."""
    heroes = engagement.heroes_on(game, foe) or field.standing_heroes(game, combat)
    if not heroes:
        raise against_rules("no hero is left standing; name the target")
    # Archers take turns at the company, rather than all shooting the same hero.
    first = list(combat.foes).index(foe.id) % len(heroes)
    heroes = heroes[first:] + heroes[:first]
    return next((hero for hero in heroes if not engagement.barrier(game, hero, foe)), heroes[0])


def can_be_protected(hero: Hero) -> bool:
    return hero.stance in ("forward", "open") or is_unconscious(hero)


def _protector_of(game: Game, combat: Combat, hero: Hero) -> Hero | None:
    if combat.step == "rounds" and can_be_protected(hero):
        for guard in field.standing_heroes(game, combat):
            willing = combat.fighters[guard.id].protects == hero.id
            if willing and can_spend_hope(guard, game.house_rules.protect_hope):
                return guard
    return None


@chapter.rule
def foe_attack(game: Game, command: FoeAttack, turn: Turn) -> Iterator[Event]:
    yield from carry_out(game, plan(game, command), turn)


def bonus_of(foe: Foe) -> int:
    return foe.sheet.attribute_level if foe.sheet.damage_bonus is None else foe.sheet.damage_bonus


def carry_out(game: Game, assault: Assault, turn: Turn) -> Iterator[Event]:
    foe, weapon, aimed_at, target, pool, called = assault
    if _closes(weapon, aimed_at):
        yield from engagement.close_in(game, aimed_at, foe)
    yield FoeTurnTaken(foe.id, foe.name, aimed_at.id)
    if target is not aimed_at:
        yield AttackIntercepted(target.id, aimed_at.id)
        yield from change(target, "hope", -game.house_rules.protect_hope, "protecting")
    elif is_unconscious(target):
        yield from afflict(target, "dead")
        return
    throw = dice.throw(pool, turn.dice)
    yield FoeRolled(
        foe.id,
        foe.name,
        kind="attack",
        skill=weapon.name or weapon.id,
        hero=target.id,
        tn=pool.tn,
        modifier=pool.modifier,
        weary=pool.weary,
        called=called,
        **throw._asdict(),
    )
    feat = dice.feat_value(throw.feat, adversary=True)
    if strikes.fumbles(throw.outcome, feat, called=called):
        yield Fumbled(foe.id, foe.name, target.id, "enemy")
    elif strikes.hits(throw.outcome, needs_six=called):
        damage = strikes.damage_of(weapon, bonus_of(foe), throw.outcome, feat, called=called)
        yield Hit(foe.id, foe.name, target.id, "enemy", *damage)


@chapter.rule
def protect(game: Game, command: Protect, turn: Turn) -> Iterator[Event]:
    hero = field.fighting_hero(game, command.hero)
    if command.companion is not None:
        companion = companion_of(game, hero, command.companion)
        field.check_in_fight(field.current_combat(game), companion)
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
    field.current_combat(game).fighters[event.hero].protects = companion


@chapter.effect
def hero_attacked(game: Game, event: FoeRolled) -> None:
    if event.hero:
        field.current_combat(game).fighters[event.hero].exposed = False
