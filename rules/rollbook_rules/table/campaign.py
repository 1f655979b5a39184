"""A campaign's whole state: the table, which undo leaves alone, and the game, which it rewinds."""

from copy import copy

from msgspec import Struct, field

from rollbook_events import Language
from rollbook_events.table.maps import MapSet
from rollbook_events.table.starting_points import StartingPointKept
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.history import History
from rollbook_rules.table.log_state import LogState
from rollbook_rules.table.pace import Pace
from rollbook_rules.table.pages import Journal
from rollbook_rules.table.rulebook import Rulebook
from rollbook_rules.table.turn import Member


class Session(Struct, frozen=True):
    number: int
    title: str | None
    first: int
    last: int | None = None


class Scene(Struct, frozen=True):
    """With `members`, it is secret to them. `seq` is the entry that last opened it.

    That entry's text holds the title. `title` is the id, unless an old entry has it in its body.
    """

    title: str
    members: tuple[str, ...] | None
    seq: int
    open: bool = True
    openings: tuple[int, ...] = ()
    """Every entry that opened it or added members. Each has a title, and all are erased as one."""


class Table(Struct, kw_only=True):
    name: str = ""
    language: Language = "en"
    members: dict[str, Member] = {}
    sessions: list[Session] = []
    commitment: str = ""
    revealed: set[int] = set()
    departures: dict[str, int] = {}
    """The entry at which each former member last left. Their older tokens stay dead."""
    demotions: dict[str, int] = {}
    """The entry at which each member last ceased to be a game master, by leaving or otherwise."""
    former: dict[str, str] = {}
    """The last name of each member who left and has not come back."""
    former_characters: dict[str, str] = {}
    """Last names for the characters that an undo may have removed. A present one goes first."""
    undone: dict[int, int] = {}
    """Each entry that was taken back, and the undo that did it."""
    erased: dict[int, int] = {}
    """Each entry whose text was erased, and the entry that did it."""
    log: LogState = field(default_factory=LogState)
    pace: Pace = field(default_factory=Pace)
    closed: bool = False
    scenes: dict[str, Scene] = {}
    amendments: dict[int, tuple[int, ...]] = {}
    """Each post that was amended, and the entries that did it."""
    pictures: dict[int, tuple[str, ...]] = {}
    """Each post that has pictures and was not erased, and their ids."""
    portraits: dict[str, str] = {}
    """The picture of each character who has one."""
    starting_points: dict[int, StartingPointKept] = {}
    """By the entry that kept each."""
    journal: Journal = field(default_factory=Journal)
    maps: dict[str, MapSet] = {}

    def post_amended_by(self, seq: int) -> int | None:
        return next((post for post, later in self.amendments.items() if seq in later), None)

    @property
    def open_session(self) -> Session | None:
        return self.sessions[-1] if self.sessions and self.sessions[-1].last is None else None


class Campaign:
    """The state after `seq` entries. At 0 it has yet to be created."""

    def __init__(self, campaign_id: str, rulebook: Rulebook[AnyGame]) -> None:
        self.id = campaign_id
        self.rulebook = rulebook
        self.seq = 0
        self.table = Table()
        self.history = History(rulebook, rulebook.state(house_rules=rulebook.house_rules()))

    @property
    def game(self) -> AnyGame:
        return self.history.present

    def showing(self, game: AnyGame) -> "Campaign":
        """The same table with another game, to read or to try a command on."""
        other = copy(self)
        other.history = self.history.showing(game)
        return other
