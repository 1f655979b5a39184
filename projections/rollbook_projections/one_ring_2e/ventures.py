"""Councils, endeavours, journeys and the Eye, as the company view shows them.

Every `text` is worded.
"""

from msgspec import Struct, structs

from rollbook_events.one_ring_2e.journey import Stretch
from rollbook_events.one_ring_2e.venture_terms import ROLES
from rollbook_projections import Row, Score, Words
from rollbook_projections.one_ring_2e.councils import FOR_ATTEMPTS
from rollbook_rules import DAY
from rollbook_rules.one_ring_2e import eye
from rollbook_rules.one_ring_2e.councils import FOR_INTRODUCTIONS
from rollbook_rules.one_ring_2e.journey.route import days_to
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.one_ring_2e.ventures import Council, Effort, Endeavour, Stage


class CouncilView(Council, kw_only=True):
    """`attempts` of its `limit` are spent. There is no limit until the introduction.

    `skills` are the usual ones for the next roll. `text` is the count, and `terms` the rest.
    """

    skills: tuple[str, ...]
    text: str
    terms: str


class EndeavourView(Endeavour, kw_only=True):
    """`attempts` of its `limit` are spent, if it has one. With no `skills`, any counts."""

    text: str
    terms: str


class StageView(Struct, frozen=True, kw_only=True):
    """The company is `step` of its `hexes` along, and `days_done` of its `days`.

    It has `events` to face where it stands, and `event` is the one in hand.
    """

    to: str | None
    route: tuple[Stretch, ...]
    hexes: int
    step: int
    days: int
    days_done: int
    season: str
    by: str
    forced: bool
    heroes: tuple[str, ...]
    events: int
    event: str | None
    text: str


class JourneyView(Struct, frozen=True, kw_only=True):
    """`stages`, `hexes` and `days` are those of the stages that have ended."""

    destination: str | None
    stages: int
    hexes: int
    days: int
    stage: StageView | None
    text: str


class EyeView(Struct, frozen=True, kw_only=True):
    """Only game masters are shown it. `hunt` lists what moves the `threshold`."""

    awareness: int
    threshold: int
    region: str
    hunt: tuple[str, ...]
    found: bool
    text: str


def council_view(game: Game, words: Words) -> CouncilView | None:
    if not (council := game.council):
        return None
    return CouncilView(
        **structs.asdict(council),
        skills=FOR_ATTEMPTS if council.limit else FOR_INTRODUCTIONS,
        text=words.say("standing", effort=council),
        terms=words.say("council", council=council),
    )


def endeavour_view(game: Game, words: Words) -> EndeavourView | None:
    if not (endeavour := game.endeavour):
        return None
    return EndeavourView(
        **structs.asdict(endeavour),
        text=words.say("standing", effort=endeavour),
        terms=words.say("endeavour", endeavour=endeavour),
    )


def journey_view(game: Game, words: Words) -> JourneyView | None:
    if not (journey := game.journey):
        return None
    return JourneyView(
        destination=journey.destination,
        stages=journey.stages,
        hexes=journey.hexes,
        days=journey.days,
        stage=_stage_view(game, journey.stage, words) if journey.stage else None,
        text=words.say("journey", journey=journey),
    )


def _stage_view(game: Game, stage: Stage, words: Words) -> StageView:
    plan, event = stage.plan, stage.event.event if stage.event else None
    waypoint = None if game.journey and game.journey.destination == plan.to else plan.to
    return StageView(
        to=plan.to,
        route=plan.route,
        hexes=plan.hexes,
        step=stage.step,
        days=days_to(game.house_rules, stage, plan.hexes),
        days_done=stage.slept // DAY,
        season=plan.season,
        by=plan.by,
        forced=plan.forced,
        heroes=plan.heroes,
        events=stage.events,
        event=event,
        text=words.say("stage", plan=plan, to=waypoint, step=stage.step, event=event),
    )


def roles_of(game: Game) -> dict[str, list[str]] | None:
    """The heroes of each role. Solo play has none."""
    if game.house_rules.solo:
        return None
    return {role: [hero.id for hero in game.company if role in hero.roles] for role in ROLES.ids}


def eye_view(game: Game, words: Words, sees_hidden: bool) -> EyeView | None:
    if not (game.house_rules.eye and sees_hidden):
        return None
    awareness, threshold = eye.awareness(game), eye.threshold(game)
    return EyeView(
        awareness=awareness,
        threshold=threshold,
        region=game.eye.region,
        hunt=game.eye.hunt,
        found=eye.is_found(game),
        text=words.say("eye_watch", eye=game.eye, awareness=awareness, threshold=threshold),
    )


def venture_scores(game: Game, words: Words) -> list[Score]:
    """The innermost council or endeavour keeps its Resistance and its time limit in sight."""
    effort: Effort | None = game.council or game.endeavour
    if effort is None:
        return []
    scores = [Score("successes", words.label("successes"), effort.successes, effort.resistance)]
    if effort.limit:
        left = effort.limit - effort.attempts
        scores.append(Score("attempts_left", words.label("attempts_left"), left, effort.limit))
    return scores


def venture_rows(game: Game, words: Words, sees_hidden: bool) -> dict[str, list[Row]]:
    council, endeavour = council_view(game, words), endeavour_view(game, words)
    watch = eye_view(game, words, sees_hidden)
    return {
        "council": [Row(council.hosts, council.terms)] if council else [],
        "endeavour": [Row(endeavour.goal, endeavour.terms)] if endeavour else [],
        "journey": _journey_rows(game, words),
        "eye": [Row(words.label("eye_awareness"), watch.text, watch.found)] if watch else [],
    }


def _journey_rows(game: Game, words: Words) -> list[Row]:
    if not (journey := journey_view(game, words)):
        return []
    held = (roles_of(game) or {}).items()
    return [
        Row(journey.destination or words.label("journey"), journey.text),
        *([Row(words.label("stage"), journey.stage.text, marked=True)] if journey.stage else []),
        *(Row(words.label(role), words.say("names", heroes=ids)) for role, ids in held if ids),
    ]
