"""Treasure and gear: sharing, carrying, handing over and spending."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring.fellowship import (
    GearGiven,
    Give,
    HoardShared,
    ShareTreasure,
    SpendTreasure,
    StowTreasure,
    TreasureMoved,
    TreasureSpent,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.fields import MAX_WEAPONS
from rollbook_events.ring.sheet import PIECES
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring.ratings import shown_name, weapon_called
from rollbook_rules.one_ring.rest import check_at_leisure
from rollbook_rules.one_ring.scores import change, noting_thresholds
from rollbook_rules.one_ring.sheets import read_item
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.belongings import check_funds, check_room, check_stowing
from rollbook_rules.ring.company import active_hero, companion_of, named_heroes

chapter = Chapter[Game]()
chapter.records(HoardShared, TreasureMoved, TreasureSpent)


def pay(hero: Hero, points: int) -> Iterator[Event]:
    from_home = min(points, hero.treasure_at_home)
    yield from change(hero, "treasure_at_home", -from_home, "spending")
    yield from change(hero, "treasure", from_home - points, "spending")


@chapter.rule
def share_treasure(game: Game, command: ShareTreasure, turn: Turn) -> Iterator[Event]:
    heroes = named_heroes(game, command.heroes) or game.company
    if not heroes:
        raise against_rules("there is no hero to take part")
    share, left_over = divmod(command.points, len(heroes))
    yield HoardShared(command.points)
    for place, hero in enumerate(heroes):
        yield from change(hero, "treasure", share + (place < left_over), "hoard")


@chapter.rule
def stow_treasure(game: Game, command: StowTreasure, turn: Turn) -> Iterator[Event]:
    hero, points = active_hero(game, command.hero), command.points
    check_at_leisure(game)
    check_stowing(hero, points)
    yield TreasureMoved(hero.id, points)
    yield from change(hero, "treasure", -points, "transfer")
    yield from change(hero, "treasure_at_home", points, "transfer")


@chapter.rule
def spend_treasure(game: Game, command: SpendTreasure, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    if not game.respite:
        raise against_rules("only in the fellowship phase")
    check_funds(hero, command.points)
    yield TreasureSpent(hero.id, command.points, command.on)
    yield from pay(hero, command.points)


@chapter.rule
def give(game: Game, command: Give, turn: Turn) -> Iterator[Event]:
    """The dead and the retired can give too: that is how their gear is handed down."""
    hero = find_character(game, command.hero)
    companion = companion_of(game, hero, command.companion)
    if command.item is None and not command.treasure:
        raise invalid("name an 'item' or some 'treasure' to give")
    check_funds(hero, command.treasure, hero.treasure)
    check_room(companion.treasure + command.treasure)
    if command.item is not None:
        item = read_item(hero.sheet, command.item)
        _check_gift(hero, companion, item)
        yield from noting_thresholds([GearGiven(hero.id, companion.id, item)], hero, companion)
    if command.treasure:
        yield TreasureMoved(hero.id, command.treasure, companion.id)
        yield from change(hero, "treasure", -command.treasure, "transfer")
        yield from change(companion, "treasure", command.treasure, "transfer")


def _check_gift(hero: Hero, companion: Hero, item: str) -> None:
    if item in PIECES.ids:
        if not getattr(hero.sheet, item) or (item == "helm" and hero.helm_relief is not None):
            raise against_rules("{hero} has no {item}", hero=hero.name, item=Term(item))
        has_room = not getattr(companion.sheet, item)
    else:
        weapons = companion.sheet.weapons
        has_room = len(weapons) < MAX_WEAPONS and not weapon_called(weapons, item)
    if not has_room:
        raise against_rules(
            "{hero} cannot carry another {item}",
            hero=companion.name,
            item=shown_name(hero.sheet, item),
        )


@chapter.effect
def gear_given(game: Game, event: GearGiven) -> None:
    giver, taker, item = game.characters[event.hero], game.characters[event.companion], event.item
    if item in PIECES.ids:
        taker.sheet = structs.replace(taker.sheet, **{item: getattr(giver.sheet, item)})
        giver.sheet = structs.replace(giver.sheet, **{item: None})
        return
    [weapon] = (each for each in giver.sheet.weapons if each.id == item)
    giver.weapon_ranks[item] = weapon.rank
    kept = tuple(each for each in giver.sheet.weapons if each.id != item)
    giver.sheet = structs.replace(giver.sheet, weapons=kept)
    received = structs.replace(weapon, rank=taker.weapon_ranks.pop(item, 0))
    taker.sheet = structs.replace(taker.sheet, weapons=(*taker.sheet.weapons, received))
