"""What an attack needs and what it does, the same for both sides."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import DamageRolled, Hit
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.one_ring.terms import CALLED_EFFECTS
from rollbook_events.ring.dice import Outcome
from rollbook_rules import Turn
from rollbook_rules.one_ring import effects
from rollbook_rules.one_ring.combat.field import Exchange
from rollbook_rules.one_ring.ratings import with_group
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring import dice

VOLLEY_TN = 12


class Defence(NamedTuple):
    parry: int
    shield: int
    exposed: bool
    surprised: bool


class Blow(NamedTuple):
    """An attack that has hit. `weapon` has the numbers of its grip."""

    exchange: Exchange
    attacker: Hero | Foe
    weapon: Weapon
    bonus: int
    called: bool
    table_dice: bool


def number_to_hit(game: Game, combat: Combat, hero: Hero, target: Defence) -> int:
    """The hero's stance sets the number, whether the hero attacks or is attacked."""
    volley = combat.step == "volleys"
    base = VOLLEY_TN if volley else game.house_rules.stance_tn[hero.stance]
    if target.exposed:
        return base
    return base + target.parry + target.shield * (2 if volley and not target.surprised else 1)


def fumbles(outcome: Outcome, feat: int, *, called: bool) -> bool:
    """`feat` is the die's value, here and below."""
    return called and outcome == "failure" and feat == dice.WORST


def pierces(weapon: Weapon, feat: int, *, called: bool) -> bool:
    usual = "pierce" if weapon.called_shot is None else None
    return feat >= weapon.edge or (called and (weapon.called_effect or usual) == "pierce")


def hit(blow: Blow, outcome: Outcome, feat: int, turn: Turn) -> Iterator[Event]:
    attacker, weapon = blow.attacker, blow.weapon
    occasion = effects.Occasion(("damage",), with_group(attacker.sheet.weapons, weapon.id))
    added = effects.in_force(attacker, occasion)
    count = min(sum(effect.extra_dice for effect in added), dice.MAX_DICE)
    if faces := tuple(turn.dice.roll_many(count, 6)):
        yield DamageRolled(*blow.exchange, faces)
    yield from effects.spend(attacker, occasion)
    sixes = 0 if outcome == "failure" else dice.DEGREES.index(outcome)
    more = sum(faces) + sum(effect.modifier for effect in added)
    yield Hit(
        *blow.exchange,
        damage=max(0, weapon.damage + sixes * blow.bonus + more),
        injury=weapon.injury if pierces(weapon, feat, called=blow.called) else None,
        effect=weapon.called_shot if blow.called else None,
        called_effect=CALLED_EFFECTS.find(weapon.called_effect or "") if blow.called else None,
        table_dice=blow.table_dice,
    )


def by_table_dice(turn: Turn) -> bool:
    """Whether an attack made now leaves its protection roll owed, however late it lands."""
    return turn.dice.source == "table" and turn.corrected("protection_after_table_dice")
