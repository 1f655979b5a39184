"""What the table is waiting for, each with the buttons that answer it."""

from rollbook_events import Rejection
from rollbook_events.yokai_senso.checks import ACTION_OF_TASK, Check, Choose, Save
from rollbook_events.yokai_senso.sheets import Sheet
from rollbook_events.yokai_senso.vocabulary import Answer
from rollbook_projections import Action, Pending, Words
from rollbook_projections.table.chapters.cards import proposal_card
from rollbook_projections.yokai_senso.shown import task_shown
from rollbook_rules.yokai_senso import edits
from rollbook_rules.yokai_senso.attempts import check_may_take_partial
from rollbook_rules.yokai_senso.rows import changes_between
from rollbook_rules.yokai_senso.state import (
    AnyDebt,
    CheckOwed,
    EditWaiting,
    Game,
    OpenChoice,
    SaveOwed,
)


def pending(game: Game, words: Words) -> list[Pending]:
    return [_pending(game, debt, words).about(debt) for debt in game.pending]


def _pending(game: Game, debt: AnyDebt, words: Words) -> Pending:
    match debt:
        case OpenChoice():
            return Pending(
                kind=debt.offer,
                text=words.say(f"offer_{debt.offer}", id=debt.character, source=debt.source),
                character=debt.character,
                answers=[_choice(debt, debt.offer, words), _choice(debt, "stand", words)],
            )
        case SaveOwed():
            return Pending(
                kind="save",
                text=words.say("save_owed", id=debt.character, source=debt.source),
                character=debt.character,
                answers=[*_ways_to_save(game, debt, words), _choice(debt, "catastrophe", words)],
                secret=debt.covert_trouble is not None,
            )
        case CheckOwed():
            return Pending(
                kind="event" if debt.task.imposed else "activity",
                text=words.say("check_owed", task=task_shown(game, debt.task)),
                character=debt.character,
                answers=_ways_to_check(game, debt, words),
            )
        case EditWaiting(secret=secret):
            return proposal_card(edits.chapter, game, debt, words, _changes_told, secret=secret)


def _choice(debt: OpenChoice | SaveOwed, answer: Answer, words: Words) -> Action:
    return Action.of(words.say(f"answer_{answer}"), Choose(debt.character, answer, debt.number))


def _ways_to_save(game: Game, debt: SaveOwed, words: Words) -> list[Action]:
    id, sheet = debt.character, game.characters[debt.character].sheet
    return [
        Action.of(words.say("save_with", label=sheet.label(each)), Save(id, each, owed=debt.number))
        for each in debt.attributes
        if each in sheet.attributes
    ]


def _ways_to_check(game: Game, debt: CheckOwed, words: Words) -> list[Action]:
    id, number = debt.character, debt.task.number
    action = ACTION_OF_TASK if debt.task.secret else debt.task.attempt.action
    ways = [Action.of(words.say("answer_check"), Check(id, action, task=number))]
    if game.narrative or not debt.task.imposed:
        return ways
    ways.append(Action.of(words.say("answer_safe"), Check(id, action, safe=True, task=number)))
    try:
        check_may_take_partial(game, debt.task.attempt, in_secret=False, danger=debt.task.danger)
    except Rejection:
        return ways
    partial = Check(id, action, passive=True, task=number)
    return [*ways, Action.of(words.say("answer_passive"), partial)]


def _changes_told(character: str, old: Sheet, new: Sheet, words: Words) -> list[str]:
    def value(sheet: Sheet, table: str, id: str) -> object:
        held = getattr(sheet, table).get(id)
        return " + ".join(map(sheet.label, held)) if isinstance(held, list) else held

    changes = changes_between(old, new)
    return [
        words.say(
            "row_changed",
            label=(new if id in new.labels else old).label(id),
            is_passive=table == "passives",
            was=value(old, table, id),
            now=value(new, table, id),
        )
        for table in ("attributes", "actions", "passives")
        for id in getattr(changes, table)
    ]
