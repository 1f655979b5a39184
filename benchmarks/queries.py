"""Each query on a long campaign, beside the same answer from a short one."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from benchmarks import workload
from benchmarks.figures import Figure
from benchmarks.rig import Rig, fresh_rig, timed
from rollbook.campaigns import Campaigns
from rollbook.campaigns.rows.upkeep import rebuild_rows
from rollbook.campaigns.story.screen import ScreenToOpen, behind_screen
from rollbook.campaigns.story.search import Filters, chronicle
from rollbook.campaigns.story.threads import Reading, mark_read, threads
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.replay.history import changes, why
from rollbook.replay.summary import summary
from rollbook_projections.table.roster import Reader, Roster

Query = Callable[[], Awaitable[object]]

_TRIES = 9
_SHORT = 1000
_EVENING = 100
_PLAYER, _GAME_MASTER = Reader("aldis"), Reader("gm")


async def old_and_young(scale: float) -> list[Figure]:
    """Both begin alike, and end with the same session. Only the years between differ."""
    length = max(round(100 * scale), 2) * _SHORT
    async with fresh_rig() as rig:
        workers = await rig.start("worker")
        await _play(rig, "young", _SHORT)
        await _play(rig, "old", length)
        rig.stop(workers)
        projectors = await rig.start("projector")
        await rig.projected()
        rig.stop(projectors)  # It would be making rows of its own meanwhile.
        young, old = [await ViewReader(rig.campaigns).roster(each) for each in ("young", "old")]
        await rebuild_rows(rig.campaigns, young)
        seconds = await timed(rebuild_rows(rig.campaigns, old))
        [file] = rig.campaigns.rows.files("old")
        figures = [
            Figure("making every projection's rows", length / seconds, "entries/s"),
            Figure("the file of rows", file.path.stat().st_size / length, "bytes/entry"),
        ]
        ours, theirs = await _queries(rig.campaigns, old), await _queries(rig.campaigns, young)
        for title in ours:
            long, short = await quickest(ours[title], theirs[title])
            measure = f"{title}, at {length:,} entries"
            figures.append(Figure(measure, long, "ms", f"at {_SHORT:,}", short, at_most=2))
    return figures


async def _queries(campaigns: Campaigns, roster: Roster) -> dict[str, Query]:
    campaign, began = roster.campaign, roster.sessions[-1].first
    await mark_read(campaigns, roster, _PLAYER, Reading(began, thread="main"))
    page = partial(chronicle, campaigns, roster, _PLAYER, limit=20)
    return {
        "unread counts": partial(threads, campaigns, roster, _PLAYER),
        "search for a rare word": partial(page, Filters("promised")),
        "search for a common word": partial(page, Filters("rain")),
        "search for a hero's name": partial(page, Filters("bram")),
        "search that finds nothing": partial(page, Filters("dragón")),
        "an old scene's entries": partial(page, Filters(scene="inn")),
        "the main thread": partial(page, Filters(thread="main")),
        "a rare author's entries": partial(page, Filters(actor="guest")),
        "why": partial(why, campaigns, campaign, _PLAYER, character="aldis", score="shadow"),
        "changes": partial(changes, campaigns, campaign, _PLAYER, since=began),
        "a session's summary": partial(summary, campaigns, campaign, _PLAYER, 1),
        "behind the screen": partial(
            behind_screen, campaigns, roster, _GAME_MASTER, ScreenToOpen()
        ),
    }


async def _play(rig: Rig, campaign: str, length: int) -> None:
    command = partial(workload.command, campaign)
    played, seed = await rig.play([*workload.founding([campaign]), *_beginning(campaign)]), 0
    while (left := length - _EVENING - played) > 0:  # Some commands are refused.
        played += await rig.play(workload.evening([campaign], left, seed := seed + 1))
    await rig.play([command("session.open"), *workload.evening([campaign], _EVENING - 1, 0)])


def _beginning(campaign: str) -> Iterator[bytes]:
    command = partial(workload.command, campaign)
    yield command("member.add", member="guest", role="player")
    yield command("scene.open", scene="inn", title="The inn")
    for _ in range(10):
        yield command("story.post", "guest", scene="inn", note="A promise was made by the fire.")
        yield command("dice.roll", formula="d20", secret=True)


async def quickest(*works: Query) -> list[float]:
    """The least time of each, in milliseconds, from tries that take turns."""
    tries = [[await timed(work()) * 1000 for work in works] for _ in range(_TRIES)]
    return [min(times) for times in zip(*tries, strict=True)]
