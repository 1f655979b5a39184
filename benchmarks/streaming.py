"""Time and peak memory of audit, export and import, for two logs ten times apart in length.

python benchmarks/streaming.py [ENTRIES]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rollbook.games import installed
from rollbook.up.embedded import EmbeddedRedis, free_port
from rollbook.worker.scribe import Scribe

SESSION_ENTRIES = 500
HERO = {
    "type": "one_ring.create_hero",
    "hero": "lifstan",
    "name": "Lifstan",
    "culture": "Lakeside",
    "attributes": {"body": 5, "heart": 6, "wits": 3},
    "favoured": {"body": 7, "heart": 8, "wits": 4},
    "skills": {"travel": 2},
    "endurance": 26,
    "hope": 12,
    "valour": 2,
    "wisdom": 1,
    "invoke": "never",
}
ROLL = {"type": "one_ring.roll", "hero": "lifstan", "skill": "travel", "note": "On we go."}

# A child's peak starts from its parent's size, so the parent is a small process of its own.
_WATCHER = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
)
_MAXRSS_A_MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10


class Figure(NamedTuple):
    """Of one `rollbook` process, its start included."""

    work: str
    entries: int
    seconds: float
    cpu_seconds: float
    peak_mebibytes: float


def measure(entries: int = 5_000) -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as folder, _redis(Path(folder) / "redis") as url:
        for length in (entries, entries * 10):
            campaign, log = f"long-{length}", Path(folder) / "log.jsonl"
            with log.open("wb") as file:
                file.writelines(_export_of(campaign, length))
            for work, arguments in {
                "audit a file": ["audit", str(log)],
                "import": ["import", str(log)],
                "export": ["export", campaign],
                "audit a campaign": ["audit", campaign],
            }.items():
                figures.append(Figure(work, length, *_run(arguments, url)))
    return figures


def _commands(length: int) -> Iterator[dict[str, object]]:
    yield {"type": "campaign.create", "name": "A long road", "game": "one_ring"}
    yield HERO
    between = {0: {"type": "session.open"}, SESSION_ENTRIES - 1: {"type": "session.close"}}
    for number in range(length - 2):
        yield between.get(number % SESSION_ENTRIES, ROLL)


def _export_of(campaign: str, length: int) -> Iterator[bytes]:
    shelf, scribe = installed().shelf, None
    for number, fields in enumerate(_commands(length)):
        address = {"id": f"command-{number}", "campaign": campaign, "actor": "gm"}
        command = shelf.commands.read(json.dumps(address | fields).encode())
        scribe = scribe or Scribe(shelf.found(command))
        new, _ = scribe.append(command)
        yield b'%s,"text":%s}\n' % (new.entry[:-1], new.text) if new.text else new.entry + b"\n"


def _run(arguments: list[str], url: str) -> tuple[float, float, float]:
    command = [sys.executable, "-c", _WATCHER, sys.executable, "-m", "rollbook", *arguments]
    began = time.monotonic()
    used = subprocess.check_output(command, env=os.environ | {"ROLLBOOK_REDIS_URL": url}).split()
    return time.monotonic() - began, float(used[0]), int(used[1]) / _MAXRSS_A_MEBIBYTE


@contextmanager
def _redis(folder: Path) -> Iterator[str]:
    """It is ready long before the first log has been written and audited."""
    server = EmbeddedRedis(folder, free_port(), "benchmark")
    with subprocess.Popen(server.prepare().command) as process:
        try:
            yield server.url
        finally:
            process.terminate()


def main() -> None:
    print(f"{'':18}{'entries':>9}{'seconds':>9}{'CPU':>7}{'peak MiB':>10}")
    for work, entries, seconds, cpu, peak in sorted(measure(*map(int, sys.argv[1:2]))):
        print(f"{work:18}{entries:9,}{seconds:9.1f}{cpu:7.1f}{peak:10.0f}")


if __name__ == "__main__":
    main()
