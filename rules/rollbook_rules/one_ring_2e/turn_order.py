"""Whose move it is in a combat, and what a hero may declare before their turn."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Command, against_rules
from rollbook_events.one_ring_2e.combat import Attack, CombatTask, Protect
from rollbook_rules.one_ring_2e.battlefield import IconsOffer, KnockbackOffer
from rollbook_rules.one_ring_2e.combat import attacks, tasks
from rollbook_rules.one_ring_2e.combat.order_of_play import up_next
from rollbook_rules.one_ring_2e.journey import march
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.turn_order import Rounds, at_next_turn, next_turn
from rollbook_rules.table.turn_order import Move, TurnOrder

ROUNDS = Rounds(up_next)


def moves(game: Game) -> Iterator[Move]:
    if game.combat:
        yield from ROUNDS.moves(game, game.combat)


def target_of(game: Game, command: Command) -> str | None:
    if not isinstance(command, Attack | CombatTask | Protect):
        raise against_rules("only an attack or a task can be declared").at("command.type")
    if command.overrule:
        raise against_rules("a declared action waits for its turn, and overrules nothing")
    if isinstance(command, Protect):
        return board.fighting_hero(game, command.companion).name
    return board.standing_foe(game, command.foe).name if command.foe else None


def try_now(game: Game, command: Command) -> None:
    """Refuses what the rules would if it were the hero's turn."""
    if isinstance(command, Attack):
        attacks.plan(game, command)
    elif isinstance(command, CombatTask | Protect):
        tasks.attempt_of(game, command)


def try_ahead(game: Game, command: Command) -> None:
    hero = command.subject() or ""
    then = at_next_turn(game, hero)
    combat = board.current_combat(then)
    if next_turn(game, hero) != combat.round:
        then.combat = structs.replace(combat, rally_tried=False)
    try_now(then, command)


TURN_ORDER = TurnOrder[Game](
    moves=moves,
    round=lambda game: game.combat.round if game.combat else None,
    next_turn=next_turn,
    is_up=ROUNDS.is_up,
    target_of=target_of,
    # Hope on a Protection roll may be a hero's life, so only a standing order answers for that.
    is_minor=lambda debt: isinstance(debt, IconsOffer | KnockbackOffer),
    sequel=lambda game: ROUNDS.sequel(game) or march.sequel(game),
    try_ahead=try_ahead,
)
