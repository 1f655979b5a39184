"""What an attack needs and what it does, the same for both sides."""

from collections.abc import Sequence
from typing import NamedTuple

from rollbook_events import against_rules
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.one_ring.terms import Outcome
from rollbook_events.spelling import unknown
from rollbook_rules.one_ring import dice
from rollbook_rules.one_ring.abilities import weapon_called
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat

VOLLEY_TN = 12


class Defence(NamedTuple):
    parry: int
    shield: int
    exposed: bool
    surprised: bool


class Damage(NamedTuple):
    damage: int
    injury: int | None
    effect: str | None


def number_to_hit(game: Game, combat: Combat, hero: Hero, target: Defence) -> int:
    """The hero's stance sets the number, whether the hero attacks or is attacked."""
    volley = combat.step == "volleys"
    base = VOLLEY_TN if volley else game.house_rules.stance_tn[hero.stance]
    if target.exposed:
        return base
    return base + target.parry + target.shield * (2 if volley and not target.surprised else 1)


def choose_weapon(
    name: str, weapons: Sequence[Weapon], word: str | None, *, ranged: bool
) -> Weapon:
    """The weapon that `word` names; or else the first that is, or is not, `ranged`."""
    if word is not None:
        if weapon := weapon_called(weapons, word):
            return weapon
        raise unknown("weapon", word, [each.id for each in weapons])
    if not weapons:
        raise against_rules("{name} has no weapon", name=name)
    return next((each for each in weapons if each.ranged == ranged), weapons[0])


def check_volley_weapon(combat: Combat, weapon: Weapon) -> None:
    if combat.step == "volleys" and not weapon.ranged:
        raise against_rules("an opening volley needs a ranged weapon")


def hits(outcome: Outcome, *, needs_six: bool) -> bool:
    return outcome != "failure" and not (needs_six and outcome == "success")


def fumbles(outcome: Outcome, feat: int, *, called: bool) -> bool:
    """`feat` is the die's value, here and below."""
    return called and outcome == "failure" and feat == dice.WORST


def damage_of(weapon: Weapon, bonus: int, outcome: Outcome, feat: int, *, called: bool) -> Damage:
    sixes = 0 if outcome == "failure" else dice.DEGREES.index(outcome)
    pierces = feat >= weapon.edge or (called and weapon.called_shot is None)
    return Damage(
        damage=weapon.damage + sixes * bonus,
        injury=weapon.injury if pierces else None,
        effect=weapon.called_shot if called else None,
    )
