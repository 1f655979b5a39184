"""Changing a hero's scores, each within its range."""

from collections.abc import Iterable, Iterator

from rollbook_events import Event
from rollbook_events.one_ring.heroes import Cause, ScoreChanged, ThresholdCrossed
from rollbook_events.one_ring.terms import Score
from rollbook_events.ring.fields import MAX_POINTS
from rollbook_rules import Chapter
from rollbook_rules.one_ring.conditions import conditions
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.thresholds import crossings

chapter = Chapter[Game]()
chapter.records(ThresholdCrossed)

_WITH_THRESHOLDS = ("endurance", "hope", "shadow", "travel_fatigue", "treasure")


def limits(hero: Hero, score: Score) -> tuple[int, int]:
    match score:
        case "endurance":
            return 0, hero.sheet.endurance
        case "hope":
            return 0, hero.sheet.hope
        case "shadow":
            return hero.permanent_shadow, MAX_POINTS
    return 0, MAX_POINTS


def change(hero: Hero, score: Score, points: int, cause: Cause) -> Iterator[Event]:
    """Change a score by `points`, or by as many as its range allows.

    Endurance has more to it: `wounds.change_endurance` is the way to change that.
    """
    (least, most), now = limits(hero, score), getattr(hero, score)
    if points := min(max(now + points, least), most) - now:
        changed = [ScoreChanged(hero.id, score, points, cause)]
        yield from noting_thresholds(changed, hero) if score in _WITH_THRESHOLDS else changed


def noting_thresholds(events: Iterable[Event], *heroes: Hero) -> Iterator[Event]:
    """`events`, and then word of any condition that they brought on or ended."""
    return crossings(events, heroes, conditions, ThresholdCrossed)


@chapter.effect
def score_changed(game: Game, event: ScoreChanged) -> None:
    hero = game.characters[event.hero]
    setattr(hero, event.score, getattr(hero, event.score) + event.points)
