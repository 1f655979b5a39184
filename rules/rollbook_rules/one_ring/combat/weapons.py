"""The weapon of an attack, and the hands that are on it. Two hands mean no shield."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat_events import GripChanged
from rollbook_events.one_ring.sheet import Weapon
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import unknown
from rollbook_rules import Chapter
from rollbook_rules.one_ring.combat.field import Exchange
from rollbook_rules.one_ring.ratings import carried, weapon_called
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Combat
from rollbook_rules.ring.combat.board import current_combat
from rollbook_rules.ring.ventures import Combatant

chapter = Chapter[Game]()


def _named(weapon: Weapon) -> str:
    return weapon.name or Term(weapon.id)


def choose(
    name: str, weapons: Sequence[Weapon], word: str | None, *, ranged: bool, pressed: bool
) -> Weapon:
    """The weapon that `word` names; or else the first that is, or is not, `ranged`.

    One that only shoots is no use to someone who is `pressed` in close combat.
    """
    if word is None:
        at_hand = sorted(carried(weapons), key=lambda each: pressed and each.only_shoots)
        if not at_hand:
            raise against_rules("{name} has no weapon", name=name)
        suited = (w for w in at_hand if w.ranged == ranged and not (pressed and w.only_shoots))
        weapon = next(suited, at_hand[0])
    elif found := weapon_called(weapons, word):
        weapon = found
    else:
        raise unknown("weapon", word, [each.id for each in weapons])
    if not weapon.carried:
        refusal = against_rules("{name} is not carrying {item}", name=name, item=_named(weapon))
        raise refusal.at("weapon")
    if pressed and weapon.only_shoots:
        refusal = against_rules("{item} is no use in close combat", item=_named(weapon))
        raise refusal.at("weapon")
    return weapon


def check_volley(combat: Combat, weapon: Weapon) -> None:
    if combat.step == "volleys" and not weapon.ranged:
        raise against_rules("an opening volley needs a ranged weapon")


def grips(weapon: Weapon) -> tuple[int, ...]:
    """The numbers of hands in which a weapon can be held."""
    return (2,) if weapon.needs_two_hands else (1, 2) if weapon.two_handed else (1,)


def hands_on(weapon: Weapon, asked: int | None, *, has_shield: bool) -> int:
    if asked is None:
        return (min if has_shield else max)(grips(weapon))
    if asked not in grips(weapon):
        refusal = against_rules("{item} cannot be held that way", item=_named(weapon))
        raise refusal.at("hands")
    return asked


def held(weapon: Weapon, *, two_handed: bool) -> Weapon:
    """The weapon with the numbers of that grip."""
    grip = weapon.two_handed
    if not (two_handed and grip):
        return weapon
    edge = grip.edge or weapon.edge
    return structs.replace(weapon, damage=grip.damage, injury=grip.injury, edge=edge)


def hands_in_use(bearer: Combatant, weapons: Sequence[Weapon]) -> int:
    """As in the latest attack. Before any, as few as the usual weapon allows."""
    usual = next((each for each in carried(weapons) if not each.only_shoots), None)
    return bearer.hands or (min(grips(usual)) if usual else 1)


def take_grip(
    exchange: Exchange, bearer: Combatant, weapons: Sequence[Weapon], hands: int
) -> Iterator[Event]:
    if hands != hands_in_use(bearer, weapons):
        yield GripChanged(*exchange, hands)


@chapter.effect
def grip_changed(game: Game, event: GripChanged) -> None:
    combat = current_combat(game)
    if event.by == "company":
        combat.fighters[event.hero].hands = event.hands
    else:
        foe = combat.foes[event.foe]
        foe.hands, foe.measured = event.hands, False
