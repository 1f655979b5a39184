"""Each question about a journal of 2,000 pages, beside the same answer from one of 20."""

from collections.abc import Iterator
from functools import partial

from benchmarks import workload
from benchmarks.figures import Figure
from benchmarks.queries import Query, quickest
from benchmarks.rig import fresh_rig
from rollbook.campaigns import Campaigns
from rollbook.queries.call import Call
from rollbook.queries.journal import list_pages, read_page

_FEW = 20
_WORDS = "The road runs by [[Person {}]], who keeps the ferry in all weathers. " * 8


async def many_and_few(scale: float) -> list[Figure]:
    """Aldis reads every other page, and a guest ten. Each answer is as long in both."""
    many = max(round(2000 * scale), 2 * _FEW)
    async with fresh_rig() as rig:
        workers = await rig.start("worker")
        for campaign, count in (("few", _FEW), ("many", many)):
            await rig.play([*workload.founding([campaign]), *_pages(campaign, count)])
        rig.stop(workers)
        projectors = await rig.start("projector")
        await rig.projected()
        rig.stop(projectors)
        ours, theirs = (_queries(rig.campaigns, each) for each in ("many", "few"))
        figures = []
        for title in ours:
            long, short = await quickest(ours[title], theirs[title])
            measure = f"{title}, of {many:,}"
            figures.append(Figure(measure, long, "ms", f"of {_FEW}", short, at_most=2))
    return figures


def _queries(campaigns: Campaigns, campaign: str) -> dict[str, Query]:
    call = Call(campaigns)
    pages = partial(list_pages.handle, call, campaign, limit=8, member="aldis")
    return {
        "opening a page": partial(read_page.handle, call, campaign, "p2", member="aldis"),
        "listing the first pages": pages,
        "listing pages for one who reads few": partial(pages, member="guest"),
        "searching pages for one who reads few": partial(pages, member="guest", q="ferry"),
        "following a link to a page": partial(pages, link="Person 2"),
        "completing a page's title": partial(pages, title="pers"),
        "searching pages for a rare word": partial(pages, q="promised"),
        "searching pages for a common word": partial(pages, q="ferry"),
        "searching pages in vain": partial(pages, q="dragón"),
    }


def _pages(campaign: str, count: int) -> Iterator[bytes]:
    command = partial(workload.command, campaign)
    yield command("member.add", member="guest", role="player")
    for number in range(count):
        page, note = f"p{number}", _WORDS.format(*range(number + 1, number + 9))
        note += "He promised a boat." * (number == 2)
        yield command("journal.write", page=page, title=f"Person {number}", note=note)
        if number % 2 == 0:
            readers = ["aldis", "guest"] if number < _FEW else ["aldis"]
            yield command("journal.share", page=page, members=readers)
