"""Advancement points: three marks in each skill group, each harder to earn than the last."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.fields import MARKS_A_GROUP
from rollbook_events.one_ring.growth import AwardMark, FellowshipPhaseOpened, MarkEarned
from rollbook_events.one_ring.terms import SKILLS
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import Outcome
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.ratings import GROUP_OF
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()


def earns_mark(game: Game, hero: Hero, skill: str, outcome: Outcome, trait: bool = False) -> bool:
    """The first mark needs a success, the second a six or a trait besides, the third both."""
    if outcome == "failure" or skill not in GROUP_OF or game.respite:
        return False
    merits = (outcome != "success") + trait
    return hero.marks.get(GROUP_OF[skill], 0) <= merits


def award(hero: Hero, skill: str) -> Iterator[Event]:
    group = GROUP_OF[skill]
    yield MarkEarned(hero.id, group, hero.marks.get(group, 0) + 1)
    yield from change(hero, "advancement", 1, "mark")


@chapter.rule
def award_mark(game: Game, command: AwardMark, turn: Turn) -> Iterator[Event]:
    hero, skill = active_hero(game, command.hero), SKILLS.read(command.skill)
    if game.respite:
        raise against_rules("not in the fellowship phase")
    if hero.marks.get(GROUP_OF[skill], 0) >= MARKS_A_GROUP:
        raise against_rules(
            "{hero} has every mark in {group}", hero=hero.name, group=Term(GROUP_OF[skill])
        )
    yield from award(hero, skill)


@chapter.effect
def mark_earned(game: Game, event: MarkEarned) -> None:
    hero = game.characters[event.hero]
    hero.marks[event.group] = event.mark
    hero.last_roll = None


@chapter.effect
def marks_cleared(game: Game, event: FellowshipPhaseOpened) -> None:
    for hero in game.characters.values():
        hero.marks, hero.last_roll = {}, None
