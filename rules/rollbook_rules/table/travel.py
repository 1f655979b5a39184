"""What a game says about maps: what may be painted, and how a route becomes its command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rollbook_events import Command
from rollbook_events.table.maps import Path

MAX_PAINTS = 36


class Route(NamedTuple):
    """`ground` has the paints of each hex that is entered, by layer. It leaves out the first."""

    path: Path
    ground: Sequence[Mapping[str, str]]
    choices: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Travel:
    layers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each layer, such as `terrain`, its paints and their colours: `{"marsh": "#6b8f71"}`."""

    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What else a route's days depend on, such as the season. The first of each is the default."""

    stage: Callable[[Any, Route], Command] | None = None
    """Given the game's state, the command that travels a route. Without it, that is `map.move`."""

    def __post_init__(self) -> None:
        for layer, paints in self.layers.items():
            if len(paints) > MAX_PAINTS:
                raise ValueError(f"the layer '{layer}' has more than {MAX_PAINTS} paints")
