"""What a game tells a session's recap about an event."""

from typing import Literal, NamedTuple


class Sighting(NamedTuple):
    """The company `went` to a place, or `met` or `fought` someone, of this name."""

    kind: Literal["went", "met", "fought"]
    name: str
