"""The company: finding the heroes that a command names, and checking that they can act."""

from collections.abc import Iterable
from typing import Any, TypeVar

from rollbook_events import Rejection, against_rules
from rollbook_rules import Character, GameState, Turn, find_character


class RingHero(Character, kw_only=True):
    """A hero of either edition."""

    retired: bool = False
    stance: str = "open"
    """It is kept from one combat to the next."""

    @property
    def active(self) -> bool:
        """Neither dead nor retired."""
        raise NotImplementedError

    @property
    def able(self) -> bool:
        """Active, and conscious."""
        raise NotImplementedError


H = TypeVar("H", bound=RingHero)


def active_hero(game: GameState[Any, H, Any], hero_id: str) -> H:
    hero = find_character(game, hero_id)
    if hero.retired:
        raise against_rules("{hero} has retired", hero=hero.name)
    if not hero.active:
        raise against_rules("{hero} is dead", hero=hero.name)
    return hero


def able_hero(game: GameState[Any, H, Any], hero_id: str) -> H:
    hero = active_hero(game, hero_id)
    if not hero.able:
        raise against_rules("{hero} is unconscious", hero=hero.name)
    return hero


def companion_of(game: GameState[Any, H, Any], hero: H, companion_id: str) -> H:
    if companion_id == hero.id:
        raise against_rules("{hero} must name another hero", hero=hero.name)
    return active_hero(game, companion_id)


def named_heroes(game: GameState[Any, H, Any], hero_ids: Iterable[str]) -> list[H]:
    """Each of those named, once."""
    return [active_hero(game, hero_id) for hero_id in dict.fromkeys(hero_ids)]


def company_without(game: GameState[Any, H, Any], absent: Iterable[str]) -> list[H]:
    away = {find_character(game, hero_id).id for hero_id in absent}
    return [hero for hero in game.characters.values() if hero.active and hero.id not in away]


def ids(heroes: Iterable[RingHero]) -> tuple[str, ...]:
    return tuple(hero.id for hero in heroes)


def overruled(asked: bool, turn: Turn) -> bool:
    """Whether a game master sets a limit aside. The command says so, on the record."""
    if asked and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master may overrule")
    return asked
