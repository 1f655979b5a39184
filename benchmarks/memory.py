"""What a roll costs Redis, and what many campaigns cost each process."""

import random

import httpx
import psutil

from benchmarks import workload
from benchmarks.fan_out import OPERATOR_TOKEN, start_gateway
from benchmarks.figures import Figure
from benchmarks.rig import Rig, fresh_rig

MEGABYTE = 1_000_000
_AT_PLAY = 500


async def redis_memory(scale: float) -> list[Figure]:
    """Log, ids, snapshots, views and queues: the growth of all the data that the server holds."""
    rng, rolls = random.Random(1), int(100_000 * scale)
    campaigns = workload.campaign_ids("table", max(1, rolls // 2000))
    async with fresh_rig() as rig:
        await rig.start("worker")
        await rig.start("projector")
        before = await _used(rig)
        await rig.play(workload.founding(campaigns))
        accepted = await rig.play(workload.roll(rng.choice(campaigns), rng) for _ in range(rolls))
        await rig.projected()
        grown = await _used(rig) - before
    return [Figure("Redis memory for a roll", grown / accepted / 1000, "KB", at_most=1.4)]


async def process_memory(scale: float) -> list[Figure]:
    """Resident memory once every campaign has been founded, played in, projected and read."""
    few, many = int(1000 * scale), int(10_000 * scale)
    campaigns, sizes = workload.campaign_ids("table", many), []
    async with fresh_rig() as rig:
        gateway, port = await start_gateway(rig)
        processes = {"gateway": gateway}
        for service in ("worker", "projector"):
            (processes[service],) = await rig.start(service)
        processes["relay"] = rig.spawn("rollbook", "relay")
        for added in (campaigns[:few], campaigns[few:]):
            for start in range(0, len(added), _AT_PLAY):
                playing = added[start : start + _AT_PLAY]
                await rig.play(workload.founding(playing))
                await rig.play(workload.evening(playing, 50 * len(playing)))
            await rig.projected()
            await _read_all(f"http://127.0.0.1:{port}", added)
            size = {name: psutil.Process(p.pid).memory_info().rss for name, p in processes.items()}
            sizes.append(size | {"Redis": await _used(rig)})
    return [
        Figure(
            f"{name} memory, {many:,} campaigns",
            sizes[1][name] / MEGABYTE,
            "MB",
            f"{few:,} campaigns",
            sizes[0][name] / MEGABYTE,
        )
        for name in sizes[0]
    ]


async def _read_all(url: str, campaigns: list[str]) -> None:
    """In the other language, which makes the gateway fold and cache each state itself."""
    headers = {"Authorization": f"Bearer {OPERATOR_TOKEN}"}
    async with httpx.AsyncClient(base_url=url, headers=headers) as http:
        for campaign in campaigns:
            (await http.get(f"/v1/campaigns/{campaign}/company?language=es")).raise_for_status()


async def _used(rig: Rig) -> int:
    memory = await rig.store.redis.info("memory")
    return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]
