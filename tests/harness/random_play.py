from rollbook.testing import check_answers, next_move, play_at_random  # noqa: F401
