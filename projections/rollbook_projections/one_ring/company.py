"""The company's view."""

from typing import Literal

from msgspec import Struct

from rollbook_events.one_ring.combat_events import Adversary
from rollbook_projections import Badge, Display, Panel, Row, Score, View, Words
from rollbook_projections.one_ring.combat import CombatView, combat_view
from rollbook_projections.one_ring.ventures import (
    EncounterView,
    JourneyView,
    encounter_view,
    journey_view,
)
from rollbook_projections.ring.combat import adversary_rows, combat_rows
from rollbook_projections.ring.labels import Gauge, label
from rollbook_rules.one_ring.fellowship import pool
from rollbook_rules.one_ring.state import Game, Respite
from rollbook_rules.ring.company import ids


class AdversaryView(Struct, frozen=True):
    """`sheet` holds the fields that `one_ring.define_adversary` takes."""

    id: str
    name: str
    sheet: Adversary


class CompanyView(View, frozen=True, kw_only=True):
    """The company of The One Ring.

    `heroes` are those neither dead nor retired, in the order they joined. A venture or a
    fellowship phase that is not under way is null. `adversaries` is empty but for game masters.
    """

    heroes: tuple[str, ...]
    fellowship: Gauge
    phase: Literal["adventuring", "fellowship"]
    chapter: int
    fellowship_phase: Respite | None
    sanctuaries: list[str]
    journey: JourneyView | None
    encounter: EncounterView | None
    combat: CombatView | None
    adversaries: list[AdversaryView]


def company_view(game: Game, words: Words, sees_hidden: bool) -> CompanyView:
    fellowship = Gauge(pool(game), len(game.company))
    journey = journey_view(game, game.journey, words) if game.journey else None
    encounter = encounter_view(game.encounter, words) if game.encounter else None
    combat = combat_view(game, game.combat, words, sees_hidden) if game.combat else None
    roster = game.adversaries.items() if sees_hidden else ()
    adversaries = [AdversaryView(id, sheet.name, sheet) for id, sheet in roster]
    rows = {
        "combat": combat_rows(combat) if combat else [],
        "encounter": _encounter_rows(encounter) if encounter else [],
        "journey": _journey_rows(journey, words) if journey else [],
        "sanctuaries": [Row(place) for place in game.sanctuaries],
        "adversaries": adversary_rows(game, words, sees_hidden),
    }
    return CompanyView(
        heroes=ids(game.company),
        fellowship=fellowship,
        phase="fellowship" if game.respite else "adventuring",
        chapter=game.chapters + 1,
        fellowship_phase=game.respite,
        sanctuaries=game.sanctuaries,
        journey=journey,
        encounter=encounter,
        combat=combat,
        adversaries=adversaries,
        display=Display(
            subtitle=words.say("phase", respite=game.respite, chapter=game.chapters + 1),
            scores=[
                Score("fellowship", label(words, "fellowship"), fellowship.current, fellowship.max)
            ],
            badges=[Badge(game.venture.kind, label(words, game.venture.kind))]
            if game.venture
            else [],
            panels=[Panel(id, label(words, id), each) for id, each in rows.items() if each],
        ),
    )


def _encounter_rows(encounter: EncounterView) -> list[Row]:
    guests = (Row(guest.name, guest.text) for guest in encounter.heroes)
    return [Row(encounter.hosts, encounter.text), *guests]


def _journey_rows(journey: JourneyView, words: Words) -> list[Row]:
    return [
        Row(journey.destination or label(words, "journey"), journey.text),
        *([Row(label(words, "stage"), journey.stage.text, marked=True)] if journey.stage else []),
        *(Row(words.name(hero), words.term(role)) for hero, role in journey.roles.items()),
    ]
