"""What proposes a random move in each built-in game."""

from harness import freeform_table, one_ring_2e_moves, one_ring_moves, yokai_senso_moves

PROPOSERS = {
    "freeform": freeform_table.propose,
    "one_ring": one_ring_moves.propose,
    "one_ring_2e": one_ring_2e_moves.propose,
    "yokai_senso": yokai_senso_moves.propose,
}
