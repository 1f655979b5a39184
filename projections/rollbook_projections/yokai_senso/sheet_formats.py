"""A character as the command that would make them again in another campaign."""

from msgspec import structs

from rollbook_events.yokai_senso.sheets import (
    MAX_TROUBLES,
    CreateCharacter,
    HindranceBrought,
    TroubleBrought,
)
from rollbook_projections.table.sheet_formats import Saves
from rollbook_projections.yokai_senso.shown import as_public, hindrances_shown, troubles_shown
from rollbook_rules.yokai_senso.state import Figure, Game

UNTOLD_CAUSE = "?"


def _character(game: Game, figure: Figure) -> CreateCharacter:
    """A file gets passed around, so it keeps none of the game master's secrets about a player's."""
    may_see = (lambda *_: True) if figure.hidden else as_public
    return CreateCharacter(
        character=figure.id,
        name=figure.name,
        **structs.asdict(figure.sheet),
        hindrances=tuple(
            HindranceBrought(each.attribute, each.cause or UNTOLD_CAUSE, each.box)
            for each in hindrances_shown(figure, may_see)
        ),
        troubles=tuple(
            TroubleBrought(each.kind, each.text, each.source)
            for each in troubles_shown(figure)[-MAX_TROUBLES:]
        ),
    )


SAVES = Saves.of(CreateCharacter, _character)
