"""Sheets as they stand at one entry, cut down to what is read: no buttons, no game's fields."""

from typing import Any

from msgspec import Struct

from rollbook_projections.table.display import Badge, Display, Panel, Row, Score
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign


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

    def __init__(self, system: GameSystem[Any], words: Words, *, sees_hidden: bool) -> None:
        self._system = system
        self._words = words
        self._sees_hidden = sees_hidden

    def all(self, campaign: Campaign) -> list[Sheet]:
        """The characters', then the company's."""
        return [*filter(None, (self.one(campaign, id) for id in [*campaign.game.characters, None]))]

    def one(self, campaign: Campaign, character_id: str | None) -> Sheet | None:
        """`None` if there is no such sheet yet, or it is hidden."""
        game = campaign.game
        if character_id is None:
            company = self._system.company(game, self._words, self._sees_hidden)
            return _sheet(None, campaign.table.name, company.display)
        character = game.characters.get(character_id)
        if character is None or (character.hidden and not self._sees_hidden):
            return None
        view = self._system.character(game, character, self._words)
        return _sheet(character_id, character.name, view.display)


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
