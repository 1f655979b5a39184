"""The sections of the game, joined into what a `GameSystem` asks for."""

from fractions import Fraction

from rollbook_events import Command, Event
from rollbook_projections import Badge, Pending, Preview, RollShown, Words
from rollbook_projections.one_ring_2e import (
    belongings,
    combat,
    councils,
    eye,
    fellowship,
    health,
    journey,
    rolls,
    solo,
)
from rollbook_projections.one_ring_2e.odds import preview_of_roll
from rollbook_rules.one_ring_2e.state import Game, Hero

SECTIONS = [
    rolls.SECTION,
    health.SECTION,
    belongings.SECTION,
    fellowship.SECTION,
    combat.SECTION,
    councils.SECTION,
    journey.SECTION,
    eye.SECTION,
    solo.SECTION,
]

FORMS = {command: form for each in SECTIONS for command, form in each.forms.items()}
CUES = {cue: test for each in SECTIONS for cue, test in each.cues.items()}
FREQUENT = [command for each in SECTIONS for command in each.frequent]


def pending(game: Game, words: Words) -> list[Pending]:
    return [card for each in SECTIONS for card in each.pending(game, words)]


def badges(game: Game, hero: Hero, words: Words) -> list[Badge]:
    return [badge for each in SECTIONS for badge in each.badges(game, hero, words)]


def show_roll(event: Event, words: Words) -> RollShown | None:
    return next(filter(None, (each.show_roll(event, words) for each in SECTIONS)), None)


def chance(game: Game, event: Event) -> Fraction | None:
    chances = (each.chance(game, event) for each in SECTIONS)
    return next((each for each in chances if each is not None), None)


def preview(game: Game, command: Command, words: Words, sees_hidden: bool) -> Preview | None:
    for each in SECTIONS:
        if draw := each.previews.get(type(command)):
            return draw(game, command, words, sees_hidden)
        if attempt_of := each.attempts.get(type(command)):
            return preview_of_roll(attempt_of, game, command, words, sees_hidden)
    return None
