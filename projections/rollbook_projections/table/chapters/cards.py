"""What the table is told of the debts that the shared chapters keep."""

from collections.abc import Callable, Iterable
from typing import Any

from rollbook_events import Command, Rejection
from rollbook_projections.table.chapters.differences import differences
from rollbook_projections.table.display import Action, Badge, Pending
from rollbook_projections.table.words import Words
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.chapters.blind_rolls import BlindRolls, HeldRoll
from rollbook_rules.table.chapters.calls import Call, Calls, terms_of
from rollbook_rules.table.chapters.edits import Edits, Proposal
from rollbook_rules.table.game import AnyGame


def buttons(words: Words, **commands: Command) -> list[Action]:
    """A button for each command, labelled with the phrase that names it."""
    return [Action.of(words.say(phrase), command) for phrase, command in commands.items()]


def laid_badges(conditions: Iterable[str]) -> list[Badge]:
    """For conditions in the game master's own words."""
    return [Badge(f"laid:{text}", text, "warning") for text in conditions]


def card(keeper: Chapter[Any], game: AnyGame, debt: Any, words: Words) -> Pending:
    """A debt has buttons only when it is the one that they would settle."""
    if isinstance(keeper, Calls):
        return _call(keeper, game, debt, words)
    if isinstance(keeper, BlindRolls):
        return _held(keeper, game, debt, words)
    assert isinstance(keeper, Edits), "no other chapter keeps a debt"
    return proposal_card(keeper, game, debt, words)


def _call(calls: Calls[Any, Any], game: AnyGame, call: Call, words: Words) -> Pending:
    phrase = "owes_secret_call" if call.secret else "owes_call"
    return Pending(
        kind="roll",
        text=words.say(phrase, call=call, terms=terms_of(call, Call)),
        character=call.character,
        answers=[Action.of(words.say("roll"), each) for each in calls.defaults(game, call)],
    )


def _held(blind: BlindRolls[Any, Any], game: AnyGame, held: HeldRoll, words: Words) -> Pending:
    id, rule_on = held.character, blind.rule_on_command
    answers = buttons(words, apply_roll=rule_on(id, True), drop_roll=rule_on(id, False))
    return Pending(
        kind="blind_roll",
        text=words.say("blind_roll_waits", character=id),
        answers=answers if held is blind.oldest(game, id) else [],
        secret=game.characters[id].hidden,
    )


def proposal_card(
    edits: Edits[Any],
    game: AnyGame,
    proposal: Proposal,
    words: Words,
    told: Callable[[str, Any, Any, Words], list[str]] = differences,
    *,
    secret: bool = False,
) -> Pending:
    """`told` lists the differences between a character's sheet and the one that is asked for."""
    character = game.characters[proposal.character]
    id, answers = character.id, buttons(words, refuse=edits.rule_on_command(character.id, False))
    try:
        changes = told(id, character.sheet, edits.as_proposed(game, proposal), words)
        answers = buttons(words, allow=edits.rule_on_command(id, True)) + answers
    except Rejection as rejection:
        changes = [words.say("edit_unfit", cause=words.refusal(rejection))]
    text = words.say("proposes_edit", character=id, differences=changes)
    secret = secret or character.hidden
    return Pending(kind="edit", text=text, answers=answers, optional=True, secret=secret)
