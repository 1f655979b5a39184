"""The company's view."""

from typing import Literal

from rollbook_projections import Badge, Display, Panel, Row, Score, View, Words
from rollbook_projections.one_ring_2e import ventures
from rollbook_projections.one_ring_2e.combat.board import (
    AdversaryView,
    CombatView,
    adversary_views,
    combat_view,
)
from rollbook_projections.ring.combat import adversary_rows, combat_rows
from rollbook_projections.ring.labels import Gauge
from rollbook_rules.one_ring_2e import fellowship
from rollbook_rules.one_ring_2e.rest import is_at_rest
from rollbook_rules.one_ring_2e.state import Game, Respite, Song
from rollbook_rules.ring.company import ids


class CompanyView(View, frozen=True, kw_only=True):
    """The company of The One Ring, second edition.

    `heroes` are those neither dead nor retired, in the order they joined. A venture or a
    fellowship phase that is not under way is null. So are `roles` in solo play, and `eye` but
    for game masters who play with it.
    """

    heroes: tuple[str, ...]
    phase: Literal["adventuring", "fellowship"]
    chapter: int
    fellowship: Gauge
    at_rest: bool
    patron: str | None
    fellowship_phase: Respite | None
    songs: dict[str, Song]
    unshared_treasure: int

    combat: CombatView | None
    adversaries: list[AdversaryView]

    council: ventures.CouncilView | None
    endeavour: ventures.EndeavourView | None
    journey: ventures.JourneyView | None
    roles: dict[str, list[str]] | None
    eye: ventures.EyeView | None
    solo: bool


def company_view(game: Game, words: Words, sees_hidden: bool) -> CompanyView:
    pool, rating = fellowship.pool(game), fellowship.rating(game)
    combat = combat_view(game, words, sees_hidden)
    rows: dict[str, list[Row]] = {
        "combat": combat_rows(combat) if combat else [],
        "adversaries": adversary_rows(game, words, sees_hidden),
        **ventures.venture_rows(game, words, sees_hidden),
        "fellowship": _fellowship_rows(game, words),
    }
    return CompanyView(
        heroes=ids(game.company),
        phase="fellowship" if game.respite else "adventuring",
        chapter=game.chapters + 1,
        fellowship=Gauge(pool, rating),
        at_rest=is_at_rest(game),
        patron=game.patron,
        fellowship_phase=game.respite,
        songs=game.songs,
        unshared_treasure=game.unshared or 0,
        combat=combat,
        adversaries=adversary_views(game, sees_hidden),
        council=ventures.council_view(game, words),
        endeavour=ventures.endeavour_view(game, words),
        journey=ventures.journey_view(game, words),
        roles=ventures.roles_of(game),
        eye=ventures.eye_view(game, words, sees_hidden),
        solo=game.house_rules.solo,
        display=Display(
            subtitle=words.say("phase", respite=game.respite, chapter=game.chapters + 1),
            scores=[
                Score("fellowship", words.label("fellowship"), pool, rating),
                *ventures.venture_scores(game, words),
            ],
            badges=[Badge(venture, words.label(venture)) for venture in game.underway[:1]],
            panels=[Panel(id, words.label(id), each) for id, each in rows.items() if each],
        ),
    )


def _fellowship_rows(game: Game, words: Words) -> list[Row]:
    lasting = [each for each in game.undertaken if each in ("ponder_maps", "strengthen_fellowship")]
    return [
        *([Row(words.label("patron"), game.patron)] if game.patron else []),
        *(Row(words.label(each), words.term("until_next_phase")) for each in lasting),
        *(Row(title, words.say("song", song=song)) for title, song in game.songs.items()),
        *([Row(words.label("unshared_treasure"), str(game.unshared))] if game.unshared else []),
    ]
