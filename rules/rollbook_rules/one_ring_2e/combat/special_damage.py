"""Special damage: what the icons of a hit buy, for a hero and for a foe."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.adversaries import FoeWeapon
from rollbook_events.one_ring_2e.combat import SpecialDamage
from rollbook_events.one_ring_2e.combat_events import Blow, IconsOffered, IconsSpent, Swing
from rollbook_events.one_ring_2e.combat_terms import SPECIALS, IconOrder, Special
from rollbook_events.rejection import Term
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring_2e import ratings
from rollbook_rules.one_ring_2e.battlefield import Foe, IconsOffer
from rollbook_rules.one_ring_2e.combat import blows, weapons
from rollbook_rules.one_ring_2e.scores import noting_thresholds
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import dice, effects
from rollbook_rules.ring.combat.board import current_combat

Options = dict[Special, int]
"""What an icon may buy, each with what one adds: damage, pips or Parry. Some add nothing."""

_ONCE: tuple[Special, ...] = ("shield_thrust", "break_free", "break_shield", "seize")
_WORST_FIRST: tuple[Special, ...] = ("pierce", "seize", "break_shield")

chapter = Chapter[Game]()


class Purchase(NamedTuple):
    """One way to spend all the icons of a hit, and what comes of it."""

    on: tuple[Special, ...]
    blow: Blow
    parry: int


def hero_options(game: Game, swing: Swing) -> Options:
    rules, combat, hero = game.house_rules, current_combat(game), game.characters[swing.hero]
    foe, strength = combat.foes.get(swing.foe), hero.sheet.attributes["strength"]
    dour = ratings.virtue(rules, hero.sheet, "dour_handed")
    options: Options = {"heavy_blow": strength + swing.two_handed + dour}
    group = swing.proficiency or "brawling"
    if swing.injury and (pips := rules.pierce.get(group)):
        options["pierce"] = pips + dour
    if swing.afar:
        return options
    if parry := rules.fend_off.get(group):
        options["fend_off"] = parry
    is_weaker = foe and not foe.thrust and foe.sheet.attribute_level < strength
    if is_weaker and not swing.two_handed and weapons.shield_in_use(game, combat, hero):
        options["shield_thrust"] = 0
    if combat.captor_of(hero.id):
        options["break_free"] = 0
    return options


def foe_options(game: Game, foe: Foe, weapon: FoeWeapon, swing: Swing) -> Options:
    combat, hero = current_combat(game), game.characters[swing.hero]
    shield = hero.sheet.shield if weapons.shield_in_use(game, combat, hero) else None
    possible: Options = {"pierce": game.house_rules.foe_pierce} if swing.injury else {}
    if shield and not (shield.rewards or shield.magical):
        possible["break_shield"] = 0
    if not (swing.afar or combat.captor_of(hero.id)):
        possible["seize"] = 0
    listed: Options = {each: adds for each, adds in possible.items() if each in weapon.special}
    return listed | {"heavy_blow": foe.sheet.attribute_level}


def icons_to_pierce(swing: Swing, options: Options) -> int | None:
    """How many make it a piercing blow, if any would. A symbol is never changed."""
    if swing.injury and swing.feat >= swing.pierces_on:
        return 0
    if swing.feat == dice.WORST or not options.get("pierce"):
        return None
    return -((swing.feat - swing.pierces_on) // options["pierce"])


def purchase(swing: Swing, options: Options, chosen: Sequence[Special]) -> Purchase:
    """Icons that are left over are heavy blows."""
    on: list[Special] = list(chosen)
    on += ["heavy_blow"] * (swing.icons - len(on))
    needed = icons_to_pierce(swing, options)
    pierces = needed is not None and on.count("pierce") >= needed
    damage = swing.damage + on.count("heavy_blow") * options["heavy_blow"]
    blow = Blow(damage, swing.injury if pierces else None, swing.table_dice)
    return Purchase(tuple(on), blow, on.count("fend_off") * options.get("fend_off", 0))


def preferring(swing: Swing, options: Options, *wishes: Special) -> Purchase:
    """Each of `wishes` in turn gets the icons that it can use, where it does any good."""
    on: list[Special] = []
    for wish in dict.fromkeys(each for each in wishes if each in options):
        left = swing.icons - len(on)
        wanted = (
            icons_to_pierce(swing, options) if wish == "pierce" else 1 if wish in _ONCE else left
        )
        if wanted and wanted <= left:
            on += [wish] * wanted
    return purchase(swing, options, on)


def by_order(game: Game, swing: Swing, order: IconOrder) -> Purchase:
    """A seized hero breaks free first. With no order, a hero pierces if they can."""
    wish = "pierce" if order == "ask" else order
    return preferring(swing, hero_options(game, swing), "break_free", wish)


def ways_to_spend(game: Game, swing: Swing) -> list[Purchase]:
    """Those worth offering: each option with heavy blows for the rest, the usual way first."""
    options = hero_options(game, swing)
    ways = [by_order(game, swing, "ask"), *(preferring(swing, options, each) for each in options)]
    if "fend_off" in options:
        ways += [
            purchase(swing, options, ["fend_off"]),
            preferring(swing, options, "pierce", "fend_off"),
        ]
    return list({tuple(sorted(each.on)): each for each in ways}.values())


def spend_or_offer(game: Game, swing: Swing, order: IconOrder, turn: Turn) -> Iterator[Event]:
    if order == "ask" and swing.icons and len(ways_to_spend(game, swing)) > 1:
        yield IconsOffered(swing)
    else:
        yield from strike_foe(game, swing, by_order(game, swing, order), turn)


@chapter.rule
def special_damage(game: Game, command: SpecialDamage, turn: Turn) -> Iterator[Event]:
    hero, chosen = find_character(game, command.hero), [SPECIALS.read(each) for each in command.on]
    if not (offers := game.owed(IconsOffer, hero.id)):
        raise against_rules("{hero} has no hit whose icons are still to spend", hero=hero.name)
    swing = offers[0].swing
    options = hero_options(game, swing)
    if len(chosen) > swing.icons:
        raise against_rules("the hit has only {icons} to spend", icons=swing.icons).at("on")
    for each in chosen:
        if each not in options:
            raise against_rules("this hit cannot buy: {special}", special=Term(each)).at("on")
        if each in _ONCE and chosen.count(each) > 1:
            raise against_rules("a hit buys this only once: {special}", special=Term(each)).at("on")
    yield from strike_foe(game, swing, purchase(swing, options, chosen), turn)


def strike_foe(game: Game, swing: Swing, bought: Purchase, turn: Turn) -> Iterator[Event]:
    if bought.on:
        yield IconsSpent(swing.foe, swing.foe_name, swing.hero, "company", bought.on, bought.parry)
    yield from blows.land_on_foe(game, swing, bought.blow, turn)


def strike_hero(
    game: Game, swing: Swing, options: Options, wish: Special | None, turn: Turn
) -> Iterator[Event]:
    bought = preferring(swing, options, *([wish] if wish else []), *_WORST_FIRST)
    if bought.on:
        spent = IconsSpent(swing.foe, swing.foe_name, swing.hero, "enemy", bought.on)
        yield from noting_thresholds(game, [spent], game.characters[swing.hero])
    yield from blows.land_on_hero(game, swing, bought.blow, turn)


def from_effects(
    attacker: Hero | Foe, occasion: effects.Occasion, turn: Turn
) -> tuple[int, tuple[int, ...]]:
    """The damage that abilities add, and the faces of any dice among it."""
    added = effects.in_force(attacker, occasion)
    count = min(max(0, sum(each.extra_dice for each in added)), dice.MAX_DICE)
    faces = tuple(turn.dice.roll_many(count, 6))
    return sum(faces) + sum(each.modifier for each in added), faces


@chapter.effect
def icons_offered(game: Game, event: IconsOffered) -> None:
    game.pending.append(IconsOffer(character=event.swing.hero, swing=event.swing))


@chapter.effect
def icons_spent(game: Game, event: IconsSpent) -> None:
    combat, hero = current_combat(game), game.characters[event.hero]
    fighter = combat.fighters[hero.id]
    fighter.fending += event.parry
    combat.foes[event.foe].thrust |= "shield_thrust" in event.on
    if "break_free" in event.on:
        fighter.seized_by = None
    if "seize" in event.on:
        fighter.seized_by, hero.stance = event.foe, "forward"
    if "break_shield" in event.on:
        hero.sheet = structs.replace(hero.sheet, shield=None)
    if event.by == "company":
        game.forget(game.owed(IconsOffer, hero.id)[:1])
