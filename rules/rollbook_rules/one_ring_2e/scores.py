"""Changing a hero's scores, each within its range."""

from collections.abc import Iterable, Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.heroes import Cause, ScoreChanged, ThresholdCrossed
from rollbook_events.one_ring_2e.terms import Score
from rollbook_events.ring.fields import MAX_POINTS
from rollbook_rules import Chapter
from rollbook_rules.one_ring_2e.ratings import conditions
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.thresholds import crossings

chapter = Chapter[Game]()
chapter.records(ThresholdCrossed)


def limits(hero: Hero, score: Score) -> tuple[int, int]:
    match score:
        case "endurance":
            return 0, hero.sheet.endurance
        case "hope" | "scars":
            return 0, hero.sheet.hope
        case "shadow":
            return hero.scars, hero.sheet.hope
    return 0, MAX_POINTS


def change(game: Game, hero: Hero, score: Score, points: int, cause: Cause) -> Iterator[Event]:
    """Change a score by `points`, or by as many as its range allows.

    Two have more to them: use `wounds.change_endurance` and `shadow.gain_shadow`.
    """
    (least, most), now = limits(hero, score), getattr(hero, score)
    if points := min(max(now + points, least), most) - now:
        yield from noting_thresholds(game, [ScoreChanged(hero.id, score, points, cause)], hero)


def noting_thresholds(game: Game, events: Iterable[Event], *heroes: Hero) -> Iterator[Event]:
    """`events`, and then word of any condition that they brought on or ended."""
    rules = game.house_rules
    return crossings(events, heroes, lambda hero: conditions(rules, hero), ThresholdCrossed)


@chapter.effect
def score_changed(game: Game, event: ScoreChanged) -> None:
    hero = game.characters[event.hero]
    setattr(hero, event.score, getattr(hero, event.score) + event.points)
