"""Noticing that a player changed the numbers on a sheet of their own, in any game."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import to_builtins

from rollbook_projections import Words
from rollbook_projections.table.game_system import MaySee
from rollbook_projections.table.games import Games
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.secrecy import known_without, unrevealed

_FIGURES = re.compile(r"[-+\N{MINUS SIGN}]?\d+")

Numbers = list[tuple[str, object]]


class OwnSheets:
    """It draws sheets as the reader sees them, and so tells of no number that they cannot."""

    def __init__(self, games: Games, may_see: MaySee | None) -> None:
        self._games = games
        self._may_see = may_see or (lambda seq, audience: True)
        commands = games.rulebooks.logged_commands.commands
        self.adjustments = {name for name, each in commands.items() if each.is_adjustment}
        self._words = {game: Words("en", each.wording) for game, each in games.systems.items()}

    def numbers(self, campaign: Campaign | None, player: str) -> dict[str, Numbers] | None:
        """Those on the sheet of each of a player's characters, or `None` if they are not known."""
        if campaign is None:
            return None
        name, game = campaign.rulebook.game, known_without(campaign, unrevealed(campaign)).game
        draw, words = self._games.systems[name].sheet, self._words[name]
        with suppress(Exception):  # A slip in a game's views must not stop an audit or an import.
            return {
                id: _numbers_on(draw(game, character, words, self._may_see))
                for id, character in game.characters.items()
                if character.player == player and not character.hidden
            }
        return None


def _numbers_on(view: object) -> Numbers:
    return sorted(_numbers_in(to_builtins(view), ""), key=lambda each: each[0])


def _numbers_in(value: object, path: str) -> Iterator[tuple[str, object]]:
    """Each with its place. A row's `value` is text, and its buttons say nothing of the sheet."""
    if isinstance(value, dict):
        path += f"/{value.get('id', '')}"
        for key in value.keys() - {"action", "command"}:
            yield from _numbers_in(value[key], f"{path}/{key}")
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _numbers_in(each, path)
    elif isinstance(value, str) and path.endswith("/value"):
        yield from ((path, figure) for figure in _FIGURES.findall(value))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, value
