"""How a combat opens, and who is surprised."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring_2e.combat import BeginCombat
from rollbook_events.one_ring_2e.combat_events import AmbushTested, CombatBegan, SurpriseSettled
from rollbook_events.one_ring_2e.combat_purposes import Ambush
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.ring.combat import OPENINGS
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Combat
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.rest import check_not_during
from rollbook_rules.one_ring_2e.rolls import CALLS, Result, follows
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.combat.board import current_combat, standing_heroes
from rollbook_rules.ring.combat.onset import begin, caught_out, use_up_warnings

_USUAL_SKILL = {"ambushed": "awareness", "ambushing": "stealth"}

chapter = Chapter[Game]()


@chapter.rule
def begin_combat(game: Game, command: BeginCombat, turn: Turn) -> Iterator[Event]:
    opening = OPENINGS.read(command.opening)
    skill = SKILLS.read(command.skill) if command.skill else None
    check_not_during(game, "combat")
    if game.respite:
        raise against_rules("not in the fellowship phase")
    yield from begin(game, command, opening, game.company)
    if opening not in _USUAL_SKILL:
        yield SurpriseSettled()
        return
    skill = skill or _USUAL_SKILL[opening]
    calls = [
        RollOwed(character=hero.id, roll=skill, tn=command.tn, purpose=Ambush())
        for hero in standing_heroes(game, current_combat(game))
    ]
    yield from CALLS.call(game, calls, turn)


@follows.register
def ambush_rolled(purpose: Ambush, game: Game, result: Result, turn: Turn) -> Iterator[Event]:
    """Each icon undoes a companion's failure."""
    yield AmbushTested(result.hero.id, not result.failed, result.icons)


def settle_surprise(game: Game, combat: Combat) -> Iterator[Event]:
    """Every roll is in. An ambush that the company lays needs them all to have passed."""
    yield from use_up_warnings(game, combat)
    failed = tuple(caught_out(game, combat))
    if combat.opening == "ambushing":
        yield SurpriseSettled(enemy_surprised=not failed)
    else:
        yield SurpriseSettled(surprised=failed)


@chapter.effect
def combat_began(game: Game, event: CombatBegan) -> None:
    game.combat = Combat(opening=event.opening, volleys=event.volleys)


@chapter.effect
def surprise_settled(game: Game, event: SurpriseSettled) -> None:
    combat = current_combat(game)
    combat.step, combat.enemy_surprised = "volleys", event.enemy_surprised
    for hero, fighter in combat.fighters.items():
        fighter.surprised, fighter.helps = hero in event.surprised, 0
