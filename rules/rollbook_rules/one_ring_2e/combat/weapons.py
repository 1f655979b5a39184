"""A hero's weapon, the hands that are on it, and gear that is dropped. Two hands mean no shield."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.combat import DropHelm
from rollbook_events.one_ring_2e.combat_events import GearDropped, GripChanged
from rollbook_events.one_ring_2e.gear import Gear, Weapon
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import gear
from rollbook_rules.one_ring_2e.battlefield import Combat
from rollbook_rules.one_ring_2e.scores import noting_thresholds
from rollbook_rules.one_ring_2e.sheets import find_gear, gear_of
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.belongings import amended
from rollbook_rules.ring.combat.board import current_combat, fighting_hero

chapter = Chapter[Game]()


def owned(game: Game, hero: Hero) -> list[Weapon]:
    """The hero's weapons, and last their bare hands."""
    weapons = list(hero.sheet.weapons)
    if all(each.id != "unarmed" for each in weapons):
        weapons += gear.read_weapons(game.house_rules, [Weapon("unarmed")])
    return weapons


def fights_from_afar(combat: Combat, hero: Hero) -> bool:
    return combat.step == "volleys" or hero.stance in ("rearward", "skirmish")


def usable(game: Game, combat: Combat, hero: Hero) -> list[Weapon]:
    """The weapons that serve as the hero stands, the likeliest first."""
    at_hand = [each for each in owned(game, hero) if each.carried]
    if fights_from_afar(combat, hero):
        is_within_a_throw = combat.step != "volleys" or combat.volley == combat.volleys
        thrown = [each for each in at_hand if each.throwable and not each.ranged]
        return [each for each in at_hand if each.ranged] + (thrown if is_within_a_throw else [])
    is_seized = combat.captor_of(hero.id)
    return [w for w in at_hand if not w.ranged and (w.proficiency == "brawling" or not is_seized)]


def choose(game: Game, combat: Combat, hero: Hero, word: str | None) -> Weapon:
    """The weapon that `word` names, or else the first that serves."""
    fit, weapons = usable(game, combat, hero), owned(game, hero)
    if word is None:
        if not fit:
            raise against_rules("{name} has no weapon that serves from there", name=hero.name)
        return fit[0]
    by_word = {plain(each.name or each.id): each for each in weapons}
    weapon = (by_word | {plain(each.id): each for each in weapons}).get(plain(word))
    if weapon is None:
        raise unknown("weapon", word, [each.id for each in weapons])
    if weapon in fit:
        return weapon
    item = _named(weapon, weapon.id)
    if not weapon.carried:
        refusal = against_rules("{name} is not carrying {item}", name=hero.name, item=item)
    elif fights_from_afar(combat, hero):
        refusal = against_rules("{item} does not reach that far", item=item)
    elif weapon.ranged:
        refusal = against_rules("{item} is no use in close combat", item=item)
    else:
        refusal = against_rules("{name} is seized, and can only brawl", name=hero.name)
    raise refusal.at("weapon")


def _named(item: Gear, id: str) -> str:
    return item.name or Term(item.kind or id)


def grips(weapon: Weapon, *, afar: bool) -> tuple[int, ...]:
    """The numbers of hands in which a weapon can be held. One is thrown with one."""
    if weapon.needs_two_hands:
        return (2,)
    return (1, 2) if weapon.injury_two_handed and not afar else (1,)


def hands_on(game: Game, hero: Hero, weapon: Weapon, asked: int | None, *, afar: bool) -> int:
    possible = grips(weapon, afar=afar)
    if asked is None:
        return (min if gear.shield_bonus(game.house_rules, hero.sheet.shield) else max)(possible)
    if asked not in possible:
        item = _named(weapon, weapon.id)
        raise against_rules("{item} cannot be held that way", item=item).at("hands")
    return asked


def hands_in_use(combat: Combat, hero: Hero) -> int:
    """As in the latest attack. Before any, as few as the usual weapon allows."""
    usual = next((each for each in hero.sheet.weapons if each.carried and not each.ranged), None)
    return combat.fighters[hero.id].hands or (2 if usual and usual.needs_two_hands else 1)


def shield_in_use(game: Game, combat: Combat, hero: Hero) -> int:
    """What it adds to Parry."""
    bonus = gear.shield_bonus(game.house_rules, hero.sheet.shield)
    return bonus if hands_in_use(combat, hero) == 1 else 0


def droppable(hero: Hero) -> dict[str, Gear]:
    """By the word that commands call it. Armour is not shed in a fight."""
    owned = gear_of(hero.sheet).items()
    return {id: item for id, item in owned if item.carried and id != "armour"}


@chapter.rule
def drop_helm(game: Game, command: DropHelm, turn: Turn) -> Iterator[Event]:
    hero = fighting_hero(game, command.hero)
    item, held = find_gear(hero.sheet, command.item)
    if item not in droppable(hero):
        refusal = against_rules(
            "{name} cannot drop {item} now", name=hero.name, item=_named(held, item)
        )
        raise refusal.at("item")
    yield from noting_thresholds(game, [GearDropped(hero.id, item)], hero)


def set_carried(hero: Hero, item: str, *, carried: bool) -> None:
    """For effects. The sheet may have lost the item since it was dropped."""
    if item in gear_of(hero.sheet):
        hero.sheet = amended(hero.sheet, item, carried=carried)


@chapter.effect
def gear_dropped(game: Game, event: GearDropped) -> None:
    set_carried(game.characters[event.hero], event.item, carried=event.picked_up)
    fighter = current_combat(game).fighters[event.hero]
    fighter.dropped = [each for each in fighter.dropped if each != event.item]
    if not event.picked_up:
        fighter.dropped.append(event.item)


@chapter.effect
def grip_changed(game: Game, event: GripChanged) -> None:
    current_combat(game).fighters[event.hero].hands = event.hands
