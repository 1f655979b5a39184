"""Asking the rules what would work, without giving away what a reader may not know."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import structs

from rollbook_events import Rejection
from rollbook_rules import Call
from rollbook_rules.table.game import AnyGame

G = TypeVar("G", bound=AnyGame)
T = TypeVar("T")


def works(plan: Callable[[G, T], object], game: G, asked: T) -> bool:
    """Whether a rule's `plan`, which refuses all that the rule would, lets `asked` through."""
    try:
        plan(game, asked)
    except Rejection:
        return False
    return True


def without_secret_calls(game: G) -> G:
    """The game as a player may try rolls on it: no skill stands out as the one that was called."""
    known = [debt for debt in game.pending if not (isinstance(debt, Call) and debt.secret)]
    return structs.replace(game, pending=known)
