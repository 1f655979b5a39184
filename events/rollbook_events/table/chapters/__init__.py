"""The commands and events of the chapters that any game may take.

An event is the same class in every game. A command is a pattern with no tag, from which each game
gets one of its own.
"""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from msgspec import defstruct, field, structs

from rollbook_events.command import Command

C = TypeVar("C", bound=Command)


def for_game(
    pattern: type[C],
    game: str,
    verb: str,
    noun: str = "character",
    fields: Iterable[tuple[str, Any, Any]] = (),
    added_in: int = 1,
) -> type[C]:
    """The command `game.verb`. Its field `character` is called `noun` outside Python."""
    subject = next(each for each in structs.fields(pattern) if each.name == "character")
    declared = defstruct(
        pattern.__name__,
        [(subject.name, subject.type, field(default=subject.default, name=noun)), *fields],
        bases=(pattern,),
        module=f"{pattern.__module__}.{game}",
        namespace={"__doc__": pattern.__doc__, "added_in": added_in},
        tag=f"{game}.{verb}",
    )
    return cast("type[C]", declared)
