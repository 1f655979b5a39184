"""Where a logged command belongs and why it was played, read without its game."""

from typing import Any, get_args

from msgspec import Raw, Struct, json

from rollbook_events.command import Automatic
from rollbook_events.table.commands import as_sent


class Marks(Struct, gc=False):
    """Part of a logged command's envelope.

    A stored log may come from a plug-in that had fields of its own by these names. A value that
    cannot be the envelope's is read as None.
    """

    type: str
    actor: str
    secret: Any = False
    to: Any = ()
    scene: Any = None
    corrects: Any = None
    automatic: Any = None
    declaration: Any = None

    def __post_init__(self) -> None:
        self.type = as_sent(self.type)
        if not isinstance(self.scene, str):
            self.scene = None
        if not isinstance(self.corrects, int):
            self.corrects = None
        if self.automatic not in _AUTOMATIC:
            self.automatic = self.declaration = None


_AUTOMATIC = get_args(Automatic)
_decode = json.Decoder(Marks).decode


def marks_of(command: bytes | Raw) -> Marks:
    return _decode(command)
