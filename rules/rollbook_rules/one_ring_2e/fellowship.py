"""The fellowship: its pool of Hope, its patron, and each hero's focus."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.fellowship import (
    Consent,
    ConsentGiven,
    DrawHope,
    FocusNamed,
    HopeDenied,
    HopeDrawn,
    HopeRequested,
    NameFocus,
    NamePatron,
    PatronNamed,
    PoolRefilled,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.rest import is_at_rest
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import effects
from rollbook_rules.ring import pool as requests
from rollbook_rules.ring.company import active_hero, companion_of
from rollbook_rules.ring.pool import HopeRequest

_FELLOWSHIP = effects.Occasion(("fellowship",))

chapter = Chapter[Game]()


def rating(game: Game) -> int:
    rules, company = game.house_rules, game.company
    gifts = sum(effects.modifier(hero, _FELLOWSHIP) for hero in company)
    own = max(len(company) + game.patron_bonus + gifts, rules.solo_fellowship if rules.solo else 0)
    return own + ("strengthen_fellowship" in game.undertaken)


def pool(game: Game) -> int:
    return max(0, rating(game) - game.pool_spent)


def can_draw(game: Game, hero: Hero) -> int:
    return min(pool(game), hero.sheet.hope - hero.hope)


def refill_pool(game: Game) -> Iterator[Event]:
    if game.pool_spent:
        yield PoolRefilled()


@chapter.rule
def draw_hope(game: Game, command: DrawHope, turn: Turn) -> Iterator[Event]:
    """It takes every other player's consent. A game master who sends it speaks for the table."""
    hero = active_hero(game, command.hero)
    if not is_at_rest(game):
        raise against_rules("the pool is drawn on only at a rest")
    requests.check_draw(hero, command.points, pool(game))
    if not turn.by_game_master and (voters := requests.other_players(game, hero, turn)):
        yield HopeRequested(hero.id, command.points, voters, needed=len(voters))
    else:
        yield from _draw(game, hero, command.points)


@chapter.rule
def consent(game: Game, command: Consent, turn: Turn) -> Iterator[Event]:
    request, player = requests.answered_by(game, command)
    yield ConsentGiven(request.character, player, command.accept)
    if request.is_decided:
        yield from close_request(game, request, granted=request.needed == 0)


@chapter.afterwards
def grant_unopposed(game: Game, turn: Turn) -> Iterator[Event]:
    """Nobody waits for a player whose heroes have all left the company."""
    for request in game.owed(HopeRequest):
        if not requests.voters(game, request):
            yield from close_request(game, request, granted=True)


def close_request(game: Game, request: HopeRequest, *, granted: bool) -> Iterator[Event]:
    hero = game.characters[request.character]
    if granted and (points := min(request.points, can_draw(game, hero))):
        yield from _draw(game, hero, points)
    else:
        yield HopeDenied(hero.id)


def _draw(game: Game, hero: Hero, points: int) -> Iterator[Event]:
    yield HopeDrawn(hero.id, points)
    yield from change(game, hero, "hope", points, "fellowship")


@chapter.rule
def name_focus(game: Game, command: NameFocus, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    if game.house_rules.solo:
        raise against_rules("a lone hero has no focus")
    yield FocusNamed(hero.id, command.focus and companion_of(game, hero, command.focus).id)


@chapter.rule
def name_patron(game: Game, command: NamePatron, turn: Turn) -> Iterator[Event]:
    yield PatronNamed(command.patron, command.bonus)


@chapter.effect
def pool_asked(game: Game, event: HopeRequested | ConsentGiven | HopeDenied | HopeDrawn) -> None:
    requests.follow_request(game, event)
    if isinstance(event, HopeDrawn):
        game.pool_spent += event.points


@chapter.effect
def pool_refilled(game: Game, event: PoolRefilled) -> None:
    game.pool_spent = 0


@chapter.effect
def focus_named(game: Game, event: FocusNamed) -> None:
    game.characters[event.hero].focus = event.focus


@chapter.effect
def patron_named(game: Game, event: PatronNamed) -> None:
    game.patron, game.patron_bonus = event.patron, event.bonus
