"""What the table is waiting for, each with the buttons that answer it."""

from rollbook_events import Rejection
from rollbook_events.yokai_senso.checks import ACTION_OF_TASK, Check, Choose, Save
from rollbook_events.yokai_senso.vocabulary import Answer
from rollbook_projections import Action, Pending, Words
from rollbook_projections.yokai_senso.shown import task_shown
from rollbook_rules.yokai_senso.state import CheckOwed, Game, OpenChoice, SaveOwed
from rollbook_rules.yokai_senso.trial import trial_of


def pending(game: Game, words: Words) -> list[Pending]:
    return [_pending(game, debt, words) for debt in game.pending]


def _pending(game: Game, debt: OpenChoice | SaveOwed | CheckOwed, words: Words) -> Pending:
    id = debt.character
    kind: str
    match debt:
        case OpenChoice():
            kind, text = debt.offer, words.say(f"offer_{debt.offer}", id=id, source=debt.source)
            answers = [_choice(id, debt.offer, words), _choice(id, "stand", words)]
        case SaveOwed():
            kind, text = "save", words.say("save_owed", id=id, source=debt.source)
            label = game.characters[id].sheet.label
            answers = [
                Action.of(words.say("save_with", label=label(each)), Save(id, each))
                for each in debt.attributes
            ]
            answers.append(_choice(id, "catastrophe", words))
        case CheckOwed():
            kind = "event" if debt.task.imposed else "activity"
            text = words.say("check_owed", task=task_shown(game, debt.task))
            answers = _ways_to_check(game, debt, words)
    return Pending(kind=kind, text=text, character=id, answers=answers)


def _choice(character: str, answer: Answer, words: Words) -> Action:
    return Action.of(words.say(f"answer_{answer}"), Choose(character, answer))


def _ways_to_check(game: Game, debt: CheckOwed, words: Words) -> list[Action]:
    id, number = debt.character, debt.task.number
    action = ACTION_OF_TASK if debt.task.secret else debt.task.attempt.action
    ways = [Action.of(words.say("answer_check"), Check(id, action, task=number))]
    if game.narrative or not debt.task.imposed:
        return ways
    ways.append(Action.of(words.say("answer_safe"), Check(id, action, safe=True, task=number)))
    partial = Check(id, action, passive=True, task=number)
    try:
        trial_of(game, partial, by_game_master=False)
    except Rejection:
        return ways
    return [*ways, Action.of(words.say("answer_passive"), partial)]
