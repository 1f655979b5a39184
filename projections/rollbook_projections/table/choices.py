"""What games' forms share: the character in question, and offering what the rules allow."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from typing import Any, TypeVar

from msgspec import structs

from rollbook_events import Command
from rollbook_projections.table.forms import Asking, Choice, Field, Form
from rollbook_projections.table.words import Words
from rollbook_rules.table.game import AnyGame, Character, GameState

UNUSED = Field(unused=True)

G = TypeVar("G", bound=AnyGame)
C = TypeVar("C", bound=Character)

FormsByCommand = dict[type[Command], Callable[[G, Asking], Form]]


def about_a_character(
    form: Callable[[G, Any, Asking], Form], field: str = "character"
) -> Callable[[G, Asking], Form]:
    """A form that has nothing to say until `field` names a character whom the reader can see."""

    def once_chosen(game: G, asking: Asking) -> Form:
        character = game.characters.get(asking.text(field) or "")
        is_seen = character and (asking.sees_hidden or not character.hidden)
        return form(game, character, asking) if is_seen else Form()

    return once_chosen


def seen(game: GameState[Any, C, Any], asking: Asking) -> dict[str, C]:
    """The characters that the reader can see, by id."""
    everyone = game.characters.items()
    return {id: each for id, each in everyone if asking.sees_hidden or not each.hidden}


def named(characters: Iterable[C]) -> list[Choice]:
    return [Choice(each.id, each.name) for each in characters]


def term_choices(words: Words, ids: Iterable[str]) -> list[Choice]:
    return [Choice(id, words.label(id)) for id in ids]


def offering(choices: list[Choice]) -> Field:
    """An optional field, which is not shown if there is nothing to choose."""
    return Field(choices=choices) if choices else UNUSED


def allowed(
    asking: Asking, choices: list[Choice], command: Callable[[str], Command]
) -> list[Choice]:
    """The choices whose command would be accepted. With none, the first one's refusal is raised.

    If the command has a field `overrule`, a game master is offered what takes one once they ask
    to, or if nothing else is open.
    """
    commands = [command(choice.value) for choice in choices]
    is_open = list(map(asking.allows, commands))
    may_overrule = asking.by_game_master and commands and hasattr(commands[0], "overrule")
    if may_overrule and (asking.values.get("overrule") or not any(is_open)):
        commands = [structs.replace(each, overrule=True) for each in commands]
        is_open = list(map(asking.allows, commands))
    if commands and not any(is_open):
        asking.check(commands[0])
    return list(compress(choices, is_open))


def unused_unless(needed: Mapping[str, object]) -> dict[str, Field]:
    return {field: UNUSED for field, is_needed in needed.items() if not is_needed}
