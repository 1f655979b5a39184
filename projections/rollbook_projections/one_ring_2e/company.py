"""The company's view."""

from typing import Literal

from rollbook_projections import Badge, Display, Panel, Row, View, Words
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.company import ids


class CompanyView(View, frozen=True, kw_only=True):
    """The company of The One Ring, second edition.

    `heroes` are those neither dead nor retired, in the order they joined. A venture or a
    fellowship phase that is not under way is null.
    """

    heroes: tuple[str, ...]
    phase: Literal["adventuring", "fellowship"]
    chapter: int

    # Combat

    # Councils, endeavours, journeys and the Eye


def company_view(game: Game, words: Words, sees_hidden: bool) -> CompanyView:
    rows: dict[str, list[Row]] = {
        # Combat
        # Councils, endeavours, journeys and the Eye
    }
    return CompanyView(
        heroes=ids(game.company),
        phase="fellowship" if game.respite else "adventuring",
        chapter=game.chapters + 1,
        # Combat
        # Councils, endeavours, journeys and the Eye
        display=Display(
            badges=[Badge(venture, words.label(venture)) for venture in game.underway[:1]],
            panels=[Panel(id, words.label(id), each) for id, each in rows.items() if each],
        ),
    )
