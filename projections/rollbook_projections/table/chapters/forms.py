"""The forms of the shared chapters' commands, by the pattern that each was made from."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import structs

from rollbook_events import Command, against_rules
from rollbook_events.table.chapters.conditions import LayCondition
from rollbook_events.table.chapters.edits import EditSheet, RuleOnEdit, WithdrawEdit
from rollbook_events.table.chapters.rolls import RuleOnBlindRoll, Settle
from rollbook_projections.table.choices import UNUSED, allowed, named, seen
from rollbook_projections.table.forms import Asking, Choice, Field, Form
from rollbook_rules.table.chapters.edits import Edits, Proposal
from rollbook_rules.table.game import AnyGame


def _noun(asking: Asking) -> str:
    """What the game calls the command's `character`."""
    return asking.kind.__struct_encode_fields__[0]


def _of_those_waiting(game: AnyGame, asking: Asking, *rest: object) -> Form:
    kind: Callable[..., Command] = asking.kind
    everyone, noun = seen(game, asking), _noun(asking)
    chosen = everyone.get(asking.text(noun) or "")
    if chosen:
        asking.check(kind(chosen.id, *rest))
    choices = allowed(asking, named(everyone.values()), lambda id: kind(id, *rest))
    return Form(fields={noun: Field(choices=choices)})


def ruling(game: AnyGame, asking: Asking) -> Form:
    """For a command whose fields are a character and a yes or no."""
    return _of_those_waiting(game, asking, False)


def _settle(game: AnyGame, asking: Asking) -> Form:
    if all(isinstance(debt, Proposal) for debt in game.pending):
        raise against_rules("nothing is owed")
    return Form()


def _lay_condition(game: AnyGame, asking: Asking) -> Form:
    bearer = seen(game, asking).get(asking.text(_noun(asking)) or "")
    if bearer is None:
        return Form()
    if not bearer.laid_conditions:
        return Form(fields={"lift": UNUSED})
    borne = [Choice(text, text) for text in bearer.laid_conditions]
    return Form(fields={"text": Field(choices=borne)} if asking.values.get("lift") else {})


def _edit_sheet(game: AnyGame, asking: Asking) -> Form:
    """It starts from the sheet as it stands."""
    fields = {"was": UNUSED} | ({} if asking.by_game_master else {"player": UNUSED})
    character = seen(game, asking).get(asking.text(_noun(asking)) or "")
    if character is None:
        return Form(fields=fields)
    values = structs.asdict(character.sheet) | {"name": character.name, "player": character.player}
    for name, value in values.items():
        if value is not None:
            fields.setdefault(name, Field(value=msgspec.to_builtins(value)))
    edits = asking.rulebook.own.keepers[Proposal]
    assert isinstance(edits, Edits)
    waits = not asking.by_game_master and edits.needs_consent(game, character)
    return Form(text=asking.words.say("numbers_need_consent") if waits else None, fields=fields)


FORMS: dict[type[Command], Callable[[Any, Asking], Form]] = {
    RuleOnBlindRoll: ruling,
    RuleOnEdit: ruling,
    WithdrawEdit: _of_those_waiting,
    Settle: _settle,
    LayCondition: _lay_condition,
    EditSheet: _edit_sheet,
}
