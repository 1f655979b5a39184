"""A command or an event of both editions is declared once, and each subclasses it with its tag."""

from functools import cache
from typing import TypeVar, cast

from rollbook_events import Command, Event

T = TypeVar("T", bound=Command | Event)


class SharedCommand(Command, frozen=True):
    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__mro__[1].__doc__


class SharedEvent(Event, frozen=True):
    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__mro__[1].__doc__


def in_edition(shared: type[T], game: str) -> type[T]:
    """The subclass that bears the game's tag."""
    return cast("type[T]", _subclass(cast("type", shared), game))


@cache
def _subclass(shared: type[Command | Event], game: str) -> type:
    return next(each for each in shared.__subclasses__() if each.type_name().startswith(f"{game}."))
