"""Making a check, and what it leaves behind."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.yokai_senso.burdens import TroubleGained
from rollbook_events.yokai_senso.checks import Check, Checked, ChoiceOffered
from rollbook_events.yokai_senso.scenes import Task
from rollbook_rules import Chapter, Turn
from rollbook_rules.yokai_senso.degrees import Outcome, outcome_of
from rollbook_rules.yokai_senso.numbers import secret_number, trouble_numbers
from rollbook_rules.yokai_senso.rounds import claim_action, claim_help, is_in_the_rounds
from rollbook_rules.yokai_senso.saving_throws import demand_save
from rollbook_rules.yokai_senso.state import CheckOwed, Game
from rollbook_rules.yokai_senso.throws import throw_dice
from rollbook_rules.yokai_senso.trial import Trial, trial_of

chapter = Chapter[Game]()


@chapter.rule
def check(game: Game, command: Check, turn: Turn) -> Iterator[Event]:
    trial = trial_of(game, command, turn.by_game_master, turn.corrected("opposed_by_name"))
    figure = trial.figure
    is_bound = not trial.covert and is_in_the_rounds(figure, turn)
    is_extra = command.reaction or trial.task or not is_bound
    round = None if is_extra else claim_action(game, figure)
    if is_bound:
        yield from claim_help(game, command.helpers, turn)
    if trial.blind or command.blind:
        turn.keep_blind()
    elif figure.hidden or trial.covert:
        turn.keep_secret()
    elif trial.task and trial.task.secret:
        _keep_as_secret_as(game, trial.task, figure.player or turn.actor, turn)
    yield from resolve(trial, turn, reaction=command.reaction, round=round)


def _keep_as_secret_as(game: Game, task: Task, player: str, turn: Turn) -> None:
    if debt := next((each for each in game.owed(CheckOwed) if each.task is task), None):
        turn.keep_as_secret_as(debt, player)
    else:
        turn.keep_secret(player)


def resolve(
    trial: Trial,
    turn: Turn,
    *,
    reaction: bool = False,
    round: int | None = None,
    by_itself: bool = False,
) -> Iterator[Event]:
    figure, attempt, task = trial.figure, trial.attempt, trial.task
    reading, dice, added = throw_dice(trial, turn.dice)
    outcome = outcome_of(trial, reading)
    label = figure.sheet.label(attempt.action)
    for_game_masters = figure.hidden or trial.covert or trial.blind
    numbers = trouble_numbers(figure, turn, covert=trial.covert or trial.blind)
    yield Checked(
        character=figure.id,
        action=attempt.action,
        label=label,
        dice=dice,
        added=added,
        bonus=trial.bonus,
        obstacle=attempt.obstacle,
        total=reading.total,
        degree=outcome.degree,
        passed=outcome.passed,
        consequence=outcome.consequence,
        complication=outcome.complication,
        catastrophe=outcome.catastrophe,
        hindered=trial.hindered,
        safe=trial.throw.safe,
        passive=trial.passive_total is not None,
        cd=trial.cd if for_game_masters or not trial.cd_is_hidden else None,
        special=reading.special,
        capped=trial.capped,
        narrative=trial.narrative,
        covert=trial.covert,
        reaction=reaction,
        helpers=attempt.helpers,
        opponent=attempt.opponent,
        task=task.number if task else None,
        title=task.title if task else None,
        round=round,
        blind=trial.blind,
        by_itself=by_itself,
        number=secret_number(turn),
    )
    # What follows shows on the sheet, which must not say what a secret check was for.
    source = label if turn.audience is None or figure.hidden else None
    yield from _aftermath(trial, outcome, source, numbers)


def _aftermath(
    trial: Trial, outcome: Outcome, source: str | None, numbers: Iterator[int]
) -> Iterator[Event]:
    figure, unseen = trial.figure, trial.covert or trial.blind
    if outcome.consequence:
        yield TroubleGained(figure.id, next(numbers), "consequence", source, unseen)
    if outcome.complication:
        yield TroubleGained(figure.id, next(numbers), "complication", source, unseen)
    if outcome.catastrophe:
        yield TroubleGained(figure.id, next(numbers), "catastrophe", source, unseen)
    if outcome.calls_for_save:
        yield demand_save(trial, source)
    if outcome.offer and not unseen:
        at_stake = figure.troubles[-1].number if outcome.offer == "cancel" else None
        yield ChoiceOffered(figure.id, outcome.offer, source, at_stake)


@chapter.effect
def checked(game: Game, event: Checked) -> None:
    figure = game.characters[event.character]
    if not event.covert:
        figure.counted_checks += event.number is None
        figure.last_check = event.number or figure.counted_checks
    if event.task is not None:
        game.drop_task(event.character, event.task)
