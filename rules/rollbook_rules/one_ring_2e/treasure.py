"""Treasure and gear: finding, sharing, carrying, handing over and spending."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.gear import Gear, Weapon
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import HOARDS
from rollbook_events.one_ring_2e.treasure import (
    Carry,
    FindHoard,
    FindRolled,
    GearCarried,
    GearGiven,
    Give,
    HoardFound,
    HoardShared,
    ShareTreasure,
    SpendTreasure,
    StowTreasure,
    TreasureMoved,
    TreasureSpent,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_events.ring.fields import MAX_WEAPONS
from rollbook_events.ring.tables import pip_of
from rollbook_events.table.chapters.edits import SheetKept
from rollbook_events.vocabulary import plain
from rollbook_rules import Chapter, Turn, find_character
from rollbook_rules.one_ring_2e import sheets
from rollbook_rules.one_ring_2e.phases import current_respite
from rollbook_rules.one_ring_2e.ratings import carried_load
from rollbook_rules.one_ring_2e.rest import check_not_during
from rollbook_rules.one_ring_2e.scores import change, noting_thresholds
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.belongings import amended, check_funds, check_room, check_stowing
from rollbook_rules.ring.company import active_hero, companion_of, named_heroes

chapter = Chapter[Game]()
chapter.records(FindRolled, TreasureMoved, TreasureSpent)


def _finders(game: Game, hero_ids: tuple[str, ...]) -> list[Hero]:
    if not (heroes := named_heroes(game, hero_ids) or game.company):
        raise against_rules("there is no hero to take part")
    return heroes


@chapter.rule
def find_hoard(game: Game, command: FindHoard, turn: Turn) -> Iterator[Event]:
    rules, hoard = game.house_rules, HOARDS.read(command.hoard)
    finders = len(_finders(game, command.heroes))
    faces = tuple(turn.dice.roll_many(rules.hoard_dice[hoard], 6))
    yield HoardFound(hoard, faces, sum(faces) * finders)
    for feat in turn.dice.roll_many(rules.hoard_feat_dice[hoard], 12):
        if feat in (EYE, RUNE):
            pip = turn.dice.roll(6)
            find = rules.finds[pip_of(pip)]
            yield FindRolled(feat, (pip,), find, rules.find_shadow[find] if feat == EYE else 0)
        else:
            yield FindRolled(feat)


def room_for_treasure(game: Game, hero: Hero) -> int:
    rules = game.house_rules
    on_animals = max(0, hero.pack_animals * rules.pack_treasure - hero.treasure)
    return on_animals + max(0, hero.sheet.endurance - carried_load(rules, hero, hero.sheet))


@chapter.rule
def share_treasure(game: Game, command: ShareTreasure, turn: Turn) -> Iterator[Event]:
    """Nobody takes more than they can bear. What that leaves can be shared out later."""
    heroes = _finders(game, command.heroes)
    even, odd = divmod(command.points, len(heroes))
    shares = [min(even + (at < odd), room_for_treasure(game, h)) for at, h in enumerate(heroes)]
    yield HoardShared(command.points, left=command.points - sum(shares))
    for hero, share in zip(heroes, shares, strict=True):
        yield from change(game, hero, "treasure", share, "hoard")


@chapter.rule
def stow_treasure(game: Game, command: StowTreasure, turn: Turn) -> Iterator[Event]:
    hero, points = active_hero(game, command.hero), command.points
    check_not_during(game, *game.underway)
    check_stowing(hero, points)
    sheets.check_load(game.house_rules, hero, hero.sheet, -points)
    yield TreasureMoved(hero.id, points)
    yield from change(game, hero, "treasure", -points, "transfer")
    yield from change(game, hero, "treasure_at_home", points, "transfer")


def pay(game: Game, hero: Hero, points: int) -> Iterator[Event]:
    carried = max(0, points - hero.treasure_at_home)
    yield from change(game, hero, "treasure_at_home", -points, "spending")
    yield from change(game, hero, "treasure", -carried, "spending")


@chapter.rule
def spend_treasure(game: Game, command: SpendTreasure, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    current_respite(game)
    check_funds(hero, command.points)
    yield TreasureSpent(hero.id, command.points, command.on)
    yield from pay(game, hero, command.points)


@chapter.rule
def carry(game: Game, command: Carry, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    item, gear = sheets.find_gear(hero.sheet, command.item)
    if gear.carried != command.leave:
        yield SheetKept(hero.id)
        return
    if not turn.by_game_master:
        check_not_during(game, "combat")
    sheets.check_load(game.house_rules, hero, amended(hero.sheet, item, carried=not gear.carried))
    carried = GearCarried(hero.id, item, not gear.carried, gear.name)
    yield from noting_thresholds(game, [carried], hero)


@chapter.rule
def give(game: Game, command: Give, turn: Turn) -> Iterator[Event]:
    """The dead and the retired can give too: that is how their gear is handed down."""
    hero, points = find_character(game, command.hero), command.treasure
    companion, gifts = companion_of(game, hero, command.companion), []
    if command.item is None and not points:
        raise invalid("name an 'item' or some 'treasure' to give")
    check_not_during(game, "combat")
    check_funds(hero, points, hero.treasure)
    check_room(companion.treasure + points)
    sheet = companion.sheet
    if command.item is not None:
        item, gear = sheets.find_gear(hero.sheet, command.item)
        sheet = _with_gear(sheet, item, gear)
        gifts = [GearGiven(hero.id, companion.id, item, gear.name)]
    sheets.check_load(game.house_rules, companion, sheet, points)
    yield from noting_thresholds(game, gifts, hero, companion)
    if points:
        yield TreasureMoved(hero.id, points, companion.id)
        yield from change(game, hero, "treasure", -points, "transfer")
        yield from change(game, companion, "treasure", points, "transfer")


def _with_gear(sheet: Sheet, item: str, gear: Gear) -> Sheet:
    is_full = isinstance(gear, Weapon) and len(sheet.weapons) >= MAX_WEAPONS
    if is_full or plain(item) in map(plain, sheets.gear_of(sheet)):
        raise against_rules("{hero} cannot carry another {item}", hero=sheet.name, item=Term(item))
    if isinstance(gear, Weapon):
        return structs.replace(sheet, weapons=(*sheet.weapons, gear))
    return structs.replace(sheet, **{item: gear})


@chapter.effect
def hoard_found(game: Game, event: HoardFound) -> None:
    game.unshared = event.points


@chapter.effect
def hoard_shared(game: Game, event: HoardShared) -> None:
    game.unshared = event.left or None


@chapter.effect
def gear_carried(game: Game, event: GearCarried) -> None:
    hero = game.characters[event.hero]
    hero.sheet = amended(hero.sheet, event.item, carried=event.carried)


@chapter.effect
def gear_given(game: Game, event: GearGiven) -> None:
    giver, taker = game.characters[event.hero], game.characters[event.companion]
    taker.sheet = _with_gear(taker.sheet, event.item, sheets.gear_of(giver.sheet)[event.item])
    giver.sheet = sheets.without(giver.sheet, event.item)
