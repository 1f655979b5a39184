"""The rhythm of a campaign: sessions, and the fellowship phase between adventures."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, against_rules, invalid
from rollbook_events.one_ring_2e.growth import (
    AdventuringPhase,
    AdventuringPhaseOpened,
    Award,
    ChapterEnded,
    EndChapter,
    FellowshipPhase,
    FellowshipPhaseOpened,
)
from rollbook_events.one_ring_2e.heroes import HeroRetired
from rollbook_events.one_ring_2e.sheet import MAX_AGE
from rollbook_rules import DAY, Chapter, Turn
from rollbook_rules.one_ring_2e.abilities import end_scene
from rollbook_rules.one_ring_2e.fellowship import refill_pool
from rollbook_rules.one_ring_2e.ratings import is_overshadowed
from rollbook_rules.one_ring_2e.rest import advance_clock, check_not_during
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.shadow import grieve_for
from rollbook_rules.one_ring_2e.state import Game, Hero, Respite
from rollbook_rules.one_ring_2e.wounds import change_endurance, relieve
from rollbook_rules.ring.company import company_without, named_heroes

chapter = Chapter[Game]()


def current_respite(game: Game) -> Respite:
    if game.respite is None:
        raise against_rules("only in the fellowship phase")
    return game.respite


def _earn(game: Game, hero: Hero, skill_points: int, adventure_points: int) -> Iterator[Event]:
    yield from change(game, hero, "skill_points", skill_points, "award")
    yield from change(game, hero, "adventure_points", adventure_points, "award")


@chapter.rule
def award(game: Game, command: Award, turn: Turn) -> Iterator[Event]:
    if not (command.skill_points or command.adventure_points):
        raise invalid("give some 'skill_points' or 'adventure_points'")
    if not (heroes := named_heroes(game, command.heroes) or game.company):
        raise against_rules("there is no hero to take part")
    for hero in heroes:
        yield from _earn(game, hero, command.skill_points, command.adventure_points)


@chapter.rule
def end_chapter(game: Game, command: EndChapter, turn: Turn) -> Iterator[Event]:
    """In solo play experience comes by milestones instead."""
    rules, attended = game.house_rules, company_without(game, command.absent)
    earned = {
        kind: command.bonus + n * (not rules.solo) for kind, n in rules.session_points.items()
    }
    harmed = named_heroes(game, command.harmed)
    yield ChapterEnded(game.chapters + 1)
    for hero in harmed:
        yield from grieve_for(game, hero)
    for hero in attended:
        yield from _earn(game, hero, earned["skill_points"], earned["adventure_points"])
    yield from refill_pool(game)
    yield from end_scene(game)


@chapter.rule
def fellowship_phase(game: Game, command: FellowshipPhase, turn: Turn) -> Iterator[Event]:
    check_not_during(game, *game.underway)
    if game.respite:
        raise against_rules("a fellowship phase is already open")
    for hero in filter(is_overshadowed, game.company):
        yield HeroRetired(hero.id, lost=True)
    yield FellowshipPhaseOpened(command.place, command.year_end)
    for hero in game.company:
        yield from _recover(game, hero, command)
    yield from refill_pool(game)
    yield from advance_clock(game, command.days * DAY, turn)


def _recover(game: Game, hero: Hero, phase: FellowshipPhase) -> Iterator[Event]:
    sheet, is_yule = hero.sheet, phase.year_end
    yield from relieve(hero, *hero.afflictions)
    yield from change_endurance(game, hero, sheet.endurance, "rest")
    yield from change(game, hero, "fatigue", -hero.fatigue, "rest")
    hope = sheet.hope if is_yule else sheet.attributes["heart"]
    yield from change(game, hero, "hope", hope, "rest")
    yield from change(game, hero, "shadow", -phase.shadow, "rest")
    yield from _earn(game, hero, sheet.attributes["wits"] if is_yule else 0, 0)


@chapter.rule
def adventuring_phase(game: Game, command: AdventuringPhase, turn: Turn) -> Iterator[Event]:
    current_respite(game)
    yield AdventuringPhaseOpened()


@chapter.effect
def chapter_ended(game: Game, event: ChapterEnded) -> None:
    game.chapters = event.chapter


@chapter.effect
def fellowship_phase_opened(game: Game, event: FellowshipPhaseOpened) -> None:
    game.respite, game.undertaken = Respite(place=event.place, year_end=event.year_end), []
    for hero in game.company if event.year_end else ():
        if hero.sheet.age is not None:
            hero.sheet = structs.replace(hero.sheet, age=min(hero.sheet.age + 1, MAX_AGE))


@chapter.effect
def adventuring_phase_opened(game: Game, event: AdventuringPhaseOpened) -> None:
    game.respite = None
