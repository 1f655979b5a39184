"""Activities, which take time, and Events, which the game master imposes."""

from collections import Counter
from collections.abc import Iterator

from rollbook_events import ClockAdvanced, Event, Rejection, against_rules, invalid
from rollbook_events.yokai_senso.checks import Attempt
from rollbook_events.yokai_senso.scenes import (
    ActivityStarted,
    CalledOff,
    CallOff,
    EventImposed,
    Impose,
    PassTime,
    StartActivity,
    Task,
)
from rollbook_rules import DAY, HOUR, MINUTE, Chapter, Turn, find_character
from rollbook_rules.yokai_senso.attempts import (
    approach,
    challenge,
    check_may_take_partial,
    find_task,
)
from rollbook_rules.yokai_senso.checks import resolve
from rollbook_rules.yokai_senso.lookup import subject_of
from rollbook_rules.yokai_senso.numbers import secret_number
from rollbook_rules.yokai_senso.rounds import claim_action, claim_help, is_in_the_rounds
from rollbook_rules.yokai_senso.state import CheckOwed, Figure, Game
from rollbook_rules.yokai_senso.trial import weigh

MAX_TASKS = 20
MOST_ENDING_AT_ONCE = 50

chapter = Chapter[Game]()


def stated_time(game: Game, command: StartActivity | Impose | PassTime) -> int:
    """In seconds. Only an Event may take no time."""
    days = command.days + command.months * game.house_rules.month_days
    seconds = days * DAY + command.hours * HOUR + command.minutes * MINUTE
    if not seconds and not isinstance(command, Impose):
        raise invalid("say how long, in 'minutes', 'hours', 'days' or 'months'")
    return seconds


def activity_attempt(
    game: Game, command: StartActivity, by_game_master: bool, by_name: bool = True
) -> Attempt:
    figure = find_character(game, command.character)
    stated = challenge(game, figure, command, by_game_master, by_name)
    attempt = approach(game, stated, command, by_game_master)
    if command.passive:
        check_may_take_partial(game, attempt, in_secret=False)
    return attempt


def company_facing(game: Game, opponent: str | None) -> list[Figure]:
    """Those on whom an Event falls if it names nobody."""
    return [each for id, each in game.characters.items() if not each.hidden and id != opponent]


@chapter.rule
def start_activity(game: Game, command: StartActivity, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    attempt = activity_attempt(
        game, command, turn.by_game_master, turn.corrected("opposed_by_name")
    )
    _check_room(len(game.tasks(figure.id)))
    task = _new_task(game, figure, attempt, command, turn)
    round = None
    if is_in_the_rounds(figure, turn):
        round = claim_action(game, figure)
        yield from claim_help(game, command.helpers, turn)
    yield ActivityStarted(figure.id, task, round)


@chapter.rule
def impose(game: Game, command: Impose, turn: Turn) -> Iterator[Event]:
    named = [subject_of(game, id, turn) for id in dict.fromkeys(command.characters)]
    figures = named or company_facing(game, command.opponent)
    if not figures:
        raise against_rules("there is no player's character to impose it on")
    busy, tasks = Counter(task.attempt.character for task in game.tasks()), []
    for figure in figures:
        attempt = challenge(
            game, figure, command, by_game_master=True, by_name=turn.corrected("opposed_by_name")
        )
        _check_room(busy[figure.id])
        tasks.append(_new_task(game, figure, attempt, command, turn))
    for task in tasks:
        yield EventImposed(task.attempt.character, task, game.narrative)


@chapter.rule
def call_off(game: Game, command: CallOff, turn: Turn) -> Iterator[Event]:
    figure = subject_of(game, command.character, turn)
    tasks = game.tasks(figure.id)
    if not tasks:
        raise against_rules("{name} has no Event or Activity to call off", name=figure.name)
    if command.task is None and len(tasks) > 1:
        raise invalid("{name} has several Events or Activities: give 'task'", name=figure.name)
    task = find_task(game, figure.id, command.task or tasks[0].number)
    if task.imposed and not turn.by_game_master:
        raise against_rules("an Event is pending until made, unless the game master withdraws it")
    if task.secret:
        turn.keep_secret()
    yield CalledOff(figure.id, task.number, task.label, task.imposed)


def let_time_pass(game: Game, seconds: int, turn: Turn) -> Iterator[Event]:
    """Move the clock, and resolve the Activities that fall due.

    Some are left owed instead: an Event is its player's to make, a secret or blind one needs an
    entry of its own, no character makes two checks at once, and one entry holds only so many.
    """
    finishing = _due_by(game, game.clock + seconds)
    yield ClockAdvanced(seconds)
    by_itself, resolved = turn.corrected("choices_outlast_activities"), set[str]()
    for task in finishing:
        if len(resolved) == MOST_ENDING_AT_ONCE and turn.corrected("few_activities_end_at_once"):
            return
        figure = game.characters[task.attempt.character]
        is_private = task.secret or task.blind or figure.hidden
        if not (task.imposed or is_private or figure.id in resolved):
            resolved.add(figure.id)
            yield from resolve(weigh(game, task.attempt, task), turn, by_itself=by_itself)


def _check_room(tasks: int) -> None:
    if tasks >= MAX_TASKS:
        raise Rejection(
            "too_large", "a character may have {limit} Events and Activities", limit=MAX_TASKS
        )


def _new_task(
    game: Game, figure: Figure, attempt: Attempt, command: StartActivity | Impose, turn: Turn
) -> Task:
    seconds = stated_time(game, command)
    event = command if isinstance(command, Impose) else None
    return Task(
        number=secret_number(turn) or figure.last_task + 1,
        attempt=attempt,
        label=figure.sheet.label(attempt.action),
        seconds=seconds,
        due=game.clock + seconds,
        title=command.title,
        imposed=event is not None,
        crossroads=event is not None and event.crossroads,
        danger=event is not None and event.danger,
        secret=turn.audience is not None and not figure.hidden,
        blind=command.blind,
    )


def _due_by(game: Game, clock: int) -> list[Task]:
    return sorted((task for task in game.activities if task.due <= clock), key=lambda t: t.due)


@chapter.effect
def task_set(game: Game, event: ActivityStarted | EventImposed) -> None:
    figure = game.characters[event.character]
    if event.task.number == figure.last_task + 1:
        figure.last_task += 1
    if event.task.due > game.clock:
        game.activities.append(event.task)
    else:
        game.pending.append(CheckOwed(character=event.character, task=event.task))


@chapter.effect
def tasks_fall_due(game: Game, event: ClockAdvanced) -> None:
    due = _due_by(game, game.clock)
    game.activities = [task for task in game.activities if task.due > game.clock]
    game.pending += [CheckOwed(character=task.attempt.character, task=task) for task in due]


@chapter.effect
def called_off(game: Game, event: CalledOff) -> None:
    game.drop_task(event.character, event.task)
