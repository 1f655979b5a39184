"""The march: from one marching test to the next, night by night, until the company arrives."""

from collections.abc import Iterator
from typing import Literal

from rollbook_events import ClockAdvanced, Event, against_rules
from rollbook_events.one_ring_2e.journey import Arrived, Marched, MarchOn, TravelStage
from rollbook_events.one_ring_2e.venture_purposes import Arrival, JourneyPurpose, Marching
from rollbook_rules import DAY, Chapter, Turn, road
from rollbook_rules.one_ring_2e.journey import events, route
from rollbook_rules.one_ring_2e.journey.roles import ask, current_stage, holders, travellers
from rollbook_rules.one_ring_2e.journey.stages import end_stage, set_out, the_dying
from rollbook_rules.one_ring_2e.ratings import mount_vigour
from rollbook_rules.one_ring_2e.rest import sleep
from rollbook_rules.one_ring_2e.rolls import Circumstances, Result, circumstances, follows
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.ventures import Stage
from rollbook_rules.table.chapters.calls import MAX_PENDING

Halt = Literal["venture", "dying", "rolls", "senseless"]

chapter = Chapter[Game]()


def halted_by(game: Game, stage: Stage) -> Halt | None:
    """What the stage is waiting for, if anything."""
    if game.underway[0] != "journey":
        return "venture"
    if the_dying(game):
        return "dying"
    is_crowded = len(game.pending) + len(stage.plan.heroes) > MAX_PENDING
    if game.at_stake(JourneyPurpose) or is_crowded:
        return "rolls"
    return None if stage.arrived or holders(game, stage.plan, "guide") else "senseless"


@chapter.rule
def travel_stage(game: Game, command: TravelStage, turn: Turn) -> Iterator[Event]:
    yield from set_out(game, command, turn)
    yield from _go_on(game, turn)


def sequel(game: Game) -> MarchOn | None:
    return MarchOn() if game.stage and not halted_by(game, game.stage) else None


@chapter.rule
def march_on(game: Game, command: MarchOn, turn: Turn) -> Iterator[Event]:
    current_stage(game)
    if not sequel(game):
        raise against_rules("the journey is waiting for something else")
    yield from _go_on(game, turn)


@chapter.afterwards
def carry_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Not in the entry of a secret roll, or all the rest of the stage would be secret too."""
    if not (turn.is_secret_in_itself() and turn.is_more_secret_than("journey", "journey.stage")):
        yield from _go_on(game, turn)


def _go_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Go on along the stage until it must wait for someone, or ends."""
    while stage := game.stage:
        yield from road.advance(game, stage.step)
        if halted_by(game, stage):
            return
        if stage.arrived:
            yield from end_stage(game, stage)
        elif nights := _nights_due(game, stage):
            yield from sleep(game, nights, "camp", turn)
        elif stage.events:
            yield from events.meet(game, stage, turn)
        elif not stage.left:
            yield from _arrive(game, stage, turn)
        elif stage.step and stage.here.peril:
            yield from _march(game, stage, route.beyond_peril(stage, stage.step), events=0)
        else:
            guide, skill = holders(game, stage.plan, "guide")[:1], game.house_rules.role_skills
            yield from ask(game, guide, skill["guide"], Marching(), turn)


def _nights_due(game: Game, stage: Stage) -> int:
    """An event falls in the day on which its hex is reached, so that night is still to come."""
    days = route.days_to(game.house_rules, stage, stage.step)
    return max(0, days - bool(stage.left or stage.events) - stage.slept // DAY)


@circumstances.register
def on_the_road(purpose: Marching | Arrival, game: Game, hero: Hero) -> Circumstances:
    return Circumstances(aspect="journey")


@follows.register
def marching_tested(purpose: Marching, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.excused:
        return
    stage, hexes = current_stage(game), game.house_rules.march_hexes
    distance = hexes[stage.plan.season] if result.failed else hexes["success"] + result.icons
    stop = route.next_stop(stage, stage.step, distance)
    yield from _march(game, stage, stop, events=int(stop < stage.plan.hexes))


def _march(game: Game, stage: Stage, stop: int, events: int) -> Iterator[Event]:
    rules, start, peril = game.house_rules, stage.step, route.enters_peril(stage, stop)
    region = stage.ground[stop - 1].region
    yield Marched(stop - start, stage.plan.hexes - stop, peril or events, region, bool(peril))
    tiring = route.forced_fatigue(rules, stage, stop) - route.forced_fatigue(rules, stage, start)
    for hero in travellers(game, stage.plan):
        yield from change(game, hero, "fatigue", tiring, "travel")


def _arrive(game: Game, stage: Stage, turn: Turn) -> Iterator[Event]:
    heroes = travellers(game, stage.plan)
    yield Arrived()
    for hero in heroes:
        yield from change(game, hero, "fatigue", -mount_vigour(game.house_rules, hero), "travel")
    yield from ask(game, [h for h in heroes if h.fatigue and h.able], "travel", Arrival(), turn)


@follows.register
def road_shaken_off(purpose: Arrival, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if not result.excused:
        yield from change(game, result.hero, "fatigue", -result.successes, "travel")


@chapter.effect
def marched(game: Game, event: Marched) -> None:
    stage = current_stage(game)
    stage.step += event.hexes
    stage.events = event.events


@chapter.effect
def night_passed(game: Game, event: ClockAdvanced) -> None:
    """Time that the game master lets pass is no part of the stage's days."""
    if game.stage and game.clock <= game.rests_until:
        game.stage.slept += event.seconds


@chapter.effect
def arrived(game: Game, event: Arrived) -> None:
    current_stage(game).arrived = True
