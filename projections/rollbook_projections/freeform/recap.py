"""Whom the party met and fought, for a session's recap."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.freeform.rolls import Rolled
from rollbook_events.freeform.turns import PlaceTaken
from rollbook_projections import Sighting
from rollbook_rules.freeform.state import Game


def sightings(event: Event, game: Game) -> Iterator[Sighting]:
    """Whoever rolls was met, and whoever takes turns was fought, unless somebody plays them."""
    if isinstance(event, PlaceTaken | Rolled):
        figure = game.characters.get(event.character or "")
        if figure and figure.player:
            return
        if isinstance(event, PlaceTaken):
            yield Sighting("fought", event.label)
        elif figure:
            yield Sighting("met", figure.name)
