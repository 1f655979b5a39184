"""A young campaign, and one of years, unlike those that the other benchmarks play.

The old one has many heroes, sessions and scenes, pages, long posts, secrets and undoing.
"""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks import workload
from benchmarks.rig import until
from rollbook.campaigns.commands.sender import Sender
from rollbook.store import Store

SIZES = ["small", "large"]

_RANKS = {"strength": 5, "heart": 6, "wits": 3}
_SCORES = {"attributes": _RANKS, "endurance": 26, "hope": 12, "parry": 15}
OTHER_GAMES: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "freeform": (
        {"type": "freeform.create_character", "character": "aldis", "stats": _RANKS},
        {"type": "freeform.roll", "character": "aldis", "formula": "d20+@wits"},
    ),
    "one_ring_2e": (
        {"type": "one_ring_2e.create_hero", "hero": "aldis", **_SCORES},
        {"type": "one_ring_2e.roll", "hero": "aldis", "skill": "awe"},
    ),
}
"""How each makes a sheet, and rolls. Their campaigns hold only sessions of such rolls."""

_EVENING = 100
_WORDS = f"{workload.NOTE} Nadie en la posada recordaba al barquero ni su canción".split()


async def play(redis: str, scale: float) -> list[int]:
    """Gives how many entries each of the two has."""
    years = max(2, int(200 * scale))
    campaigns = [_campaign("small", 1, 2), _campaign("large", 20, years)]
    for game in OTHER_GAMES:
        campaigns += [_rolls_of(game, "small", 2), _rolls_of(game, "large", years)]
    async with await Store.open(redis) as store, Sender(store) as sender:

        async def projected() -> bool:
            return not await store.views.stale(range(store.keys.shards))

        lengths = [
            sum([reply.accepted async for reply in sender.send_all(commands, timeout=120)])
            for commands in campaigns
        ]
        await until(projected)
    return lengths[:2]


def _rolls_of(game: str, size: str, sessions: int) -> Iterator[bytes]:
    command, (sheet, roll) = partial(workload.command, f"{size}-{game}"), OTHER_GAMES[game]
    yield command("campaign.create", name=size, game=game)
    yield command("member.add", member="aldis", role="player")
    yield command(actor="aldis", name="Aldis", **sheet)
    for _ in range(sessions):
        yield command("session.open")
        yield from (command(actor="aldis", **roll) for _ in range(_EVENING))
        yield command("session.close")


def _campaign(id: str, guests: int, sessions: int) -> Iterator[bytes]:
    command, rng = partial(workload.command, id), random.Random(7)
    others = workload.campaign_ids("guest", guests)
    yield from workload.founding([id])
    for guest in others:
        yield command("member.add", member=guest, role="player")
        yield command("one_ring.create_hero", **workload.sheet(guest))
    yield command("map.set", map="land", title="The land", columns=100, rows=100)
    for terrain, column in (("easy", 0), ("hard", 50)):
        yield command(
            "map.paint", map="land", paint=terrain, hexes=[[column, row, 50] for row in range(100)]
        )
    yield command("map.show", map="land")
    for session in range(sessions):
        scene = f"scene-{session}"
        yield command("session.open")
        yield command("scene.open", scene=scene, title=f"The road, day {session}")
        for page in (f"{kind}-{session}" for kind in ("inn", "ford", "guide")):
            yield command("journal.write", page=page, title=page, note=f"[[inn-0]] {workload.NOTE}")
            yield command("journal.share", page=page, everyone=True)
        yield command("story.post", note="They remember [[inn-0]].")
        for _ in range(_EVENING):
            hero, chance = rng.choice(workload.HEROES + others), rng.random()
            note = " ".join(rng.choices(_WORDS, k=rng.randint(5, 200)))
            if chance < 0.45:
                yield command("one_ring.roll", hero, hero=hero, skill=rng.choice(workload.SKILLS))
                yield command("one_ring.settle", waive=True)
            elif chance < 0.8:
                yield command("story.post", hero, note=note, scene=scene)
            elif chance < 0.87:
                yield command("story.post", note=note, secret=True, to=[hero])
            elif chance < 0.94:
                yield command("dice.roll", formula="d20", secret=True)
            else:
                yield command("one_ring.adjust", hero=hero, reason="a fall", endurance=-1)
                yield command("campaign.undo", reason="It was a dream")
        yield command("one_ring.adjust", hero="aldis", reason="the road", hope=session % 2 or -1)
        yield command("map.move", map="land", hexes=[[step, session % 100] for step in range(9)])
        yield command("scene.close", scene=scene)
        yield command("session.close")
