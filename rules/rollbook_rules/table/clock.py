"""Time in the story, counted in seconds from the start of day 0."""

from rollbook_events.table.events import ClockAdvanced
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.game import SECONDS_A_DAY, AnyGame

MINUTE = 60
HOUR = 60 * MINUTE
DAY = SECONDS_A_DAY

chapter = Chapter[AnyGame]()


@chapter.effect
def clock_advanced(game: AnyGame, event: ClockAdvanced) -> None:
    game.clock += event.seconds
