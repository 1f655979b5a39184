"""Beginning and ending a journey, and each of its stages."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.journey import (
    AbandonStage,
    BeginJourney,
    EndJourney,
    JourneyBegan,
    JourneyEnded,
    StageEnded,
    StagePlanned,
    TravelStage,
)
from rollbook_events.one_ring_2e.venture_purposes import JourneyPurpose
from rollbook_rules import DAY, Chapter, Turn, road
from rollbook_rules.one_ring_2e.journey.roles import check_covered, current_stage, travellers
from rollbook_rules.one_ring_2e.journey.route import days_to, plan_stage
from rollbook_rules.one_ring_2e.rest import check_at_leisure, check_not_during, sleep
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.ventures import Journey, Stage

chapter = Chapter[Game]()


def the_dying(game: Game) -> list[Hero]:
    return [hero for hero in game.company if "dying" in hero.afflictions]


def check_can_set_out(game: Game) -> None:
    check_at_leisure(game)
    check_not_during(game, "endeavour")
    if game.respite:
        raise against_rules("not in the fellowship phase")


def _check_nobody_is_dying(game: Game) -> None:
    if dying := the_dying(game):
        raise against_rules("{hero} is dying, and would not last a day", hero=dying[0].name)


@chapter.rule
def begin_journey(game: Game, command: BeginJourney, turn: Turn) -> Iterator[Event]:
    check_can_set_out(game)
    if game.journey:
        raise against_rules("the company is already on a journey")
    yield JourneyBegan(command.destination)


def set_out(game: Game, command: TravelStage, turn: Turn) -> Iterator[Event]:
    plan = plan_stage(game, command)
    check_can_set_out(game)
    _check_nobody_is_dying(game)
    if not any(hero.able for hero in travellers(game, plan)):
        raise against_rules("there is no hero to take part")
    check_covered(game, plan)
    yield from road.set_out(command.path, turn)
    yield plan


def end_stage(game: Game, stage: Stage, *, abandoned: bool = False) -> Iterator[Event]:
    yield from road.halt(game)
    yield StageEnded(stage.plan.to, stage.slept // DAY, abandoned)
    if game.journey and not game.journey.declared:
        yield JourneyEnded(declared=False)


@chapter.rule
def abandon_stage(game: Game, command: AbandonStage, turn: Turn) -> Iterator[Event]:
    """The nights that have already passed on the road count among its `days`."""
    stage = current_stage(game)
    check_not_during(game, "combat", "council", "endeavour")
    if command.days > (days := days_to(game.house_rules, stage, stage.plan.hexes)):
        raise against_rules("the whole stage is only this many days: {days}", days=days)
    if (nights := command.days - stage.slept // DAY) > 0:
        _check_nobody_is_dying(game)
        yield from sleep(game, nights, "camp", turn)
    yield from end_stage(game, stage, abandoned=True)


@chapter.rule
def end_journey(game: Game, command: EndJourney, turn: Turn) -> Iterator[Event]:
    check_at_leisure(game)
    if not game.journey:
        raise against_rules("the company is not on a journey")
    yield JourneyEnded(game.journey.declared)


@chapter.effect
def journey_began(game: Game, event: JourneyBegan) -> None:
    game.journey = Journey(declared=True, destination=event.destination)


@chapter.effect
def stage_planned(game: Game, event: StagePlanned) -> None:
    game.journey = game.journey or Journey(declared=False, destination=event.to)
    game.journey.stage = Stage(plan=event)


@chapter.effect
def stage_ended(game: Game, event: StageEnded) -> None:
    stage, journey = current_stage(game), game.journey
    assert journey, "a stage is part of a journey"
    journey.stage = None
    journey.stages += 1
    journey.hexes += stage.step
    journey.days += event.days
    game.forget(game.at_stake(JourneyPurpose))


@chapter.effect
def journey_ended(game: Game, event: JourneyEnded) -> None:
    game.journey = None
