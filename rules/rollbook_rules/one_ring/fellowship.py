"""The fellowship: its pool of Hope, and each hero's focus."""

from collections.abc import Collection, Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.fellowship import (
    Consent,
    ConsentGiven,
    DrawHope,
    FocusNamed,
    HopeDenied,
    HopeDrawn,
    HopeRequested,
    NameFocus,
    PoolRefilled,
)
from rollbook_events.one_ring.health import ConditionEnded, ConditionGained
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Harm, Hero
from rollbook_rules.ring.company import active_hero, companion_of
from rollbook_rules.ring.pool import (
    HopeRequest,
    answered_by,
    check_draw,
    follow_request,
    other_players,
)

SHADOW_FOR_A_FOCUS: dict[Harm, int] = {"none": 0, "wounded": 1, "dead": 3}

chapter = Chapter[Game]()


def pool(game: Game) -> int:
    return max(0, len(game.company) - game.pool_spent)


def can_draw(game: Game, hero: Hero) -> int:
    return min(pool(game), hero.sheet.hope - hero.hope)


def refill_pool(game: Game) -> Iterator[Event]:
    if game.pool_spent:
        yield PoolRefilled()


@chapter.rule
def draw_hope(game: Game, command: DrawHope, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    check_draw(hero, command.points, pool(game))
    voters = other_players(game, hero, turn)
    if command.anyway or not voters:
        yield from _draw(hero, command.points, consented=not voters)
    else:
        yield HopeRequested(hero.id, command.points, voters, needed=(len(voters) + 1) // 2)


@chapter.rule
def consent(game: Game, command: Consent, turn: Turn) -> Iterator[Event]:
    request, player = answered_by(game, command)
    yield ConsentGiven(request.character, player, command.accept)
    if request.is_decided:
        yield from close_request(game, request, granted=request.needed == 0)


def close_request(game: Game, request: HopeRequest, *, granted: bool) -> Iterator[Event]:
    hero = game.characters[request.character]
    if granted and (points := min(request.points, can_draw(game, hero))):
        yield from _draw(hero, points, consented=True)
    else:
        yield HopeDenied(hero.id)


def _draw(hero: Hero, points: int, *, consented: bool) -> Iterator[Event]:
    yield HopeDrawn(hero.id, points, consented)
    yield from change(hero, "hope", points, "fellowship")
    if not consented:
        yield from change(hero, "shadow", points, "defiance")


@chapter.rule
def name_focus(game: Game, command: NameFocus, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    focus = None if command.focus is None else companion_of(game, hero, command.focus).id
    mourns = hero.focus and "dead" in game.characters[hero.focus].afflictions
    if mourns and not turn.corrected("focus_when_harmed"):
        raise against_rules("{hero} mourns their focus until the chapter ends", hero=hero.name)
    yield FocusNamed(hero.id, focus)


def settle_focus(game: Game, hero: Hero, harmed: Collection[str], turn: Turn) -> Iterator[Event]:
    """`harmed` are those whom the game master rules to have come to harm short of a wound."""
    focus = game.characters[hero.focus] if hero.focus else None
    is_lost = focus is not None and "dead" in focus.afflictions
    if turn.corrected("focus_when_harmed"):
        foci = dict(hero.foci)
    else:
        foci = {focus.id: "wounded" if focus.wounded_this_chapter else "none"} if focus else {}
    if focus and is_lost:
        foci[focus.id] = "dead"
    if shadow := sum(SHADOW_FOR_A_FOCUS[harm] for harm in foci.values()):
        yield from change(hero, "shadow", shadow, "focus")
    elif focus and focus.active and not (focus.wounded_this_chapter or foci.keys() & harmed):
        yield from change(hero, "hope", 1, "focus")
    if is_lost:
        yield FocusNamed(hero.id, None)


@chapter.effect
def pool_asked(game: Game, event: HopeRequested | ConsentGiven | HopeDenied | HopeDrawn) -> None:
    follow_request(game, event)


@chapter.effect
def hope_drawn(game: Game, event: HopeDrawn) -> None:
    game.pool_spent += event.points


@chapter.effect
def pool_refilled(game: Game, event: PoolRefilled) -> None:
    game.pool_spent = 0


@chapter.effect
def focus_named(game: Game, event: FocusNamed) -> None:
    hero = game.characters[event.hero]
    if hero.focus and "dead" in game.characters[hero.focus].afflictions:
        hero.foci[hero.focus] = "dead"
    hero.focus = event.focus
    if event.focus:
        hero.foci.setdefault(event.focus, "none")


@chapter.effect
def focus_harmed(game: Game, event: ConditionGained) -> None:
    if event.condition in ("wounded", "poisoned"):
        for hero in game.characters.values():
            if hero.focus == event.hero:
                hero.foci[event.hero] = "wounded"


@chapter.effect
def death_lifted(game: Game, event: ConditionEnded) -> None:
    if event.condition == "dead":
        wounded = game.characters[event.hero].wounded_this_chapter
        for hero in game.characters.values():
            if hero.foci.get(event.hero) == "dead":
                hero.foci[event.hero] = "wounded" if wounded else "none"
