"""Rest, and the clock by which heroes wake, mend, sicken and die."""

from collections.abc import Iterator

from rollbook_events import ClockAdvanced, Event, against_rules
from rollbook_events.one_ring_2e.health import PassTime, Rest, Rested, ShortRest
from rollbook_events.one_ring_2e.heroes import ScoreChanged
from rollbook_events.one_ring_2e.terms import LODGINGS, Lodging
from rollbook_events.rejection import Term
from rollbook_rules import DAY, HOUR, Chapter, Turn
from rollbook_rules.one_ring_2e.abilities import end_scene
from rollbook_rules.one_ring_2e.ratings import is_wounded
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import (
    afflict,
    change_endurance,
    hours_to_mend,
    relieve,
    suffer,
)

SHORT_REST = HOUR

chapter = Chapter[Game]()


def check_not_during(game: Game, *ventures: str) -> None:
    if busy := [venture for venture in game.underway if venture in ventures]:
        raise against_rules("not until the {venture} is over", venture=Term(busy[0]))


def check_at_leisure(game: Game) -> None:
    """Refuses what takes time, such as a rest."""
    check_not_during(game, "combat", "council")
    if game.stage:
        raise against_rules("not in the middle of a stage: finish it, or give it up")


def dies_by(hero: Hero, time: int) -> bool:
    return "dying" in hero.afflictions and time >= hero.dies_at


def advance_clock(game: Game, seconds: int, turn: Turn, *, idly: bool = False) -> Iterator[Event]:
    """A poison is rolled as each day begins, so the clock pauses there while anyone suffers one.

    Time that passes `idly` stops short if that leaves a hero dying, so that they can be saved.
    """
    end = game.clock + seconds
    while game.clock < end:
        is_poison = any("poisoned" in hero.afflictions for hero in game.company)
        stop = min(end, (game.day + 1) * DAY) if is_poison else end
        yield ClockAdvanced(stop - game.clock)
        for hero in game.company:
            yield from _fare(game, hero)
            if hero.active and "poisoned" in hero.afflictions and stop % DAY == 0:
                yield from suffer(game, hero, "poison", hero.poison, turn)
        yield from end_scene(game)
        if idly and _is_anyone_dying(game):
            return


def _is_anyone_dying(game: Game) -> bool:
    return any("dying" in hero.afflictions for hero in game.company)


def _fare(game: Game, hero: Hero) -> Iterator[Event]:
    if dies_by(hero, game.clock):
        yield from afflict(hero, "dead")
    elif "dying" not in hero.afflictions:
        has_mended = is_wounded(hero) and game.clock >= hero.mends_at
        if has_mended:
            yield from relieve(hero, "wounded")
        if hero.wakes_at is not None and (has_mended or game.clock >= hero.wakes_at):
            yield from change_endurance(game, hero, 1, "rest")


def _can_rest(hero: Hero) -> bool:
    return hero.active and not {"poisoned", "dying"}.intersection(hero.afflictions)


def sleep(game: Game, nights: int, at: Lodging, turn: Turn) -> Iterator[Event]:
    """Night by night while anyone ails, and then the remainder at once."""
    light_wound = game.house_rules.hours_for["light_wound"]
    yield Rested(nights, at)
    while nights:
        is_ailing = any(is_wounded(hero) or not _can_rest(hero) for hero in game.company)
        span = 1 if is_ailing else nights
        nights -= span
        sleepers = [(h, hours_to_mend(game, h) > light_wound) for h in game.company if _can_rest(h)]
        yield from advance_clock(game, span * DAY, turn, idly=True)
        if _is_anyone_dying(game):
            return
        for hero, wounded in sleepers:
            regained = hero.sheet.attributes["strength"] if wounded else hero.sheet.endurance
            yield from change_endurance(game, hero, regained, "rest")
            yield from change(game, hero, "hope", int(hero.hope == 0), "rest")
            if at == "refuge":
                yield from change(game, hero, "fatigue", -span, "rest")


@chapter.rule
def rest(game: Game, command: Rest, turn: Turn) -> Iterator[Event]:
    at = LODGINGS.read(command.at)
    check_at_leisure(game)
    yield from sleep(game, command.nights, at, turn)


@chapter.rule
def short_rest(game: Game, command: ShortRest, turn: Turn) -> Iterator[Event]:
    check_not_during(game, "combat", "council")
    if game.short_rest_day == game.day:
        raise against_rules("the company has had its short rest today")
    rested = [hero for hero in game.company if _can_rest(hero) and not is_wounded(hero)]
    yield Rested(0)
    yield from advance_clock(game, SHORT_REST, turn)
    for hero in rested:
        yield from change_endurance(game, hero, hero.sheet.attributes["strength"], "rest")


@chapter.rule
def pass_time(game: Game, command: PassTime, turn: Turn) -> Iterator[Event]:
    yield from advance_clock(game, command.hours * HOUR, turn, idly=True)


def is_at_rest(game: Game) -> bool:
    return (game.clock == game.rests_until or bool(game.respite)) and "combat" not in game.underway


@chapter.effect
def rested(game: Game, event: Rested) -> None:
    game.rests_until = game.clock + (event.nights * DAY or SHORT_REST)
    if not event.nights:
        game.short_rest_day = game.day


@chapter.effect
def rest_broken(game: Game, event: ScoreChanged) -> None:
    if event.cause == "blow":
        game.rests_until = -1
