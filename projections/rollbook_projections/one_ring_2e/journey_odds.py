"""What a stage would bring: its distance, its days, its tests, and the odds of each."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import structs

from rollbook_events.one_ring_2e.journey import TravelStage
from rollbook_events.one_ring_2e.venture_purposes import Facing, Marching
from rollbook_events.one_ring_2e.venture_terms import ROLES, Role
from rollbook_projections import Chance, Preview, Words
from rollbook_projections.ring.odds import Odds, chance_to_pass
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.journey import roles, route
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.one_ring_2e.ventures import Journey, Stage
from rollbook_rules.ring.dice import DEGREES, Pool


def preview_of_stage(game: Game, command: TravelStage, words: Words, sees_hidden: bool) -> Preview:
    """The heroes roll as they are now. A route is measured even while a role is vacant."""
    plan = route.plan_stage(game, command)
    facts = {"hexes": plan.hexes, "days": plan.days}
    vacant = roles.uncovered(game, roles.travellers(game, plan))
    stage, chances = Stage(plan=plan), []
    on_the_road = structs.replace(game, journey=Journey(declared=False, stage=stage))
    if "guide" not in vacant and (guides := roles.holders(game, plan, "guide")):
        skill = game.house_rules.role_skills["guide"]
        pool = rolls.attempt(on_the_road, guides[0], skill, plan.tn, Marching()).pool
        tests, events = expected(game, stage, pool)
        facts |= {"tests": round(tests), "events": round(events)}
        label = words.say("passes_the_march", hero=guides[0].id)
        chances = [Chance.of("marching", label, chance_to_pass(pool))]
    chances += _chances_at_events(on_the_road, stage, vacant, words)
    text = words.say("stage_preview", plan=plan, facts=facts, vacant=vacant, mapped=command.path)
    return Preview(text=text, chances=chances, facts=facts)


def expected(game: Game, stage: Stage, guide: Pool) -> tuple[Fraction, Fraction]:
    """The mean numbers of marching tests and of events. More than two icons count as two."""
    hexes, odds, last = game.house_rules.march_hexes, Odds(guide), stage.plan.hexes
    marches = [(hexes[stage.plan.season], odds.of_outcome("failure"))]
    marches += [(hexes["success"] + n, odds.of_outcome(each)) for n, each in enumerate(DEGREES)]
    stops_at, tests, events = [Fraction(1)] + [Fraction()] * last, Fraction(), Fraction()
    for step, chance in enumerate(stops_at):
        if step and stage.ground[step - 1].peril:
            events += chance * route.enters_peril(stage, step)
            if step < last:
                stops_at[route.beyond_peril(stage, step)] += chance
        elif step < last:
            tests += chance
            for distance, likelihood in marches:
                stop = route.next_stop(stage, step, distance)
                stops_at[stop] += chance * likelihood
                events += chance * likelihood * (stop < last and not stage.ground[stop - 1].peril)
    return tests, events


def _chances_at_events(
    game: Game, stage: Stage, vacant: list[Role], words: Words
) -> Iterator[Chance]:
    """For the best of each role, on the terrain that most of the route has."""
    terrains = [hex.terrain for hex in stage.ground]
    stage.step = terrains.index(terrain := max(terrains, key=terrains.count)) + 1
    for role in ROLES.ids:
        if role not in ("guide", *vacant):
            skill = game.house_rules.role_skills[role]
            for hero in roles.holders(game, stage.plan, role)[:1]:
                pool = rolls.attempt(game, hero, skill, stage.plan.tn, Facing("mishap")).pool
                label = words.say("passes_an_event", hero=hero.id, skill=skill, terrain=terrain)
                yield Chance.of(role, label, chance_to_pass(pool))
