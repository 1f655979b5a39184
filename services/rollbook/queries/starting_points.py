"""The sheets that a campaign keeps for new ones to start from."""

from typing import Unpack

from msgspec import Struct

from rollbook.campaigns.views import sheet_files
from rollbook.campaigns.views.view_reader import WordedRejection
from rollbook.queries.call import Call, ReadOptions
from rollbook.queries.query import CAMPAIGN, query
from rollbook_events import Id
from rollbook_events.fields import Seq
from rollbook_events.reply import Error
from rollbook_events.table.starting_points import StartingPointKept
from rollbook_projections.table.roster import OPERATOR, Roster
from rollbook_projections.table.sheet_files import SavedFile
from rollbook_rules.table.starting_points import no_starting_point


class StartingPoint(Struct, frozen=True):
    """`seq` is the entry that kept it. Only game masters are given one that is `hidden`."""

    seq: int
    name: str
    hidden: bool


class StartingPoints(Struct, frozen=True):
    starting_points: list[StartingPoint]


@query("GET", f"{CAMPAIGN}/starting-points")
async def starting_points(call: Call, campaign: Id, **who: Unpack[ReadOptions]) -> StartingPoints:
    """List the sheets that new ones can start from."""
    offered = await _offered(call, campaign, who)
    return StartingPoints([StartingPoint(seq, e.name, e.hidden) for seq, e in offered.items()])


@query("GET", f"{CAMPAIGN}/starting-points/{{seq}}")
async def starting_point(
    call: Call, campaign: Id, seq: Seq, **who: Unpack[ReadOptions]
) -> SavedFile:
    """Get a starting point as a saved sheet, to bring in under a new name."""
    language = who.get("language")
    if not (kept := (await _offered(call, campaign, who)).get(seq)):
        words = call.games.words(await call.roster(campaign), language)
        raise WordedRejection(Error("not_found", words.refusal(no_starting_point(seq))))
    then = await call.views.state(campaign, at=seq)
    return sheet_files.save(call.games, then, kept.character, OPERATOR, language)


async def _offered(call: Call, campaign: str, who: ReadOptions) -> dict[int, StartingPointKept]:
    reader, state = await call.reader(campaign, who), await call.views.state(campaign)
    sees_hidden, kept = Roster.of(state).sees_hidden(reader), state.table.starting_points
    return {seq: each for seq, each in kept.items() if sees_hidden or not each.hidden}
