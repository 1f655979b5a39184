"""Waiting on a condition."""

import time

PATIENCE_SECONDS = 90


def until(condition, what="a condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`. The limit is only there to end a failing test."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value
