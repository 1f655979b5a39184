"""Sheets as they stand at one entry, cut down to what is read: no buttons, no game's fields."""

from functools import partial
from typing import Any

from msgspec import Struct

from rollbook_projections.table.display import Badge, Display, Panel, Row, Score
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.game import AnyGame


class Sheet(Struct, frozen=True, kw_only=True):
    """A character's, or with no `character` the company's."""

    character: str | None
    name: str
    subtitle: str
    scores: list[Score]
    badges: list[Badge]
    panels: list[Panel]


class Sheets:
    """Draws the sheets that one reader sees, from a campaign as it moves on."""

    def __init__(
        self, system: GameSystem[Any], words: Words, roster: Roster, reader: Reader
    ) -> None:
        self._system = system
        self._words = words
        self._sees_hidden = roster.sees_hidden(reader)
        self._may_see = partial(roster.may_see, reader)
        self._known_to = partial(roster.known_to, reader)

    def known(self, campaign: Campaign) -> AnyGame:
        """The state without what came in secrets that the reader does not share."""
        return self._known_to(campaign).game

    def one(
        self, campaign: Campaign, character_id: str | None, game: AnyGame | None = None
    ) -> Sheet | None:
        """`None` if there is no such sheet yet, or it is hidden. `game` stands in for the state."""
        game = game or self.known(campaign)
        if character_id is None:
            company = self._system.company_sheet(game, self._words, self._sees_hidden)
            return _sheet(None, campaign.table.name, company.display)
        character = game.characters.get(character_id)
        if character is None or (character.hidden and not self._sees_hidden):
            return None
        view = self._system.sheet(game, character, self._words, self._may_see)
        return _sheet(character_id, character.name, view.display)


def sheet_ids(campaign: Campaign) -> list[str | None]:
    """The characters', then the company's."""
    return [*campaign.game.characters, None]


def _sheet(character: str | None, name: str, display: Display) -> Sheet:
    return Sheet(
        character=character,
        name=name,
        subtitle=display.subtitle,
        scores=display.scores,
        badges=display.badges,
        panels=[
            Panel(panel.id, panel.title, [Row(r.label, r.value, r.marked) for r in panel.rows])
            for panel in display.panels
        ],
    )
