"""Working out the campaign that a short command means, when the flags do not say."""

from collections.abc import Callable, Collection

from rollbook.base.errors import RollbookError
from rollbook.campaigns import Campaigns
from rollbook.campaigns.views.campaign_list import archived_summary
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook_projections.table.roster import Roster

_MOST_TO_SEARCH = 50
_ASK = "name one with --campaign or ROLLBOOK_CAMPAIGN"


async def find_campaign(
    campaigns: Campaigns,
    named: str | None,
    games: Collection[str | None],
    words: Collection[str],
    can_read: Callable[[str], bool] = lambda game: True,
) -> Roster:
    """The one named; else the only one of a fitting game, or with a character among `words`.

    Of several, it is the only one whose game `can_read` the line.
    Archived campaigns are brought back to be searched only if no other has such a character.
    """
    reading = ViewReader(campaigns)
    if named:
        return await reading.roster(named)
    ids = await campaigns.store.log.campaigns()
    if len(ids) > _MOST_TO_SEARCH:
        raise RollbookError(f"this server has {len(ids)} campaigns; {_ASK}")
    summaries = {campaign: await archived_summary(campaigns.store, campaign) for campaign in ids}
    archived = [id for id, each in summaries.items() if each and _fits(each.game, games)]
    fitting: list[Roster] = []
    for group in ([id for id, each in summaries.items() if not each], archived):
        rosters = [await reading.roster(campaign) for campaign in group]
        fitting += [roster for roster in rosters if _fits(roster.game, games)]
        if named_in := [roster for roster in fitting if roster.characters.keys() & set(words)]:
            fitting = named_in
            break
    if not fitting:
        raise RollbookError("there is no campaign for this command; `rollbook create` starts one")
    if len(fitting) > 1:
        fitting = [roster for roster in fitting if can_read(roster.game)] or fitting
    if len(fitting) > 1:
        raise RollbookError(f"this could be for {', '.join(r.campaign for r in fitting)}; {_ASK}")
    return fitting[0]


def _fits(game: str, games: Collection[str | None]) -> bool:
    return None in games or game in games
