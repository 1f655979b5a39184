"""The events of a journey: whom each falls on, what it is, and what comes of it."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.journey import EventFaced, EventMet, EventTargeted, FaceEvent
from rollbook_events.one_ring_2e.venture_purposes import Facing
from rollbook_events.one_ring_2e.venture_terms import JourneyEvent
from rollbook_events.ring.dice import EYE, RUNE, Keep
from rollbook_events.ring.tables import face_of, pip_of
from rollbook_rules import Chapter, Turn, road
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.journey.roles import ask, current_stage, holders, travellers
from rollbook_rules.one_ring_2e.rolls import Attempt, Circumstances, Result, circumstances, follows
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.shadow import test_shadow
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.ventures import Stage
from rollbook_rules.one_ring_2e.wounds import wound
from rollbook_rules.ring.company import able_hero, ids
from rollbook_rules.ring.dice import throw_feat

_KEEPS: dict[str, Keep | None] = {"favoured": "better", "plain": None, "ill_favoured": "worse"}

chapter = Chapter[Game]()
chapter.records(EventTargeted)


def meet(game: Game, stage: Stage, turn: Turn) -> Iterator[Event]:
    """Roll the next event, unless one is in hand, and put it to the best of its role."""
    rules = game.house_rules
    if not (met := stage.event):
        face = turn.dice.roll(6)
        role = rules.event_targets[pip_of(face)]
        yield EventTargeted(face, 6, role, rules.role_skills[role])
        feat, discarded = throw_feat(turn.dice, _KEEPS[rules.event_dice[stage.here.region]])
        pondered = "ponder_maps" in game.undertaken
        event = rules.journey_events[face_of(_one_higher(feat) if pondered else feat)]
        met = EventMet(event=event, role=role, feat=feat, discarded=discarded, pondered=pondered)
        yield met
        yield from road.mark(game, event)
    best = holders(game, stage.plan, met.role)[:1]
    yield from ask(game, best, rules.role_skills[met.role], Facing(met.event), turn)


def _one_higher(feat: int) -> int:
    """The Eye counts 0, and no number reaches the rune."""
    return {EYE: 1, 10: 10, RUNE: RUNE}.get(feat, feat + 1)


def candidates(game: Game) -> list[Hero]:
    """Those who may face the event in hand, or support whoever does."""
    stage = game.stage
    return holders(game, stage.plan, stage.event.role) if stage and stage.event else []


def owed_for_event(game: Game) -> RollOwed | None:
    return next((call for call in game.owed(RollOwed) if isinstance(call.purpose, Facing)), None)


def attempt_of(game: Game, command: FaceEvent) -> Attempt:
    hero = able_hero(game, command.hero)
    if not (call := owed_for_event(game)):
        raise against_rules("no event is waiting")
    if hero.id not in (call.character, *ids(candidates(game))):
        raise against_rules("the event has fallen on a role that is not {hero}'s", hero=hero.name)
    return rolls.attempt(game, hero, call.roll, call.tn, call.purpose, command, call)


@chapter.rule
def face_event(game: Game, command: FaceEvent, turn: Turn) -> Iterator[Event]:
    yield from rolls.make(game, attempt_of(game, command), turn)


@circumstances.register
def on_this_ground(purpose: Facing, game: Game, hero: Hero) -> Circumstances:
    dice = game.house_rules.terrain_dice[current_stage(game).here.terrain]
    return Circumstances(dice=dice, aspect="journey", supporters=ids(candidates(game)))


@follows.register
def event_decided(purpose: Facing, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    """Whoever has been struck senseless cannot face it, so it is put to another."""
    if result.excused:
        return
    event, passed, points = purpose.event, not result.failed, _points(game, purpose.event)
    everyone = travellers(game, current_stage(game).plan)
    facing = (result.hero.id, result.roll and result.roll.support)
    days = {("mishap", False): points, ("short_cut", True): -points}.get((event, passed), 0)
    yield EventFaced(event, passed, days)
    for hero in everyone:
        if hero.id in facing or event in ("despair", "joyful_sight"):
            yield from _consequence(game, hero, event, passed, turn)
    if (event, passed) != ("chance_meeting", True):
        for hero in everyone:
            yield from change(
                game, hero, "fatigue", game.house_rules.event_fatigue[event], "travel"
            )


def _consequence(
    game: Game, hero: Hero, event: JourneyEvent, passed: bool, turn: Turn
) -> Iterator[Event]:
    points = _points(game, event)
    match event, passed:
        case "terrible_misfortune", False:
            yield from wound(game, hero, turn)
        case "despair" | "ill_choices", False if points:
            # Dice thrown by hand are given in the stage's order, which has no place for these.
            at_once = current_stage(game).plan.rolls == "auto" and turn.dice.source == "server"
            yield from test_shadow(game, hero, "dread", points, turn, at_once=at_once)
        case "mishap", False:
            yield from change(game, hero, "fatigue", points, "travel")
        case "joyful_sight", True:
            yield from change(game, hero, "hope", points, "travel")


def _points(game: Game, event: JourneyEvent) -> int:
    rules = game.house_rules
    if event in ("terrible_misfortune", "chance_meeting"):
        return 0
    return rules.solo_despair if event == "despair" and rules.solo else rules.event_points[event]


@chapter.effect
def event_met(game: Game, event: EventMet) -> None:
    current_stage(game).event = event


@chapter.effect
def event_faced(game: Game, event: EventFaced) -> None:
    stage = current_stage(game)
    stage.event = None
    stage.events -= 1
    stage.delay += event.days
