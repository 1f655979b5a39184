"""A foe's attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.adversaries import FoeWeapon
from rollbook_events.one_ring_2e.combat import FoeAttack
from rollbook_events.one_ring_2e.combat_events import DamageRolled, FoeRolled, FoeTurnTaken, Swing
from rollbook_events.one_ring_2e.combat_terms import FOE_SPECIALS, Special
from rollbook_events.vocabulary import unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import gear, ratings, wounds
from rollbook_rules.one_ring_2e.abilities import spend_effects
from rollbook_rules.one_ring_2e.battlefield import Combat, Foe
from rollbook_rules.one_ring_2e.combat import foe_rolls, special_damage, weapons
from rollbook_rules.one_ring_2e.combat.adversaries import spend_foe_effects, weapon_called
from rollbook_rules.one_ring_2e.combat.order_of_play import check_turn
from rollbook_rules.one_ring_2e.shadow import grieve_for
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import dice, effects
from rollbook_rules.ring.combat import board, engagement
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()


class Assault(NamedTuple):
    """An attack that nothing can refuse any more. `wish` is what its icons buy first."""

    test: foe_rolls.FoeAttempt
    weapon: FoeWeapon
    target: Hero
    afar: bool
    wish: Special | None


def plan(game: Game, command: FoeAttack, turn: Turn | None = None) -> Assault:
    """With no `turn`, the attack is only being considered, and it need not be the foe's turn."""
    foe, combat = board.standing_foe(game, command.foe), board.current_combat(game)
    if turn:
        check_turn(game, combat, foe, overrule=command.overrule)
    named = active_hero(game, command.hero) if command.hero else None
    target = named or engagement.usual_prey(game, combat, foe)
    board.check_in_fight(combat, target)
    is_free = combat.step == "volleys" or not engagement.heroes_on(game, foe)
    shoots = combat.step == "volleys" or target.stance == "rearward" or foe.stands_off
    weapon = _weapon(foe, command.weapon, ranged=is_free and shoots)
    afar = is_free and weapon.ranged
    if combat.step == "volleys" and not afar:
        raise against_rules("an opening volley needs a ranged weapon")
    if not afar and target.able and (refusal := engagement.barrier(game, target, foe)):
        raise refusal
    gained = 0 if afar else game.house_rules.stance_defence.get(target.stance, 0)
    gained -= combat.fighters[target.id].protected
    tn = number_to_hit(game, combat, target)
    test = foe_rolls.attempt(game, foe, "attack", weapon.id, tn, command, gained)
    wish = FOE_SPECIALS.read(command.icons) if command.icons else None
    return Assault(test, weapon, target, afar, wish)


def _weapon(foe: Foe, word: str | None, *, ranged: bool) -> FoeWeapon:
    if not (arms := foe.sheet.weapons):
        raise against_rules("{name} has no weapon", name=foe.name)
    if word is None:
        return next((each for each in arms if each.ranged == ranged), arms[0])
    if weapon := weapon_called(arms, word):
        return weapon
    raise unknown("weapon", word, [each.id for each in arms])


def number_to_hit(game: Game, combat: Combat, hero: Hero) -> int:
    """A shield counts double against a volley that its bearer sees coming."""
    fighter = combat.fighters[hero.id]
    shields = 2 if combat.step == "volleys" and not fighter.surprised else 1
    return (
        ratings.parry(hero) + weapons.shield_in_use(game, combat, hero) * shields + fighter.fending
    )


@chapter.rule
def foe_attack(game: Game, command: FoeAttack, turn: Turn) -> Iterator[Event]:
    yield from carry_out(game, plan(game, command, turn), turn)


def carry_out(game: Game, assault: Assault, turn: Turn) -> Iterator[Event]:
    test, weapon, target, afar, wish = assault
    foe = test.foe
    if target.able and not afar:
        yield from engagement.close_in(game, target, foe)
    yield FoeTurnTaken(foe.id, foe.name, target.id)
    if not target.able:
        yield from wounds.afflict(target, "dead")
        yield from grieve_for(game, target)
        return
    roll = yield from foe_rolls.make(test, turn, target.id)
    yield from spend_effects(game, target, effects.PARRY)
    if roll.outcome == "failure":
        return
    occasion = effects.Occasion(("damage",), (weapon.id,))
    more, faces = special_damage.from_effects(foe, occasion, turn)
    if faces:
        yield DamageRolled(foe.id, foe.name, target.id, "enemy", faces)
    yield from spend_foe_effects(foe, occasion)
    swing = Swing(
        foe=foe.id,
        foe_name=foe.name,
        hero=target.id,
        damage=max(0, weapon.damage + more),
        injury=weapon.injury or None,
        feat=dice.feat_value(roll.feat, adversary=True),
        pierces_on=gear.PIERCES_ON,
        icons=roll.faces.count(6),
        afar=afar,
        table_dice=turn.dice.source == "table",
    )
    options = special_damage.foe_options(game, foe, weapon, swing)
    yield from special_damage.strike_hero(game, swing, options, wish, turn)


@chapter.effect
def foe_attacked(game: Game, event: FoeRolled) -> None:
    if event.hero:
        combat = board.current_combat(game)
        combat.fighters[event.hero].protected = 0
        combat.foes[event.foe].intimidated = False


@chapter.effect
def foe_held_back(game: Game, event: FoeTurnTaken) -> None:
    """One that does nothing gives up all its attacks."""
    if event.hero is None:
        foe = board.find_foe(game, event.foe)
        foe.acted = max(foe.acted, foe.sheet.might)
