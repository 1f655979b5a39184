"""The hero: joining, retiring, and the game master's rulings."""

from collections.abc import Iterator
from typing import Any

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.health import ConditionGained, MendingSet
from rollbook_events.one_ring_2e.heroes import (
    Adjust,
    Adjusted,
    CreateHero,
    HeroCreated,
    HeroRetired,
    HeroReturned,
    RetireHero,
)
from rollbook_events.one_ring_2e.terms import AFFLICTIONS, SEVERITIES, Score
from rollbook_rules import HOUR, Chapter, Turn, admit_character, find_character
from rollbook_rules.one_ring_2e.rest import check_not_during
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.shadow import change_scars, gain_shadow
from rollbook_rules.one_ring_2e.sheets import check_new_load, new_sheet
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import change_endurance, start_dying
from rollbook_rules.ring.company import active_hero
from rollbook_rules.ring.sheets import reserves

HOLDINGS: tuple[Score, ...] = (
    "fatigue",
    "treasure",
    "treasure_at_home",
    "pack_animals",
    "skill_points",
    "adventure_points",
    "heir_points",
)

chapter = Chapter[Game]()
chapter.records(Adjusted)


@chapter.rule
def create_hero(game: Game, command: CreateHero, turn: Turn) -> Iterator[Event]:
    player = admit_character(game, command.hero, command.player, turn)
    sheet = new_sheet(game.house_rules, command)
    lasting = dict.fromkeys(map(AFFLICTIONS.read, command.conditions))
    lasting |= {"wounded": None} if command.wound_days else {}
    created = HeroCreated(command.hero, player, sheet, _first_scores(command))
    check_new_load(game.house_rules, _hero(created))
    poison = SEVERITIES.read(command.poison)
    yield created
    hero = game.characters[command.hero]
    for condition in sorted(lasting, key=AFFLICTIONS.ids.index):
        if condition == "dying":
            yield from start_dying(game, hero)
        else:
            severity = poison if condition == "poisoned" else None
            yield ConditionGained(hero.id, condition, severity=severity)
        if condition == "wounded":
            yield MendingSet(hero.id, 24 * max(1, command.wound_days), command.treated)


def _first_scores(command: CreateHero) -> dict[Score, int]:
    shadow = max(command.shadow, command.scars)
    if shadow > command.hope:
        raise invalid("'{field}' must be at most {limit}", field="shadow", limit=command.hope)
    scores: dict[Score, int] = {score: getattr(command, score) for score in HOLDINGS}
    scores |= {"shadow": shadow, "scars": command.scars}
    return {score: points for score, points in scores.items() if points} | reserves(command)


@chapter.rule
def retire_hero(game: Game, command: RetireHero, turn: Turn) -> Iterator[Event]:
    if not command.back:
        hero = active_hero(game, command.hero)
        check_not_during(game, "combat")
        if "dying" in hero.afflictions:
            raise against_rules("{hero} is dying", hero=hero.name)
        yield HeroRetired(hero.id)
        return
    hero = find_character(game, command.hero)
    if not hero.retired:
        raise against_rules("{hero} has not retired", hero=hero.name)
    if hero.lost and not turn.by_game_master:
        raise against_rules("only a game master brings back a hero whom the Shadow took")
    yield HeroReturned(hero.id)


@chapter.rule
def adjust(game: Game, command: Adjust, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    yield Adjusted(hero.id, command.reason)
    yield from change_endurance(game, hero, command.endurance, "ruling")
    yield from change(game, hero, "hope", command.hope, "ruling")
    yield from change_scars(game, hero, command.scars, "ruling")
    yield from change(game, hero, "shadow", min(0, command.shadow), "ruling")
    yield from gain_shadow(game, hero, max(0, command.shadow), "ruling")
    for score in HOLDINGS:
        yield from change(game, hero, score, getattr(command, score), "ruling")


def _hero(event: HeroCreated) -> Hero:
    sheet = event.sheet
    scores: dict[str, Any] = {"endurance": sheet.endurance, "hope": sheet.hope}
    scores.update(event.scores.items())
    return Hero(id=event.hero, name=sheet.name, player=event.player, sheet=sheet, **scores)


@chapter.effect
def hero_created(game: Game, event: HeroCreated) -> None:
    hero = _hero(event)
    if hero.endurance == 0:
        hero.wakes_at = game.clock + game.house_rules.hours_for["waking"] * HOUR
    game.characters[hero.id] = hero


@chapter.effect
def hero_returned(game: Game, event: HeroReturned) -> None:
    hero = game.characters[event.hero]
    hero.retired = hero.lost = False
