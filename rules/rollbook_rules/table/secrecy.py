"""Who knows of each part of a game that came in secret, and the campaign as the others know it."""

from collections.abc import Collection

from rollbook_rules.table.campaign import Campaign, Table
from rollbook_rules.table.game import Secret
from rollbook_rules.table.parts import debt_at, without
from rollbook_rules.table.turn import player_of


def witnesses_of(table: Table, secret: Secret) -> set[str]:
    """Besides the game masters. What a whole scene saw is also for those who join it later."""
    scene = table.scenes.get(secret.scene or "") if secret.is_whole_scene else None
    return {*secret.audience, *(scene.members or () if scene else ())}


def confidants_of(campaign: Campaign, path: str) -> set[str]:
    """Those who know of a secret part: its witnesses, and for a debt the player who owes it."""
    game, table = campaign.game, campaign.table
    known = witnesses_of(table, game.secret_parts[path])
    debt = debt_at(game, path)
    character = game.characters.get(debt.character or "") if debt else None
    player = player_of(character, table.members) if character else None
    return known | {player} if player else known


def unrevealed(campaign: Campaign) -> dict[str, Secret]:
    revealed = campaign.table.revealed
    return {
        path: each for path, each in campaign.game.secret_parts.items() if each.seq not in revealed
    }


def shared_with(campaign: Campaign, path: str) -> set[str] | None:
    secret = unrevealed(campaign).get(path)
    return witnesses_of(campaign.table, secret) if secret else None


def kept_from(campaign: Campaign, member: str) -> list[str]:
    """The paths of the parts that a member does not know of. Views ask `Roster.kept_from`."""
    if campaign.table.members[member].role == "gm":
        return []
    return [path for path in unrevealed(campaign) if member not in confidants_of(campaign, path)]


def known_without(campaign: Campaign, paths: Collection[str]) -> Campaign:
    """The campaign as someone knows it from whom those parts are kept. Only to be read."""
    return campaign.showing(without(campaign.game, paths)) if paths else campaign
