"""Testing a game in memory, with no server. `docs/authors/testing-a-game.md` shows it in use."""

from rollbook.testing.moves import Moves
from rollbook.testing.random_play import check_answers, next_move, play_at_random
from rollbook.testing.table import Events, Table

__all__ = ["Events", "Moves", "Table", "check_answers", "next_move", "play_at_random"]
