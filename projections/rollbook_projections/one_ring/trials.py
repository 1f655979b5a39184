"""Asking the rules what would work, without giving away what a reader may not know."""

from msgspec import structs

from rollbook_rules.one_ring.debts import RollOwed
from rollbook_rules.one_ring.state import Game


def without_secret_calls(game: Game) -> Game:
    """The game as a player may try rolls on it: no skill stands out as the one that was called."""
    known = [debt for debt in game.pending if not (isinstance(debt, RollOwed) and debt.secret)]
    return structs.replace(game, pending=known)
