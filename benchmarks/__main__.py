"""`python -m benchmarks`: measure everything, and print the manual's tables of figures."""

import os
import platform

import click
import uvloop

from benchmarks import (
    archived,
    at_rest,
    fan_out,
    features,
    journal,
    latency,
    live_table,
    lone,
    long_logs,
    memory,
    neighbours,
    page_load,
    queries,
    replays,
    sizing,
    throughput,
)
from benchmarks.figures import HEADING
from rollbook.base import logging_setup
from rollbook.monitoring.lifecycle import collect_garbage_seldom

BENCHMARKS = {
    "throughput": throughput.commands_a_second,
    "rebuild": throughput.rebuilding,
    "lone": lone.lone_command,
    "reply": latency.idle_reply,
    "overlay": fan_out.to_the_overlay,
    "table": live_table.a_roll,
    "length": latency.long_campaign,
    "streaming": long_logs.long_logs,
    "queries": queries.old_and_young,
    "journal": journal.many_and_few,
    "replays": replays.as_a_page,
    "idle": at_rest.idle_cpu,
    "roll": at_rest.one_roll,
    "load": page_load.on_a_phone,
    "archive": archived.idle_campaign,
    "redis": memory.redis_memory,
    "processes": memory.process_memory,
    "sizing": sizing.beside_the_rolls,
    "neighbours": neighbours.quiet_campaign,
    "features": features.every_way,
}
ON_REQUEST = {"stretches": neighbours.longest_stretches}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS, *ON_REQUEST]))
@click.option("--scale", default=1.0, help="Shrink or stretch every workload.")
def main(names: tuple[str, ...], scale: float) -> None:
    """Run the benchmarks named, or all but `stretches`.

    Data goes under TMPDIR: make that a real disk.
    """
    logging_setup.configure("error")
    collect_garbage_seldom()  # as in the services, so that the peers gain from it too
    click.echo(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n"
    )
    click.echo(HEADING)
    for name in names or BENCHMARKS:
        for figure in uvloop.run((BENCHMARKS | ON_REQUEST)[name](scale)):
            click.echo(figure)


main()
