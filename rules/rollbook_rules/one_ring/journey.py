"""Journeys: planning a stage, its fatigue tests, and arriving."""

from collections.abc import Iterator
from math import ceil

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.one_ring.journey import (
    AbandonStage,
    BeginJourney,
    EndJourney,
    FatigueTestBegan,
    HazardTriggered,
    JourneyBegan,
    JourneyEnded,
    RoleTaken,
    StageEnded,
    StagePlanned,
    TakeRole,
    TravelStage,
)
from rollbook_events.one_ring.purposes import FatigueTest, JourneyPurpose
from rollbook_events.one_ring.rolls import RollCalled, Rolled
from rollbook_events.one_ring.terms import ROLES
from rollbook_events.ring.dice import EYE
from rollbook_rules import Chapter, Turn, road
from rollbook_rules.one_ring import preliminary, rolls
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.debts import Hazard, HopeOffer
from rollbook_rules.one_ring.rest import check_at_leisure, check_no_scene, sleep
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.route import plan_stage
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Journey, Stage
from rollbook_rules.one_ring.wounds import relieve
from rollbook_rules.ring.company import active_hero, ids

OWN_ROLLS_A_DAY = 2

chapter = Chapter[Game]()


def current_stage(game: Game) -> Stage:
    if game.stage is None:
        raise against_rules("the company is not travelling a stage")
    return game.stage


def travellers(game: Game, stage: Stage) -> list[Hero]:
    """Those on the stage who can roll. The unconscious are carried."""
    return [hero for id in stage.plan.heroes if is_able(hero := game.characters[id])]


def travelling_gear(game: Game, hero: Hero, stage: Stage) -> int:
    stated = hero.sheet.travelling_gear
    return game.house_rules.travelling_gear[stage.plan.season] if stated is None else stated


def check_own_roll(game: Game, hero: Hero) -> None:
    stage = game.stage
    if stage and game.venture is game.journey and hero.id in stage.plan.heroes:
        allowed = OWN_ROLLS_A_DAY * stage.plan.days
        if stage.own_rolls.get(hero.id, 0) >= allowed:
            raise against_rules(
                "a hero makes two rolls of their own a day of travel, "
                "and {hero} has made all {count}",
                hero=hero.name,
                count=allowed,
            )


def _check_can_set_out(game: Game) -> None:
    check_at_leisure(game)
    if game.respite:
        raise against_rules("not in the fellowship phase")


@chapter.rule
def begin_journey(game: Game, command: BeginJourney, turn: Turn) -> Iterator[Event]:
    _check_can_set_out(game)
    if game.journey:
        raise against_rules("the company is already on a journey")
    yield JourneyBegan(command.destination)


@chapter.rule
def take_role(game: Game, command: TakeRole, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    role = None if command.role is None else ROLES.read(command.role)
    for other in game.company:
        if role == other.role == "guide" and other is not hero:
            raise against_rules("only one hero is the guide, and that is {hero}", hero=other.name)
    if game.owed(Hazard) and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master changes roles while a hazard waits")
    yield RoleTaken(hero.id, role)


@chapter.rule
def travel_stage(game: Game, command: TravelStage, turn: Turn) -> Iterator[Event]:
    plan = plan_stage(game, command)
    _check_can_set_out(game)
    yield from road.set_out(command.path, turn)
    yield plan
    if plan.rolls == "players" and (heroes := ids(travellers(game, current_stage(game)))):
        for test in range(1, plan.tests + 1):
            yield RollCalled(heroes, "travel", plan.tn, FatigueTest(test))


def carry_on(game: Game, turn: Turn) -> Iterator[Event]:
    """Go on along the stage until it must wait for someone, or ends."""
    while stage := game.stage:
        if game.map_road and (done := tests_done(game, stage)):
            yield from road.advance(game, _step_of(game, stage, done))
        for test, hero in stage.eyes.items():
            if test not in stage.hazards:
                yield HazardTriggered(hero, test)
                yield from road.advance(game, _step_of(game, stage, test))
                yield from road.mark(game, "hazard", _step_of(game, stage, test))
        if game.combat or game.encounter or game.owed(Hazard) or game.at_stake(JourneyPurpose):
            return
        if stage.plan.rolls == "players" or stage.test == stage.plan.tests:
            yield from _end_stage(game, StageEnded(stage.plan.to, stage.plan.days), turn)
        elif stage.test and any(o.character in stage.plan.heroes for o in game.owed(HopeOffer)):
            return
        else:
            yield from _test_everyone(game, stage, turn)


def tests_done(game: Game, stage: Stage) -> int:
    unsettled = {debt.purpose for debt in game.at_stake(FatigueTest)}
    return (stage.plan.tests if stage.plan.rolls == "players" else stage.test) - len(unsettled)


def _step_of(game: Game, stage: Stage, test: int) -> int:
    """How far along the map a test falls: in the middle of its share of the route."""
    return ceil(road.length(game) * (2 * test - 1) / (2 * stage.plan.tests))


def _test_everyone(game: Game, stage: Stage, turn: Turn) -> Iterator[Event]:
    yield FatigueTestBegan(stage.test + 1)
    for hero in travellers(game, stage):
        test = rolls.attempt(game, hero, "travel", stage.tn, FatigueTest(stage.test))
        yield from rolls.make(game, test, turn)


@follows.register
def fatigue_tested(purpose: FatigueTest, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.failed:
        gear = travelling_gear(game, result.hero, current_stage(game))
        yield from change(result.hero, "travel_fatigue", gear, "travel")


def _end_stage(game: Game, ending: StageEnded, turn: Turn) -> Iterator[Event]:
    yield from road.advance(game, road.length(game) * ending.days // current_stage(game).plan.days)
    yield from road.halt(game)
    yield ending
    if ending.days:
        yield from sleep(game, ending.days, "road", turn)
    if game.journey and not game.journey.declared:
        yield from finish(game)


def finish(game: Game) -> Iterator[Event]:
    """End the journey, if there is one, and what its hazards left."""
    if game.journey:
        yield JourneyEnded(game.journey.declared)
        for hero in game.characters.values():
            yield from relieve(hero, "weary", "miserable")


@chapter.rule
def abandon_stage(game: Game, command: AbandonStage, turn: Turn) -> Iterator[Event]:
    plan = current_stage(game).plan
    check_no_scene(game)
    if command.days > plan.days:
        raise against_rules("the whole stage is only this many days: {days}", days=plan.days)
    yield from _end_stage(game, StageEnded(plan.to, command.days, abandoned=True), turn)


@chapter.rule
def end_journey(game: Game, command: EndJourney, turn: Turn) -> Iterator[Event]:
    check_at_leisure(game)
    if not game.journey:
        raise against_rules("the company is not on a journey")
    yield from finish(game)


@chapter.effect
def journey_began(game: Game, event: JourneyBegan) -> None:
    game.journey = Journey(declared=True, destination=event.destination)


@chapter.effect
def role_taken(game: Game, event: RoleTaken) -> None:
    game.characters[event.hero].role = event.role


@chapter.effect
def stage_planned(game: Game, event: StagePlanned) -> None:
    game.journey = game.journey or Journey(declared=False, destination=event.to)
    game.journey.stage = Stage(plan=event, tn=event.tn)


@chapter.effect
def fatigue_test_began(game: Game, event: FatigueTestBegan) -> None:
    current_stage(game).test = event.test


def note_eye(game: Game, roll: Rolled) -> None:
    """For effects: the first Eye on each fatigue test brings a hazard."""
    if game.stage and isinstance(roll.purpose, FatigueTest) and roll.feat == EYE:
        game.stage.eyes.setdefault(roll.purpose.test, roll.hero)


@chapter.effect
def rolled_on_the_road(game: Game, event: Rolled) -> None:
    if not event.blind:
        note_eye(game, event)
    stage = game.stage
    if stage and event.purpose is None and not event.owed and game.venture is game.journey:
        stage.own_rolls[event.hero] = stage.own_rolls.get(event.hero, 0) + 1


@chapter.effect
def stage_ended(game: Game, event: StageEnded) -> None:
    plan, journey = current_stage(game).plan, game.journey
    assert journey, "a stage is part of a journey"
    journey.stage = None
    journey.stages += 1
    journey.days += event.days
    journey.km += plan.km * event.days // plan.days
    game.forget([*game.at_stake(JourneyPurpose), *game.owed(Hazard)])


@chapter.effect
def journey_ended(game: Game, event: JourneyEnded) -> None:
    preliminary.lapse(game, "journey")
