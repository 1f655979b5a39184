"""From a route, typed or traced on the map, to hexes and days."""

from collections.abc import Mapping
from itertools import groupby
from math import ceil

from msgspec import structs

from rollbook_events import against_rules
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.journey import Leg, StagePlanned, Stretch, TravelStage
from rollbook_events.one_ring_2e.venture_terms import REGIONS, TERRAINS, TRANSPORTS
from rollbook_events.ring.journey import ROLLINGS, SEASONS
from rollbook_rules import Route, Travel
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.one_ring_2e.ventures import Stage
from rollbook_rules.ring.company import company_without, ids


def plan_stage(game: Game, command: TravelStage) -> StagePlanned:
    rules, region = game.house_rules, REGIONS.read(command.region)
    route = tuple(
        Stretch(
            leg.hexes, TERRAINS.read(leg.terrain), REGIONS.read(leg.region or region), leg.peril
        )
        for leg in command.route
    )
    if (hexes := sum(leg.hexes for leg in route)) > rules.longest_stage:
        raise against_rules(
            "a stage is at most {limit} hexes; split the route", limit=rules.longest_stage
        ).at("route")
    if command.path and (traced := len(command.path.hexes) - 1) != hexes:
        raise against_rules(
            "the route on the map is {count} hexes, so the legs must add up to that", count=traced
        ).at("route")
    plan = StagePlanned(
        route=route,
        hexes=hexes,
        days=0,
        season=SEASONS.read(command.season),
        by=TRANSPORTS.read(command.by),
        rolls=ROLLINGS.read(command.rolls),
        heroes=ids(company_without(game, command.absent)),
        forced=command.forced,
        to=command.to,
        tn=command.tn,
    )
    return structs.replace(plan, days=days_to(rules, Stage(plan=plan), hexes))


def days_to(rules: SecondEditionRules, stage: Stage, step: int) -> int:
    """The days that it takes to go `step` hexes, with the events so far."""
    marching = ceil(step / rules.forced_march["hexes"]) if stage.plan.forced else step
    toiling = sum(rules.terrain_days[hex.terrain] for hex in stage.ground[:step])
    return _mounted(stage, max(min(step, 1), marching + toiling + stage.delay))


def forced_fatigue(rules: SecondEditionRules, stage: Stage, step: int) -> int:
    """All that a forced march of `step` hexes costs each hero."""
    days = _mounted(stage, ceil(step / rules.forced_march["hexes"]))
    return days * rules.forced_march["fatigue"] if stage.plan.forced else 0


def _mounted(stage: Stage, days: int) -> int:
    return ceil(days / 2) if stage.plan.by == "horse" else days


def enters_peril(stage: Stage, step: int) -> int:
    """The Peril rating of the area whose first hex that is, or 0."""
    perils = [0, *(hex.peril for hex in stage.ground)]
    return perils[step] if perils[step] != perils[step - 1] else 0


def next_stop(stage: Stage, step: int, hexes: int) -> int:
    """Where a march from `step` ends: a perilous area and the destination cut it short."""
    furthest = min(step + hexes, stage.plan.hexes)
    return next((at for at in range(step + 1, furthest) if enters_peril(stage, at)), furthest)


def beyond_peril(stage: Stage, step: int) -> int:
    """The first hex past the perilous area that holds `step`, or else the destination."""
    ground, last = stage.ground, stage.plan.hexes
    peril = ground[step - 1].peril
    return next((at for at in range(step, last) if ground[at - 1].peril != peril), last)


def stage_along(game: Game, route: Route) -> TravelStage:
    """A bare hex is open ground in border lands."""

    def leg(paints: Mapping[str, str], hexes: int) -> Leg:
        terrain, peril = paints.get("terrain", "open"), int(paints.get("peril", 0))
        return Leg(hexes, terrain, paints.get("region"), peril)

    return TravelStage(
        route=tuple(leg(paints, len(list(alike))) for paints, alike in groupby(route.ground)),
        season=route.choices["season"],
        by=route.choices["by"],
        rolls=route.choices["rolls"],
        forced=route.choices["pace"] == "forced",
        path=route.path,
    )


TRAVEL = Travel(
    layers={
        "terrain": {"open": "#b9d48b", "hard": "#3f7a63", "road": "#ecd9a0"},
        "region": {"border": "#a9cf9b", "wild": "#d9a05b", "dark": "#47323f"},
        "peril": {"1": "#eaa48c", "2": "#d9694f", "3": "#b0352b", "4": "#6e1420"},
    },
    choices={
        "season": ("summer", "autumn", "winter", "spring"),
        "by": TRANSPORTS.ids,
        "pace": ("steady", "forced"),
        "rolls": ROLLINGS.ids,
    },
    stage=stage_along,
)
