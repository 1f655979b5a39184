"""Every feature, through each way that users reach it, in a small campaign and in a large one.

A new feature adds its line to `catalogue.py`.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.at_rest import up_with_demos
from benchmarks.features import campaigns
from benchmarks.features.catalogue import FEATURES
from benchmarks.features.ways import WAYS, seats_at
from rollbook.base.data_folder import DataFolder


async def every_way(scale: float) -> list[str]:
    """A table of its own, in which each cell has both campaigns' least time."""
    async with up_with_demos(ROLLBOOK_RATE_LIMIT="0") as (_, data):
        folder = DataFolder(data)
        lengths = await campaigns.play(folder.connection().redis, scale)
        rows = await asyncio.to_thread(lambda: list(_rows(folder, scale)))
    small, large = lengths
    heading = f"| ms, at {small:,} → {large:,} entries | {' | '.join(WAYS)} |"
    return ["", heading, "|---" * (1 + len(WAYS)) + "|", *rows]


def _rows(folder: DataFolder, scale: float) -> Iterator[str]:
    tries = 2 if scale >= 0.5 else 1
    # A quick look only shows that it all runs, and each command line starts a process.
    with seats_at(folder, campaigns.SIZES[scale < 0.05 :]) as seats:
        for feature in FEATURES:
            cells = []
            for use in WAYS.values():
                how = getattr(feature, use.__name__)
                times = [_least(tries, partial(use, seat, how)) for seat in seats] if how else []
                cells.append(" → ".join(f"{each:,.0f}" for each in times))
            yield f"| {feature.name} | {' | '.join(cells)} |"


def _least(tries: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return min(times)
