"""Hazards: whom they fall on, and what they bring."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.one_ring.combat_events import CombatBegan
from rollbook_events.one_ring.journey import (
    DismissHazard,
    FightLoomed,
    HazardDieRolled,
    HazardDismissed,
    HazardFaced,
    HazardLeftToChoice,
    HazardTriggered,
    ResolveHazard,
    RoadHardened,
)
from rollbook_events.one_ring.purposes import FatigueTest, HazardTest
from rollbook_events.one_ring.rolls import RollCalled
from rollbook_events.one_ring.terms import CONSEQUENCES, ROLES, TARGETS, Consequence, Target
from rollbook_events.ring.tables import face_of
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import rolls
from rollbook_rules.one_ring.debts import Hazard, RollOwed
from rollbook_rules.one_ring.journey import current_stage, travellers, travelling_gear
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.wounds import afflict, change_endurance, wound
from rollbook_rules.ring.company import ids

# A house table could say "again" on every face.
MOST_REROLLS = 20

chapter = Chapter[Game]()
chapter.records(HazardDieRolled)


def oldest_hazard(game: Game) -> Hazard:
    """Hazards are faced in order. One that has become a fight waits behind the others."""
    if not (hazards := game.owed(Hazard)):
        raise against_rules("no hazard is waiting")
    return min(hazards, key=lambda hazard: hazard.shown_by is None)


@chapter.rule
def dismiss_hazard(game: Game, command: DismissHazard, turn: Turn) -> Iterator[Event]:
    yield HazardDismissed(oldest_hazard(game).test)


@chapter.rule
def resolve_hazard(game: Game, command: ResolveHazard, turn: Turn) -> Iterator[Event]:
    role = None if command.role is None else TARGETS.read(command.role)
    chosen = None if command.consequence is None else CONSEQUENCES.read(command.consequence)
    if not turn.by_game_master:
        invited = any(hazard.chooser == "players" for hazard in game.owed(Hazard))
        if not invited or role not in ROLES.ids or chosen or command.tn:
            raise Rejection(
                "forbidden", "a player only names a role, when the die leaves it to them"
            )
    hazard = oldest_hazard(game)
    if hazard.shown_by is None:
        raise against_rules("this hazard is a fight: begin the combat, or dismiss it")
    chosen = chosen or hazard.consequence
    role = role or usual_role(game, hazard) or "roll"
    if role == "roll":
        face = turn.dice.roll(12)
        yield HazardDieRolled("role", 12, face)
        row = game.house_rules.hazard_roles[face_of(face)]
        if row == "players" or row == "game_master":
            yield HazardLeftToChoice(row, chosen)
            return
        role = row
    yield from _face(game, hazard.test, role, chosen, command.tn, turn)


def usual_role(game: Game, hazard: Hazard) -> Target | None:
    """The role of the hero who showed the Eye. If a choice is due and none is made, the guide."""
    role = game.characters[hazard.shown_by].role if hazard.shown_by else None
    return role or ("guide" if hazard.chooser else None)


def _face(
    game: Game, test: int, role: Target, chosen: Consequence | None, tn: int | None, turn: Turn
) -> Iterator[Event]:
    stage, rules = current_stage(game), game.house_rules
    for _ in range(MOST_REROLLS):
        if chosen is None:
            face = turn.dice.roll(12)
            yield HazardDieRolled("consequence", 12, face)
            row = rules.hazard_consequences[face_of(face)]
            chosen = None if row == "again" else row
    purpose, everyone = HazardTest(test, chosen or "travel_fatigue"), travellers(game, stage)
    holders = [hero for hero in everyone if role in (hero.role, "everyone")]
    yield HazardFaced(test, role, purpose.consequence, ids(holders))
    for hero in holders:
        skill = rules.role_skills[hero.role] if hero.role else "travel"
        if stage.plan.rolls == "players":
            yield RollCalled((hero.id,), skill, tn or stage.tn, purpose)
        else:
            yield from rolls.make(
                game, rolls.attempt(game, hero, skill, tn or stage.tn, purpose), turn
            )
    if not holders:
        for hero in everyone:
            yield from _suffer(game, hero, purpose, turn)


@follows.register
def hazard_tested(purpose: HazardTest, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    if result.failed:
        yield from _suffer(game, result.hero, purpose, turn)


def _suffer(game: Game, hero: Hero, hazard: HazardTest, turn: Turn) -> Iterator[Event]:
    stage, tolls = current_stage(game), game.house_rules.hazard_tolls
    match hazard.consequence:
        case "weary" | "miserable":
            yield from afflict(hero, hazard.consequence)
        case "travel_fatigue":
            yield from change(hero, "travel_fatigue", travelling_gear(game, hero, stage), "hazard")
        case "wound":
            yield from wound(hero)
        case "shadow":
            yield from change(hero, "shadow", tolls["shadow"], "hazard")
        case "hope":
            yield from change(hero, "hope", -tolls["hope"], "hazard")
        case "endurance":
            face = turn.dice.roll(tolls["endurance_die"])
            yield HazardDieRolled("endurance", tolls["endurance_die"], face)
            yield from change_endurance(hero, -face, "hazard", turn)
        case "harder" if hazard.test not in stage.befallen:
            yield RoadHardened(hazard.test, tolls["harder"])
        case "combat" if hazard.test not in stage.befallen:
            yield FightLoomed(hazard.test)


@chapter.effect
def hazard_triggered(game: Game, event: HazardTriggered) -> None:
    current_stage(game).hazards.append(event.test)
    game.pending.append(Hazard(test=event.test, shown_by=event.hero))


@chapter.effect
def hazard_left_to_choice(game: Game, event: HazardLeftToChoice) -> None:
    hazard = oldest_hazard(game)
    hazard.chooser, hazard.consequence = event.chooser, event.consequence


@chapter.effect
def hazard_closed(game: Game, event: HazardFaced | HazardDismissed) -> None:
    game.forget([oldest_hazard(game)])


@chapter.effect
def road_hardened(game: Game, event: RoadHardened) -> None:
    stage = current_stage(game)
    assert game.journey, "a stage is part of a journey"
    stage.befallen.append(event.test)
    stage.tn += event.points
    game.journey.harder += event.points
    for debt in game.owed(RollOwed):
        if isinstance(debt.purpose, FatigueTest) and debt.purpose.test > event.test:
            debt.tn += event.points


@chapter.effect
def fight_loomed(game: Game, event: FightLoomed) -> None:
    current_stage(game).befallen.append(event.test)
    game.pending.append(Hazard(test=event.test, shown_by=None))


@chapter.effect
def fight_came(game: Game, event: CombatBegan) -> None:
    game.forget([hazard for hazard in game.owed(Hazard) if hazard.shown_by is None][:1])
