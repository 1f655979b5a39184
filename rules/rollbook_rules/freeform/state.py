"""The state of a campaign of `freeform`."""

from msgspec import Struct

from rollbook_events.freeform.characters import FreeformRules
from rollbook_events.freeform.company import TableEntry
from rollbook_events.freeform.rolls import Leaning
from rollbook_events.freeform.sheet import Limits, Sheet
from rollbook_rules import Call, Character, GameState, Proposal


class Figure(Character, kw_only=True):
    """`values` say where each counter stands."""

    sheet: Sheet
    values: dict[str, int]
    laid_conditions: list[str] = []

    @property
    def numbers(self) -> dict[str, int]:
        """What a formula's `@id` stands for."""
        return self.sheet.stats | self.values

    def names_of_belongings(self) -> dict[str, str]:
        return {id: self.sheet.label(id) for id in sorted(self.sheet.ids)}


class RollOwed(Call, tag="roll", kw_only=True):
    edge: Leaning | None = None
    target: int | None = None


class Template(Struct, frozen=True):
    name: str
    sheet: Sheet
    values: dict[str, int]


class CompanyCounter(Struct):
    id: str
    name: str
    value: int
    limits: Limits
    is_clock: bool


class RandomTable(Struct, frozen=True):
    name: str
    formula: str
    entries: list[TableEntry]


class Place(Struct, frozen=True):
    """A place in the order of turns. Its number stays the same when the order changes."""

    number: int
    name: str
    initiative: int
    character: str | None
    hidden: bool


class Order(Struct, kw_only=True):
    """Round 0 is for rolling initiative. `up` is the number of the place whose turn it is.

    `unattended` counts the latest turns in a row that were ended by their default answer.
    """

    no_parts_in = ("awaited", "places")  # The turn must pass in public, past a `hidden` place too.

    awaited: list[str]
    places: list[Place] = []
    last_number: int = 0
    round: int = 0
    up: int = 0
    unattended: int = 0

    @property
    def current(self) -> Place | None:
        return next((each for each in self.places if each.number == self.up), None)

    def place_of(self, character: str) -> Place | None:
        return next((each for each in self.places if each.character == character), None)

    def is_up(self, character: str) -> bool:
        return self.current is not None and self.current.character == character


class Game(GameState[FreeformRules, Figure, RollOwed | Proposal], kw_only=True):
    """A counter or an order of turns that begins in secret stays so, since each is a part."""

    no_parts_in = ("templates", "tables")

    templates: dict[str, Template] = {}
    counters: list[CompanyCounter] = []
    tables: dict[str, RandomTable] = {}
    order: Order | None = None

    @property
    def party(self) -> list[Figure]:
        return [each for each in self.characters.values() if not each.hidden]
