"""Refusing a view of the wrong shape where it is drawn, and not where it is first read."""

from collections.abc import Callable

import msgspec
from msgspec import msgpack, structs

from rollbook_projections.table.display import Display, Pending, View

_read_display = msgpack.Decoder(Display).decode


class WrongView(TypeError):
    """A bug in a game. It names the function that drew the view, and the place in it."""

    def __init__(self, draw: Callable[..., object], fault: str) -> None:
        name = f"{draw.__module__}.{getattr(draw, '__qualname__', draw)}"
        super().__init__(f"{name} gives a wrong view: {fault}")


def checked_view(draw: Callable[..., View], *given: object) -> View:
    """`draw(*given)`. A struct takes any value as it is made, so its display is read back."""
    view: object = draw(*given)
    if not isinstance(view, View):
        raise WrongView(draw, f"expected a View, got {type(view).__name__}")
    try:
        display = _read_display(msgpack.encode(view.display))
    except (msgspec.ValidationError, TypeError) as error:
        raise WrongView(draw, str(error).replace("`$", "`display")) from None
    return view if display == view.display else structs.replace(view, display=display)


def checked_pending(draw: Callable[..., list[Pending]], *given: object) -> list[Pending]:
    items: object = draw(*given)
    if not (isinstance(items, list | tuple) and all(isinstance(each, Pending) for each in items)):
        raise WrongView(draw, "expected a list of Pending")
    return list(items)
