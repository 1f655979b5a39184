"""How a combat opens: ambushes, the initiative, and who joins."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.one_ring.combat import BeginCombat, Reinforce, Warn
from rollbook_events.one_ring.combat_events import (
    AmbushTested,
    CombatBegan,
    CompanionHelped,
    HeroesJoined,
    InitiativeSettled,
)
from rollbook_events.one_ring.purposes import Ambush, Initiative
from rollbook_events.one_ring.rolls import RollCalled
from rollbook_events.one_ring.terms import OPENINGS, SKILLS
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import dice
from rollbook_rules.one_ring.combat import foe_rolls
from rollbook_rules.one_ring.combat.adversaries import muster
from rollbook_rules.one_ring.combat.field import (
    current_combat,
    fighting_hero,
    present_heroes,
    standing_heroes,
)
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.ratings import rank_in
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Fighter
from rollbook_rules.ring.company import companion_of, ids, named_heroes

MAX_HEROES = 30

chapter = Chapter[Game]()


@chapter.rule
def begin_combat(game: Game, command: BeginCombat, turn: Turn) -> Iterator[Event]:
    opening = OPENINGS.read(command.opening)
    usual_skill = "stealth" if opening == "ambushing" else "awareness"
    skill = usual_skill if command.skill is None else SKILLS.read(command.skill)
    if game.combat:
        raise against_rules("not in the middle of a combat")
    if game.respite:
        raise against_rules("not in the fellowship phase")
    at_hand = [hero for hero in game.company if not game.stage or hero.id in game.stage.plan.heroes]
    heroes = named_heroes(game, command.heroes) or at_hand
    if not any(map(is_able, heroes)):
        raise against_rules("there is no hero to take part")
    arrivals = muster(game, command.foes)
    yield CombatBegan(opening, command.volleys)
    yield from _join(game, heroes)
    yield from arrivals
    combat = current_combat(game)
    if opening in ("ambushed", "ambushing"):
        tn = command.tn or game.house_rules.target_number
        yield RollCalled(ids(standing_heroes(game, combat)), skill, tn, Ambush())
    elif opening == "contested":
        yield from _contest(game, combat, turn)
    else:
        yield InitiativeSettled("company" if opening == "defending" else "enemy")


def _contest(game: Game, combat: Combat, turn: Turn) -> Iterator[Event]:
    """The best on each side roll Battle: the foe first, which sets the number for the hero."""
    foe = max(combat.standing_foes, key=lambda foe: foe_rolls.rank_in(foe.sheet, "battle"))
    hero = max(standing_heroes(game, combat), key=lambda hero: rank_in(hero.sheet, "battle"))
    test = foe_rolls.attempt(foe, "initiative", "battle", tn=0)
    roll = foe_rolls.throw(test, turn)
    yield from foe_rolls.record(test, roll)
    yield RollCalled((hero.id,), "battle", roll.total, Initiative())


@follows.register
def contested(purpose: Initiative, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    yield InitiativeSettled("enemy" if result.failed else "company")


@follows.register
def ambush_rolled(purpose: Ambush, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    helps = 0 if result.outcome == "failure" else dice.DEGREES.index(result.outcome)
    yield AmbushTested(result.hero.id, not result.failed, helps)


def caught_out(game: Game, combat: Combat) -> list[str]:
    """Those who failed in the ambush, and whom nobody has made up for."""
    return [hero.id for hero in standing_heroes(game, combat) if combat.fighters[hero.id].surprised]


def warnings_left(game: Game, combat: Combat) -> list[str]:
    """A hero's id for each companion that they can still make up for."""
    heroes = ids(standing_heroes(game, combat))
    return [hero for hero in heroes for _ in range(combat.fighters[hero].helps)]


def must_choose_warnings(game: Game, combat: Combat) -> bool:
    """Whom to warn is a choice only when there are too few warnings to go round."""
    short = 0 < len(warnings_left(game, combat)) < len(caught_out(game, combat))
    return short and combat.opening == "ambushed" and combat.step == "approach"


@chapter.rule
def warn(game: Game, command: Warn, turn: Turn) -> Iterator[Event]:
    hero, combat = fighting_hero(game, command.hero), current_combat(game)
    companion = companion_of(game, hero, command.companion)
    if combat.opening != "ambushed" or hero.id not in warnings_left(game, combat):
        raise against_rules("{hero} has no warning to give", hero=hero.name)
    if companion.id not in caught_out(game, combat):
        raise against_rules("{hero} is not surprised", hero=companion.name)
    yield CompanionHelped(hero.id, companion.id, ambushing=False)


def settle_approach(game: Game, combat: Combat) -> Iterator[Event]:
    """Every roll is in. The warnings left go to those who need them, in the order they joined."""
    ambushing = combat.opening == "ambushing"
    for hero, companion in zip(warnings_left(game, combat), caught_out(game, combat), strict=False):
        yield CompanionHelped(hero, companion, ambushing)
    failed = tuple(caught_out(game, combat))
    if ambushing:
        yield InitiativeSettled("enemy" if failed else "company", enemy_surprised=not failed)
    else:
        overrun = 2 * len(failed) >= len(standing_heroes(game, combat))
        yield InitiativeSettled("enemy" if overrun else "company", surprised=failed)


@chapter.rule
def reinforce(game: Game, command: Reinforce, turn: Turn) -> Iterator[Event]:
    present = ids(present_heroes(game, current_combat(game)))
    if not (command.foes or command.heroes):
        raise invalid("name the 'foes' or the 'heroes' who join")
    heroes = [hero for hero in named_heroes(game, command.heroes) if hero.id not in present]
    yield from muster(game, command.foes)
    if heroes:
        yield from _join(game, heroes)


def _join(game: Game, heroes: list[Hero]) -> Iterator[Event]:
    if len({*current_combat(game).fighters, *ids(heroes)}) > MAX_HEROES:
        raise Rejection("too_large", "a combat may have {limit} heroes", limit=MAX_HEROES)
    yield HeroesJoined(ids(heroes))


@chapter.effect
def combat_began(game: Game, event: CombatBegan) -> None:
    game.combat = Combat(opening=event.opening, volleys=event.volleys)


@chapter.effect
def heroes_joined(game: Game, event: HeroesJoined) -> None:
    for hero in event.heroes:
        current_combat(game).fighters.setdefault(hero, Fighter()).escaped = False


@chapter.effect
def ambush_tested(game: Game, event: AmbushTested) -> None:
    fighter = current_combat(game).fighters[event.hero]
    fighter.surprised, fighter.helps = not event.passed, event.helps


@chapter.effect
def companion_helped(game: Game, event: CompanionHelped) -> None:
    fighters = current_combat(game).fighters
    fighters[event.hero].helps -= 1
    fighters[event.companion].surprised = False


@chapter.effect
def initiative_settled(game: Game, event: InitiativeSettled) -> None:
    combat = current_combat(game)
    combat.step, combat.initiative = "volleys", event.side
    combat.enemy_surprised = event.enemy_surprised
    for hero, fighter in combat.fighters.items():
        fighter.surprised, fighter.helps = hero in event.surprised, 0
