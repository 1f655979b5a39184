"""The rhythm of a campaign: chapters, and the fellowship phase between adventures."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.growth import (
    AdventuringPhase,
    AdventuringPhaseOpened,
    ChapterEnded,
    EndChapter,
    FellowshipPhase,
    FellowshipPhaseOpened,
)
from rollbook_rules import DAY, Chapter, Turn, find_character
from rollbook_rules.one_ring import journey
from rollbook_rules.one_ring.fellowship import refill_pool, settle_focus
from rollbook_rules.one_ring.rest import advance_clock, check_at_leisure
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Respite
from rollbook_rules.one_ring.wounds import change_endurance, end_scene, relieve
from rollbook_rules.ring.company import company_without

chapter = Chapter[Game]()


def current_respite(game: Game) -> Respite:
    if game.respite is None:
        raise against_rules("only in the fellowship phase")
    return game.respite


@chapter.rule
def end_chapter(game: Game, command: EndChapter, turn: Turn) -> Iterator[Event]:
    took_part = company_without(game, command.absent)
    harmed = {find_character(game, hero).id for hero in command.harmed}
    # The focuses come first: the chapter's end wipes its record of wounds.
    for hero in game.company:
        yield from settle_focus(game, hero, harmed, turn)
    yield ChapterEnded(game.chapters + 1)
    for hero in took_part:
        yield from change(hero, "experience", 1 + command.bonus, "chapter")
    yield from refill_pool(game)
    yield from end_scene(game)


@chapter.rule
def fellowship_phase(game: Game, command: FellowshipPhase, turn: Turn) -> Iterator[Event]:
    check_at_leisure(game)
    if game.respite:
        raise against_rules("a fellowship phase is already open")
    yield from journey.finish(game)
    yield FellowshipPhaseOpened(command.place, command.sanctuary, command.year_end)
    for hero in game.company:
        yield from change_endurance(hero, hero.sheet.endurance, "rest", turn)
        yield from change(hero, "travel_fatigue", -hero.travel_fatigue, "rest")
        yield from relieve(hero, *hero.afflictions)
    yield from refill_pool(game)
    yield from advance_clock(game, command.days * DAY)


@chapter.rule
def adventuring_phase(game: Game, command: AdventuringPhase, turn: Turn) -> Iterator[Event]:
    current_respite(game)
    yield AdventuringPhaseOpened()


@chapter.effect
def chapter_ended(game: Game, event: ChapterEnded) -> None:
    game.chapters = event.chapter
    for hero in game.characters.values():
        hero.wounded_this_chapter = False
        hero.foci = {hero.focus: "none"} if hero.focus else {}


@chapter.effect
def fellowship_phase_opened(game: Game, event: FellowshipPhaseOpened) -> None:
    game.respite = Respite(place=event.place, sanctuary=event.sanctuary, year_end=event.year_end)
    for hero in game.characters.values():
        hero.winded = False


@chapter.effect
def adventuring_phase_opened(game: Game, event: AdventuringPhaseOpened) -> None:
    game.respite = None
