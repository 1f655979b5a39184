"""The hero: joining, retiring, and the game master's rulings."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.heroes import (
    Adjust,
    Adjusted,
    CreateHero,
    HeroCreated,
    HeroRetired,
    HeroReturned,
    OrdersSet,
    RetireHero,
    SetOrders,
)
from rollbook_events.one_ring.terms import AFFLICTIONS, ORDERS, Score
from rollbook_rules import Chapter, Turn, admit_character, find_character
from rollbook_rules.one_ring.conditions import is_wounded
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.sheets import new_sheet
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.wounds import AILMENTS, afflict, change_endurance, withdraw
from rollbook_rules.ring.company import active_hero
from rollbook_rules.ring.sheets import check_size, reserves

chapter = Chapter[Game]()
chapter.records(Adjusted)

_HOLDINGS: tuple[Score, ...] = (
    "treasure",
    "treasure_at_home",
    "standing",
    "advancement",
    "experience",
)


@chapter.rule
def create_hero(game: Game, command: CreateHero, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.hero, command.player, turn)
    sheet = new_sheet(game.house_rules, command)
    if turn.corrected("owned_sheets"):
        check_size(sheet)
    lasting = tuple(dict.fromkeys(map(AFFLICTIONS.read, command.conditions)))
    yield HeroCreated(
        command.hero,
        player,
        sheet,
        _first_scores(command),
        marks={group: count for group, count in command.marks.items() if count},
        conditions=tuple(each for each in lasting if each != "dying"),
        treated=command.treated and any(each in AILMENTS for each in lasting),
    )
    hero = game.characters[command.hero]
    if "dying" in lasting or (hero.endurance == 0 and is_wounded(hero) and not hero.treated):
        yield from afflict(hero, "dying")


def _first_scores(command: CreateHero) -> dict[Score, int]:
    scores: dict[Score, int] = {score: getattr(command, score) for score in _HOLDINGS}
    scores["permanent_shadow"] = command.permanent_shadow
    scores["shadow"] = max(command.shadow, command.permanent_shadow)
    scores["travel_fatigue"] = command.travel_fatigue
    scores = {score: points for score, points in scores.items() if points}
    return scores | reserves(command)


@chapter.rule
def set_orders(game: Game, command: SetOrders, turn: Turn) -> Iterator[Event]:
    sheet = find_character(game, command.hero).sheet
    invoke = sheet.invoke if command.invoke is None else ORDERS.read(command.invoke)
    knockback = sheet.knockback if command.knockback is None else ORDERS.read(command.knockback)
    yield OrdersSet(command.hero, invoke, knockback)


@chapter.rule
def retire_hero(game: Game, command: RetireHero, turn: Turn) -> Iterator[Event]:
    if command.back:
        hero = find_character(game, command.hero)
        if not hero.retired:
            raise against_rules("{hero} has not retired", hero=hero.name)
        yield HeroReturned(hero.id)
        return
    hero = active_hero(game, command.hero)
    if game.combat and hero.id in game.combat.fighters:
        raise against_rules("not in the middle of a combat")
    if "dying" in hero.afflictions:
        raise against_rules("{hero} is dying", hero=hero.name)
    yield HeroRetired(hero.id)


@chapter.rule
def adjust(game: Game, command: Adjust, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    yield Adjusted(hero.id, command.reason)
    yield from change_endurance(hero, command.endurance, "ruling", turn)
    yield from change(hero, "hope", command.hope, "ruling")
    yield from change(hero, "permanent_shadow", command.permanent_shadow, "ruling")
    yield from change(hero, "shadow", command.shadow, "ruling")
    yield from change(hero, "travel_fatigue", command.fatigue, "ruling")
    for score in _HOLDINGS:
        yield from change(hero, score, getattr(command, score), "ruling")


@chapter.effect
def hero_created(game: Game, event: HeroCreated) -> None:
    sheet = event.sheet
    hero = game.characters[event.hero] = Hero(
        id=event.hero,
        name=sheet.name,
        player=event.player,
        sheet=sheet,
        endurance=sheet.endurance,
        hope=sheet.hope,
        marks=dict(event.marks),
        afflictions=list(event.conditions),
        treated=event.treated,
    )
    for score, points in event.scores.items():
        setattr(hero, score, points)


@chapter.effect
def orders_set(game: Game, event: OrdersSet) -> None:
    hero = game.characters[event.hero]
    hero.sheet = structs.replace(hero.sheet, invoke=event.invoke, knockback=event.knockback)


@chapter.effect
def hero_retired(game: Game, event: HeroRetired) -> None:
    hero = game.characters[event.hero]
    hero.retired = True
    withdraw(game, hero)


@chapter.effect
def hero_returned(game: Game, event: HeroReturned) -> None:
    game.characters[event.hero].retired = False
