"""Waiting on a condition."""

import asyncio
import inspect
import time

PATIENCE_SECONDS = 90


def until(condition, what="a condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`. The limit is only there to end a failing test."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value


async def eventually(condition, what="a condition", seconds=PATIENCE_SECONDS):
    """`until` for a test whose event loop must keep running. The condition may be async."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.03)
