"""How a combat opens: ambushes, and the initiative."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import BeginCombat
from rollbook_events.one_ring.combat_events import (
    AmbushTested,
    CombatBegan,
    InitiativeSettled,
)
from rollbook_events.one_ring.purposes import Ambush, Initiative
from rollbook_events.one_ring.rolls import RollCalled
from rollbook_events.one_ring.terms import SKILLS
from rollbook_events.ring.combat import OPENINGS
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.combat import foe_rolls
from rollbook_rules.one_ring.ratings import rank_in
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.state import Game
from rollbook_rules.one_ring.ventures import Combat
from rollbook_rules.ring import dice
from rollbook_rules.ring.combat.board import (
    current_combat,
    standing_heroes,
)
from rollbook_rules.ring.combat.onset import begin, caught_out, use_up_warnings
from rollbook_rules.ring.company import ids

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
    yield from begin(game, command, opening, at_hand)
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
    yield from foe_rolls.record(game, test, roll)
    yield RollCalled((hero.id,), "battle", roll.total, Initiative())


@follows.register
def contested(purpose: Initiative, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    yield InitiativeSettled("enemy" if result.failed else "company")


@follows.register
def ambush_rolled(purpose: Ambush, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    helps = 0 if result.outcome == "failure" else dice.DEGREES.index(result.outcome)
    yield AmbushTested(result.hero.id, not result.failed, helps)


def settle_approach(game: Game, combat: Combat) -> Iterator[Event]:
    """Every roll is in."""
    ambushing = combat.opening == "ambushing"
    yield from use_up_warnings(game, combat)
    failed = tuple(caught_out(game, combat))
    if ambushing:
        yield InitiativeSettled("enemy" if failed else "company", enemy_surprised=not failed)
    else:
        overrun = 2 * len(failed) >= len(standing_heroes(game, combat))
        yield InitiativeSettled("enemy" if overrun else "company", surprised=failed)


@chapter.effect
def combat_began(game: Game, event: CombatBegan) -> None:
    game.combat = Combat(opening=event.opening, volleys=event.volleys)


@chapter.effect
def initiative_settled(game: Game, event: InitiativeSettled) -> None:
    combat = current_combat(game)
    combat.step, combat.initiative = "volleys", event.side
    combat.enemy_surprised = event.enemy_surprised
    for hero, fighter in combat.fighters.items():
        fighter.surprised, fighter.helps = hero in event.surprised, 0
