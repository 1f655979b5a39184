"""Whose move it is in a venture, and what a hero may declare before their turn."""

from collections.abc import Iterator

from rollbook_events import Command, against_rules
from rollbook_events.one_ring.combat import Attack, CombatTask
from rollbook_events.one_ring.purposes import Escape, Intimidation, Rally, Strike
from rollbook_events.one_ring.terms import TASKS
from rollbook_rules import Debt
from rollbook_rules.one_ring.combat import attacks, field, tasks, weapons
from rollbook_rules.one_ring.debts import HopeOffer, KnockbackOffer
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.turn_order import Rounds, at_next_turn, next_turn
from rollbook_rules.table.turn_order import Move, TurnOrder

VENTURE = Move("venture")
ROUNDS = Rounds(field.up_next)


def moves(game: Game) -> Iterator[Move]:
    for hero in game.characters.values():
        if hero.afflictions and "dying" in hero.afflictions:
            yield Move("dying", hero.id)
        if hero.taken_over:
            yield Move("madness", hero.id)
    if venture := game.venture:
        yield Move("venture", occasion=f"{venture.kind} {getattr(venture, 'step', '')}")
        if game.combat:
            yield from ROUNDS.moves(game, game.combat)


def target_of(game: Game, command: Command) -> str | None:
    if not isinstance(command, Attack | CombatTask):
        raise against_rules("only an attack or a task can be declared").at("command.type")
    hero = board.fighting_hero(game, command.hero)
    if command.overrule:
        raise against_rules("a declared action waits for its turn, and overrules nothing")
    if isinstance(command, Attack):
        weapons.choose(hero.name, hero.sheet.weapons, command.weapon, ranged=False, pressed=False)
    else:
        TASKS.read(command.task)
    return board.standing_foe(game, command.foe).name if command.foe else None


def try_ahead(game: Game, command: Command) -> None:
    """In a round, and in the stance that the hero has chosen for their next turn."""
    then = at_next_turn(game, command.subject() or "")
    if isinstance(command, Attack):
        attacks.plan(then, command)
    elif isinstance(command, CombatTask):
        tasks.attempt_of(then, command)


def is_minor(debt: Debt) -> bool:
    """Hope on a protection roll may be a hero's life, so that is always asked about."""
    if isinstance(debt, HopeOffer):
        return isinstance(debt.purpose, Strike | Intimidation | Rally | Escape)
    return isinstance(debt, KnockbackOffer)


TURN_ORDER = TurnOrder[Game](
    moves=moves,
    round=lambda game: game.combat.round if game.combat else None,
    next_turn=next_turn,
    is_up=ROUNDS.is_up,
    target_of=target_of,
    is_minor=is_minor,
    sequel=ROUNDS.sequel,
    try_ahead=try_ahead,
)
