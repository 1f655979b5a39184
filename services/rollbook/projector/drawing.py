"""The set of views that is stored for a campaign, and their names."""

from msgspec import json

from rollbook.games import installed, version_of_views
from rollbook.projector.folding import Folded
from rollbook.store import Store
from rollbook_projections.table.roster import Roster
from rollbook_rules.table.campaign import Campaign

ROSTER = "roster"


def company_view(*, sees_hidden: bool) -> str:
    return "company:gm" if sees_hidden else "company"


def character_view(character: str, *, hidden: bool) -> str:
    return f"hidden:{character}" if hidden else f"character:{character}"


def draw(campaign: Campaign) -> dict[str, bytes]:
    """Every view as JSON, in the campaign's language. The same log gives the same bytes."""
    views = installed().views(campaign)
    drawn = {ROSTER: json.encode(Roster.of(campaign), order="deterministic")}
    for sees_hidden in (False, True):
        company = views.company(sees_hidden=sees_hidden)
        drawn[company_view(sees_hidden=sees_hidden)] = json.encode(company)
    for each in campaign.game.characters.values():
        drawn[character_view(each.id, hidden=each.hidden)] = json.encode(views.character(each))
    return drawn


async def publish(store: Store, folded: Folded) -> None:
    campaign = folded.campaign
    await store.views.replace(
        campaign.id, version_of_views(), campaign.seq, folded.hash, draw(campaign)
    )
