"""The journey and the encounter, as the company view shows them. Every `text` is worded."""

from collections.abc import Iterable

from msgspec import Struct

from rollbook_events.one_ring.terms import ROLES
from rollbook_projections import Choice, Words
from rollbook_projections.ring.labels import label
from rollbook_rules.one_ring.debts import Hazard
from rollbook_rules.one_ring.journey import current_stage, tests_done, travellers
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Encounter, Journey, Stage


class StageView(Struct, frozen=True, kw_only=True):
    """The stage under way. `tests_done` of its `tests` are settled, and `hazards` are waiting."""

    to: str | None
    km: int
    days: int
    tests: int
    tests_done: int
    tn: int
    season: str
    by: str
    heroes: tuple[str, ...]
    hazards: int
    text: str


class JourneyView(Struct, frozen=True, kw_only=True):
    """`stages`, `km` and `days` are those already travelled. `roles` is by hero."""

    destination: str | None
    stages: int
    km: int
    days: int
    roles: dict[str, str]
    stage: StageView | None
    text: str


class Guest(Struct, frozen=True, kw_only=True):
    """A hero before the hosts. `reception` is how their introduction went, if there was one."""

    hero: str
    name: str
    reception: str | None
    distrusted: bool
    text: str


class EncounterView(Struct, frozen=True, kw_only=True):
    """`step` is `opening`, `introduction` or `interaction`."""

    hosts: str
    step: str
    tolerance: int
    failures: int
    successes: int
    customs_known: bool
    heroes: list[Guest]
    text: str


def journey_view(game: Game, journey: Journey, words: Words) -> JourneyView:
    return JourneyView(
        destination=journey.destination,
        stages=journey.stages,
        km=journey.km,
        days=journey.days,
        roles={hero.id: hero.role for hero in game.company if hero.role},
        stage=_stage_view(game, journey.stage, words) if journey.stage else None,
        text=words.say("journey", journey=journey),
    )


def _stage_view(game: Game, stage: Stage, words: Words) -> StageView:
    plan = stage.plan
    done = tests_done(game, stage)
    return StageView(
        to=plan.to,
        km=plan.km,
        days=plan.days,
        tests=plan.tests,
        tests_done=done,
        tn=stage.tn,
        season=plan.season,
        by=plan.by,
        heroes=plan.heroes,
        hazards=len(game.owed(Hazard)),
        text=words.say("stage", plan=plan, done=done, tn=stage.tn),
    )


def hazard_roles(game: Game, words: Words, targets: Iterable[str]) -> list[Choice]:
    """Those whom a hazard may fall on, each role with the heroes who would face it."""
    on_the_road = travellers(game, current_stage(game))

    def named(target: str) -> str:
        if target not in ROLES.ids:
            return label(words, target)
        holders = [hero.id for hero in on_the_road if hero.role == target]
        return words.say("held_role", role=label(words, target), heroes=holders)

    return [Choice(target, named(target)) for target in targets]


def encounter_view(encounter: Encounter, words: Words) -> EncounterView:
    guests = [
        Guest(
            hero=hero,
            name=words.name(hero),
            reception=encounter.receptions.get(hero),
            distrusted=hero in encounter.distrusted,
            text=words.term(encounter.receptions.get(hero, "not_introduced")),
        )
        for hero in encounter.heroes
    ]
    return EncounterView(
        hosts=encounter.hosts,
        step=encounter.step,
        tolerance=encounter.tolerance,
        failures=encounter.failures,
        successes=encounter.successes,
        customs_known=encounter.customs_known,
        heroes=guests,
        text=words.say("encounter", encounter=encounter),
    )
