"""From a route on the map to kilometres, days and tests."""

from collections import Counter
from itertools import groupby

from rollbook_events import Rejection
from rollbook_events.one_ring.journey import Leg, StagePlanned, TravelStage
from rollbook_events.one_ring.terms import REGIONS, TERRAINS, TRANSPORTS
from rollbook_events.ring.journey import MAX_LEGS, ROLLINGS, SEASONS
from rollbook_rules import Route, Travel
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.company import company_without, ids

KM_A_HEX = 16
MAX_ROLLS = 300


def plan_stage(game: Game, command: TravelStage) -> StagePlanned:
    rules = game.house_rules
    season, by = SEASONS.read(command.season), TRANSPORTS.read(command.by)
    usual_tn = rules.region_tn[REGIONS.read(command.region)]
    effort = sum(
        leg.hexes * rules.terrain_percent[TERRAINS.read(leg.terrain)] for leg in command.route
    )
    km = _rounded_up(effort * KM_A_HEX, 100)
    days = _rounded_up(km, rules.km_a_day[by])
    tests = _rounded_up(days, rules.days_a_test[season])
    heroes = ids(company_without(game, command.absent))
    if tests * max(1, len(heroes)) > MAX_ROLLS:
        raise Rejection(
            "too_large", "a stage may take {limit} rolls in all; split the route", limit=MAX_ROLLS
        )
    tn = (command.tn or usual_tn) + (game.journey.harder if game.journey else 0)
    rolling = ROLLINGS.read(command.rolls)
    return StagePlanned(km, days, tests, tn, command.to, season, by, rolling, heroes)


def stage_along(game: Game, route: Route) -> TravelStage:
    """A bare hex is easy going in border lands. The region is that of most hexes, or the darker."""
    terrains = [hex.get("terrain", "easy") for hex in route.ground]
    legs = [Leg(len(list(alike)), terrain) for terrain, alike in groupby(terrains)]
    if len(legs) > MAX_LEGS:
        legs = [Leg(hexes, terrain) for terrain, hexes in Counter(terrains).items()]
    regions = Counter(hex.get("region", "border") for hex in route.ground)
    return TravelStage(
        route=tuple(legs),
        season=route.choices["season"],
        by=route.choices["by"],
        region=max(reversed(REGIONS.ids), key=regions.__getitem__),
        path=route.path,
    )


TRAVEL = Travel(
    layers={
        "terrain": {
            "very_easy": "#ecd9a0",
            "easy": "#b9d48b",
            "moderate": "#74a662",
            "hard": "#3f7a63",
            "severe": "#9a7452",
            "daunting": "#5f5a66",
        },
        "region": {
            "free": "#f4e9b8",
            "border": "#a9cf9b",
            "wild": "#d9a05b",
            "shadow": "#94659c",
            "dark": "#47323f",
        },
    },
    choices={"season": ("summer", "autumn", "winter", "spring"), "by": TRANSPORTS.ids},
    stage=stage_along,
)


def _rounded_up(amount: int, unit: int) -> int:
    return -(-amount // unit)
