"""The seam between Rollbook and a game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.resources.abc import Traversable
from typing import Any, Generic, TypeVar

from rollbook_events import Command, Event
from rollbook_projections.table.catalogue import Wording
from rollbook_projections.table.display import Action, Pending, RollShown, Verdict, View
from rollbook_projections.table.forms import Asking, Form
from rollbook_projections.table.preview import Preview
from rollbook_projections.table.sheet_formats import Saves
from rollbook_projections.table.sightings import Sighting
from rollbook_projections.table.view_check import checked_view
from rollbook_projections.table.words import Words
from rollbook_rules import Rulebook
from rollbook_rules.table.game import AnyGame

G = TypeVar("G", bound=AnyGame)

MaySee = Callable[[int, Collection[str] | None], bool]
"""Whether a reader sees the entry with this number and this audience."""


@dataclass(frozen=True, kw_only=True)
class GameSystem(Generic[G]):
    """All that the services know of a game. An entry point in `rollbook.games` names one.

    No function here may change the state that it is given.
    """

    title: str
    rulebook: Rulebook[G]
    wording: Wording
    """A folder that holds `en/*.toml`, and `es/*.toml` if the game speaks Spanish.

    Games that share sentences give a tuple of folders, their own last.
    """

    character: Callable[[G, Any, Words], View]
    company: Callable[[G, Words, bool], View]
    """The last argument says whether the reader is a game master, who sees what is hidden."""

    pending: Callable[[G, Words], list[Pending]] = lambda game, words: []
    show_roll: Callable[[Event, Words], RollShown | None] = lambda event, words: None
    preview: Callable[[G, Command, Words, bool], Preview | None] = lambda *_: None
    """`None` for a command that has no preview. The last argument is as for `company`."""

    forms: Mapping[type[Command], Callable[[G, Asking], Form]] = field(
        default_factory=dict, hash=False
    )
    """What a command's form offers. A function that raises a `Rejection` closes the form."""

    new_verdict: Callable[[Event, Words], Verdict | None] = lambda event, words: None
    """For an event that changes the result of a roll already made."""

    chance: Callable[[G, Event], Fraction | None] = lambda game, event: None
    """The chance that a roll had of passing. Without it, the command's preview is asked."""

    character_for: Callable[[G, Any, Words, MaySee], View] | None = None
    """In place of `character`, for a game whose sheets tell more to those who share a secret."""

    demo: Traversable | None = None
    """A campaign as JSON Lines of commands, none of which is rejected whatever the dice do."""

    kit: Traversable | None = None
    """A folder with the game's own controls for the web table: `kit.js`, and beside it `kit.css`
    and `wording/LANGUAGE.json`. Without one, the game is played through generated forms."""

    shared_kits: Mapping[str, Traversable] = field(default_factory=dict, hash=False)
    """Folders of controls that several games share, by name. Each is served beside the kit."""

    kit_is_joined: bool = False
    """For a built-in game: its kit imports the table's own modules, and is served as one file."""

    saves: Saves[G] | None = None
    """How its sheets are saved to a file, and brought in from one."""

    declarable: Callable[[G, Any, Words], list[Action]] = lambda game, character, words: []
    """The usual actions that a character may declare, if the rulebook has a `turn_order`."""

    cues: Mapping[str, Callable[[Event], bool]] = field(default_factory=dict, hash=False)
    """The moments that a stream may mark, each with its test. The term `cue.ID` names one."""

    recap: Callable[[Event, G], Iterable[Sighting]] | None = None
    """The places and people that an event tells of, for the session's recap. Without it, the recap
    lists the characters whom the sentences name and nobody plays."""

    frequent: Sequence[type[Command]] = ()
    """The commands that most evenings need. Each gets a slash command of its own on Discord."""

    is_generic: bool = False
    """It serves any game. It is listed after the others, whose commands keep their short names."""

    def sheet(self, game: G, character: Any, words: Words, may_see: MaySee) -> View:
        if self.character_for:
            return checked_view(self.character_for, game, character, words, may_see)
        return checked_view(self.character, game, character, words)

    def company_sheet(self, game: G, words: Words, sees_hidden: bool) -> View:
        return checked_view(self.company, game, words, sees_hidden)
