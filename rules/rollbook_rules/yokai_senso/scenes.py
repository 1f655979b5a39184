"""The game master's pacing: narrative mode, danger, rounds and the passing of time."""

from collections.abc import Iterator

from rollbook_events import Event, invalid
from rollbook_events.yokai_senso.scenes import (
    EndRounds,
    NextRound,
    PassTime,
    RoundBegan,
    RoundsEnded,
    SceneSet,
    SetScene,
)
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.activities import let_time_pass, stated_time
from rollbook_rules.yokai_senso.rounds import current_round
from rollbook_rules.yokai_senso.state import Game

chapter = Chapter[Game]()


@chapter.rule
def set_scene(game: Game, command: SetScene, turn: Turn) -> Iterator[Event]:
    if command.narrative is None and command.danger is None:
        raise invalid("give 'narrative' or 'danger', as true or false")
    yield SceneSet(command.narrative, command.danger)


@chapter.rule
def next_round(game: Game, command: NextRound, turn: Turn) -> Iterator[Event]:
    if game.round is not None:
        yield from let_time_pass(game, game.house_rules.round_seconds, turn)
    yield RoundBegan((game.round or 0) + 1)


@chapter.rule
def end_rounds(game: Game, command: EndRounds, turn: Turn) -> Iterator[Event]:
    yield RoundsEnded(current_round(game))
    yield from let_time_pass(game, game.house_rules.round_seconds, turn)


@chapter.rule
def pass_time(game: Game, command: PassTime, turn: Turn) -> Iterator[Event]:
    seconds = stated_time(game, command)
    if game.round is not None:
        yield RoundsEnded(game.round)
    yield from let_time_pass(game, seconds, turn)


@chapter.effect
def scene_set(game: Game, event: SceneSet) -> None:
    if event.narrative is not None:
        game.narrative = event.narrative
    if event.danger is not None:
        game.danger = event.danger
