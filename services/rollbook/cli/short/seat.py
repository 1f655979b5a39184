"""Working out the campaign that a short command means, when the flags do not say."""

from collections.abc import Collection

from rollbook.errors import RollbookError
from rollbook.projector.reading import Reading
from rollbook.store import Store
from rollbook_projections.table.roster import Roster

_MOST_TO_SEARCH = 50
_ASK = "name one with --campaign or ROLLBOOK_CAMPAIGN"


async def find_campaign(
    store: Store, named: str | None, games: Collection[str | None], words: Collection[str]
) -> Roster:
    """The one named; else the only one of a fitting game, or with a character among `words`."""
    reading = Reading(store)
    if named:
        return await reading.roster(named)
    campaigns = await store.log.campaigns()
    if len(campaigns) > _MOST_TO_SEARCH:
        raise RollbookError(f"this server has {len(campaigns)} campaigns; {_ASK}")
    rosters = [await reading.roster(campaign) for campaign in campaigns]
    fitting = [roster for roster in rosters if None in games or roster.game in games]
    fitting = [roster for roster in fitting if roster.characters.keys() & set(words)] or fitting
    if not fitting:
        raise RollbookError("there is no campaign for this command; `rollbook create` starts one")
    if len(fitting) > 1:
        raise RollbookError(f"this could be for {', '.join(r.campaign for r in fitting)}; {_ASK}")
    return fitting[0]
