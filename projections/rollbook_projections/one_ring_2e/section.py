"""What a section of the rules brings to the game's views, forms and overlay."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rollbook_events import Command, Event
from rollbook_projections import Asking, Badge, Form, Pending, Preview, RollShown, Words
from rollbook_rules.one_ring_2e.rolls import Attempt
from rollbook_rules.one_ring_2e.state import Game, Hero

Forms = Mapping[type[Command], Callable[[Game, Asking], Form]]


@dataclass(frozen=True, kw_only=True)
class Section:
    """The fields are those of `GameSystem`, but for the last three. `None` means not this one's."""

    forms: Forms = field(default_factory=dict)
    cues: Mapping[str, Callable[[Event], bool]] = field(default_factory=dict)
    frequent: Sequence[type[Command]] = ()
    pending: Callable[[Game, Words], Iterable[Pending]] = lambda game, words: ()
    show_roll: Callable[[Event, Words], RollShown | None] = lambda event, words: None
    chance: Callable[[Game, Event], Fraction | None] = lambda game, event: None

    previews: Mapping[type[Command], Callable[[Game, Any, Words, bool], Preview]] = field(
        default_factory=dict
    )
    """By command. The last argument says whether the reader sees what is hidden."""

    attempts: Mapping[type[Command], Callable[[Game, Any], Attempt]] = field(default_factory=dict)
    """The commands whose preview is the odds of one hero's roll, each with its way to that roll."""

    badges: Callable[[Game, Hero, Words], Iterable[Badge]] = lambda game, hero, words: ()
    """For a hero's view."""
