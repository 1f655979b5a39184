"""A hero's attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.combat import Attack
from rollbook_events.one_ring_2e.combat_events import DamageRolled, GripChanged, Swing, TurnTaken
from rollbook_events.one_ring_2e.combat_purposes import Flight, Strike
from rollbook_events.one_ring_2e.combat_terms import ICON_ORDERS, IconOrder
from rollbook_events.one_ring_2e.gear import WEAPON_GROUPS, Weapon
from rollbook_events.one_ring_2e.rolls import Rolled
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import gear, ratings, rolls
from rollbook_rules.one_ring_2e.abilities import spend_effects
from rollbook_rules.one_ring_2e.battlefield import Combat, Foe
from rollbook_rules.one_ring_2e.combat import complications, special_damage, stances, weapons
from rollbook_rules.one_ring_2e.combat.adversaries import spend_foe_effects
from rollbook_rules.one_ring_2e.combat.order_of_play import check_turn
from rollbook_rules.one_ring_2e.rolls import Attempt, Circumstances, Result
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import dice, effects
from rollbook_rules.ring.combat import board, engagement
from rollbook_rules.ring.company import overruled

chapter = Chapter[Game]()
chapter.records(DamageRolled)


class Onslaught(NamedTuple):
    """An attack that nothing can refuse any more."""

    test: Attempt
    strike: Strike
    weapon: Weapon
    foe: Foe


def plan(game: Game, command: Attack, turn: Turn | None = None) -> Onslaught:
    """With no `turn`, the attack is only being considered, and it need not be the hero's turn."""
    hero, combat = board.fighting_hero(game, command.hero), board.current_combat(game)
    if turn:
        check_turn(game, combat, hero, overrule=overruled(command.overrule, turn))
    weapon = weapons.choose(game, combat, hero, command.weapon)
    foe = _target(game, combat, hero, command)
    afar = weapons.fights_from_afar(combat, hero)
    strike = Strike(
        foe.id,
        foe.name,
        weapon.id,
        dice=stance_dice(game, combat, hero) + gained_dice(combat, hero, afar=afar),
        icons=_order_for_icons(hero, command),
        afar=afar,
        two_handed=weapons.hands_on(game, hero, weapon, command.hands, afar=afar) == 2,
        table_dice=turn is not None and turn.dice.source == "table",
    )
    skill, tn = proficiency(weapon), number_to_hit(game, hero, foe)
    return Onslaught(rolls.attempt(game, hero, skill, tn, strike, command), strike, weapon, foe)


def _order_for_icons(hero: Hero, command: Attack) -> IconOrder:
    """To be asked would tell a player how their blind roll went."""
    order = ICON_ORDERS.read(command.icons) if command.icons else hero.orders.icons
    return "pierce" if command.blind and order == "ask" else order


def proficiency(weapon: Weapon) -> str:
    return weapon.proficiency or "brawling"


def targets(game: Game, combat: Combat, hero: Hero) -> list[Foe]:
    """Whom the hero may attack, the likeliest first."""
    if weapons.fights_from_afar(combat, hero):
        return sorted(combat.standing_foes, key=lambda foe: hero.id not in foe.engaged)
    return stances.within_reach(game, combat, hero)


def _target(game: Game, combat: Combat, hero: Hero, command: Attack) -> Foe:
    if not combat.standing_foes:
        raise board.already_decided()
    open_to_them = targets(game, combat, hero)
    usual = (open_to_them or combat.standing_foes)[0]
    foe = board.standing_foe(game, command.foe) if command.foe else usual
    if any(each is foe for each in open_to_them):
        return foe
    if refusal := engagement.barrier(game, hero, foe):
        raise refusal.at("foe")
    if not command.overrule:
        names = ", ".join(each.name for each in open_to_them[:5])
        refusal = against_rules("{name} must first face {foes}", name=hero.name, foes=names)
        raise refusal.at("foe")
    return foe


def number_to_hit(game: Game, hero: Hero, foe: Foe) -> int:
    parry = max(0, foe.sheet.parry + effects.modifier(foe, effects.PARRY))
    return ratings.attribute_tn(game.house_rules, hero.sheet, "strength") + parry


def stance_dice(game: Game, combat: Combat, hero: Hero) -> int:
    if combat.step == "volleys":
        return 0
    foes = max(1, len(combat.foes_on(hero.id))) if hero.stance == "defensive" else 1
    return game.house_rules.stance_attack[hero.stance] * foes


def gained_dice(combat: Combat, hero: Hero, *, afar: bool) -> int:
    """By a rally, a prepared shot, complications and advantages."""
    fighter = combat.fighters[hero.id]
    is_rallied = combat.has_rallied(hero.stance)
    return is_rallied + (fighter.aim if afar else 0) + complications.dice_for(fighter)


@rolls.circumstances.register
def _in_the_fray(purpose: Strike | Flight, game: Game, hero: Hero) -> Circumstances:
    return Circumstances(dice=purpose.dice, aspect="attack")


@chapter.rule
def attack(game: Game, command: Attack, turn: Turn) -> Iterator[Event]:
    yield from carry_out(game, plan(game, command, turn), turn)


def carry_out(game: Game, onslaught: Onslaught, turn: Turn) -> Iterator[Event]:
    test, strike, _, foe = onslaught
    hero, hands = test.hero, 1 + strike.two_handed
    yield TurnTaken(hero.id, "attack")
    if not strike.afar:
        yield from engagement.close_in(game, hero, foe)
    if hero.sheet.shield and hands != weapons.hands_in_use(board.current_combat(game), hero):
        yield GripChanged(foe.id, foe.name, hero.id, "company", hands)
    yield from rolls.make(game, test, turn)
    yield from spend_foe_effects(foe, effects.PARRY)


@rolls.follows.register
def struck(purpose: Strike, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    hero, rules = result.hero, game.house_rules
    # The sheet may have changed while a blind roll was held.
    weapon = next((each for each in weapons.owned(game, hero) if each.id == purpose.weapon), None)
    if result.failed or weapon is None:
        return
    occasion = effects.Occasion(("damage",), (result.skill,))
    more, faces = special_damage.from_effects(hero, occasion, turn)
    if faces:
        yield DamageRolled(purpose.foe, purpose.foe_name, hero.id, "company", faces)
    yield from spend_effects(game, hero, occasion)
    swing = Swing(
        foe=purpose.foe,
        foe_name=purpose.foe_name,
        hero=hero.id,
        damage=max(0, gear.damage(rules, weapon) + more),
        injury=gear.injury(rules, weapon, two_handed=purpose.two_handed),
        feat=dice.feat_value(result.feat) if result.feat else dice.WORST,
        pierces_on=gear.pierces_on(rules, weapon),
        icons=result.icons,
        proficiency=WEAPON_GROUPS.read(result.skill),
        afar=purpose.afar,
        two_handed=purpose.two_handed,
        table_dice=purpose.table_dice,
    )
    yield from special_damage.spend_or_offer(game, swing, purpose.icons, turn)


@chapter.effect
def hero_attacked(game: Game, event: Rolled) -> None:
    """What was gained for the next attack is used up, and the table has seen the foe's Parry."""
    if not isinstance(purpose := event.purpose, Strike | Flight):
        return
    combat = board.current_combat(game)
    fighter, target = combat.fighters[event.hero], combat.foes[purpose.foe]
    fighter.brief_advantage, fighter.overcome = 0, []
    if isinstance(purpose, Strike) and purpose.afar:
        fighter.aim = 0
    if not event.unseen:
        target.measured = True
        for foe in combat.standing_foes:
            foe.measured |= foe.sheet == target.sheet and not (foe.readied or target.readied)
