"""The company's counters and clocks."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection
from rollbook_events.freeform.company import (
    AddClock,
    AddCounter,
    AdjustCompany,
    CompanyAdjusted,
    CounterAdded,
    CounterRemoved,
    RemoveCounter,
)
from rollbook_events.freeform.sheet import Counter, Limits
from rollbook_rules import Chapter, Turn
from rollbook_rules.freeform import lookup
from rollbook_rules.freeform.sheets import first_value
from rollbook_rules.freeform.state import CompanyCounter, Game

MAX_COUNTERS = 50

chapter = Chapter[Game]()


def _find(game: Game, word: str) -> CompanyCounter:
    id = lookup.read("counter", word, {each.id: each.name for each in game.counters})
    return next(each for each in game.counters if each.id == id)


@chapter.rule
def add(game: Game, command: AddCounter | AddClock, turn: Turn) -> Iterator[Event]:
    id = command.counter
    if any(each.id == id for each in game.counters):
        raise Rejection("already_exists", "there is already a counter '{id}'", id=id).at("counter")
    if len(game.counters) >= MAX_COUNTERS:
        raise Rejection(
            "too_large", "the company may have {limit} counters and clocks", limit=MAX_COUNTERS
        )
    if isinstance(command, AddClock):
        yield CounterAdded(id, command.name, 0, Limits(command.segments), is_clock=True)
    else:
        value = first_value(Counter(command.max, command.min, command.current))
        yield CounterAdded(id, command.name, value, Limits(command.max, command.min))


@chapter.effect
def added(game: Game, event: CounterAdded) -> None:
    game.counters.append(
        CompanyCounter(event.counter, event.label, event.value, event.limits, event.is_clock)
    )


@chapter.rule
def adjust(game: Game, command: AdjustCompany, turn: Turn) -> Iterator[Event]:
    counter = _find(game, command.counter)
    if counter.is_clock and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master moves a clock")
    value = counter.limits.clamp(counter.value + command.by)
    yield CompanyAdjusted(
        counter.id, counter.name, value - counter.value, value, counter.limits.max, counter.is_clock
    )


@chapter.effect
def adjusted(game: Game, event: CompanyAdjusted) -> None:
    _find(game, event.counter).value = event.value


@chapter.rule
def remove(game: Game, command: RemoveCounter, turn: Turn) -> Iterator[Event]:
    counter = _find(game, command.counter)
    yield CounterRemoved(counter.id, counter.name)


@chapter.effect
def removed(game: Game, event: CounterRemoved) -> None:
    game.counters = [each for each in game.counters if each.id != event.counter]
