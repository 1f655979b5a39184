"""Who does what on a journey, and so who makes each of its rolls."""

from collections.abc import Iterable, Iterator

from rollbook_events import Event, Rejection, against_rules
from rollbook_events.one_ring_2e.journey import RoleTaken, StagePlanned, TakeRole
from rollbook_events.one_ring_2e.venture_purposes import JourneyPurpose
from rollbook_events.one_ring_2e.venture_terms import ROLES, Role
from rollbook_events.rejection import Term
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import rolls
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.ratings import rank_in
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.ventures import Stage
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()


def current_stage(game: Game) -> Stage:
    if game.stage is None:
        raise against_rules("the company is not travelling a stage")
    return game.stage


def travellers(game: Game, plan: StagePlanned) -> list[Hero]:
    return [hero for hero in game.company if hero.id in plan.heroes]


def uncovered(game: Game, heroes: Iterable[Hero]) -> list[Role]:
    """Solo play has no roles."""
    held = {role for hero in heroes for role in hero.roles}
    return [] if game.house_rules.solo else [role for role in ROLES.ids if role not in held]


def check_covered(game: Game, plan: StagePlanned) -> None:
    if vacant := uncovered(game, travellers(game, plan)):
        raise against_rules(
            "every role must be covered, and a hero may take several; still vacant: {roles}",
            roles=tuple(map(Term, vacant)),
        )


def holders(game: Game, plan: StagePlanned, role: Role) -> list[Hero]:
    """Who may roll for a role, the highest rank first. If none of its own can, anyone may."""
    able = [hero for hero in travellers(game, plan) if hero.able]
    own = [hero for hero in able if role in hero.roles and not game.house_rules.solo]
    skill = game.house_rules.role_skills[role]
    return sorted(own or able, key=lambda hero: -rank_in(hero.sheet, skill))


def ask(
    game: Game, heroes: list[Hero], skill: str, purpose: JourneyPurpose, turn: Turn
) -> Iterator[Event]:
    """Roll for these heroes at once, or leave it to their players, as the stage was planned."""
    plan = current_stage(game).plan
    if plan.rolls == "players":
        owed = [RollOwed(character=h.id, roll=skill, tn=plan.tn, purpose=purpose) for h in heroes]
        yield from rolls.CALLS.call(game, owed, turn)
        return
    for hero in heroes:
        yield from rolls.make(game, rolls.attempt(game, hero, skill, plan.tn, purpose), turn)


@chapter.rule
def take_role(game: Game, command: TakeRole, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    role = None if command.role is None else ROLES.read(command.role)
    if game.house_rules.solo:
        raise against_rules("solo play has no journey roles")
    if game.stage and not turn.by_game_master:
        raise Rejection("forbidden", "only a game master changes roles during a stage")
    guides = [each for each in game.company if "guide" in each.roles and each is not hero]
    if role == "guide" and guides and not command.give_up:
        raise against_rules(
            "only one hero is the guide, and that is {hero}", hero=guides[0].name
        ).at("role")
    held = {*hero.roles} - {role} if command.give_up else {*hero.roles, role}
    yield RoleTaken(hero.id, tuple(each for each in ROLES.ids if role and each in held))


@chapter.effect
def role_taken(game: Game, event: RoleTaken) -> None:
    game.characters[event.hero].roles = event.roles
    if "guide" in event.roles:  # One who has left the company may come back.
        for hero in game.characters.values():
            if hero.id != event.hero:
                hero.roles = tuple(role for role in hero.roles if role != "guide")
