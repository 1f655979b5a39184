"""The state of a campaign of The One Ring, second edition."""

from types import UnionType

from msgspec import Struct, field

from rollbook_events.one_ring_2e.adversaries import Adversary
from rollbook_events.one_ring_2e.combat_events import Orders
from rollbook_events.one_ring_2e.combat_terms import Stance
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.rolls import Rolled, SupportOffered
from rollbook_events.one_ring_2e.sheet import Effect, Sheet
from rollbook_events.one_ring_2e.terms import Affliction, Severity, Undertaking, Venture
from rollbook_events.one_ring_2e.venture_terms import Role
from rollbook_rules.one_ring_2e.battlefield import Combat
from rollbook_rules.one_ring_2e.debts import AnyDebt, BlindRoll, RollOwed
from rollbook_rules.one_ring_2e.ventures import Council, Endeavour, Eye, Journey, Stage
from rollbook_rules.ring.company import RingHero
from rollbook_rules.ring.effects import Readied
from rollbook_rules.ring.ventures import RingGame

VENTURES = ("combat", "council", "endeavour", "journey")
"""The fields of `Game` that hold something under way, the innermost first."""


class Hero(RingHero, kw_only=True):
    """Times such as `dies_at` are by the game's clock."""

    never_drawn = ("last_roll",)

    sheet: Sheet
    endurance: int
    hope: int
    shadow: int = 0
    scars: int = 0
    fatigue: int = 0
    treasure: int = 0
    treasure_at_home: int = 0
    skill_points: int = 0
    adventure_points: int = 0
    heir_points: int = 0
    pack_animals: int = 0

    afflictions: list[Affliction] = []
    """The conditions that were inflicted. `conditions` adds those that follow from the scores."""

    poison: Severity = "moderate"
    treated: bool = False
    treatable_at: int = 0
    curable_at: int = 0
    mends_at: int = 0
    wakes_at: int | None = None
    dies_at: int = 0
    tried_by: list[str] = []
    """While the hero is dying, those who have failed to save them."""
    lost: bool = False
    """Whether it was the Shadow that retired the hero."""

    stance: Stance = "open"
    orders: Orders = Orders()

    roles: tuple[Role, ...] = ()
    focus: str | None = None
    heartened: list[Venture] = []
    """The ventures for which a song lets the hero ignore weariness."""

    last_roll: Rolled | None = None
    icons: int = 0
    """Those of the latest skill roll that are still to spend."""
    spare_dice: int = 0
    """What icons bought for the next roll."""
    has_rolled: bool = False
    readied: list[Readied[Effect]] = []
    laid_conditions: list[str] = []

    @property
    def active(self) -> bool:
        return not self.retired and "dead" not in self.afflictions

    @property
    def able(self) -> bool:
        return self.active and self.endurance > 0 and "unconscious" not in self.afflictions

    def names_of_belongings(self) -> dict[str, str]:
        return {each.id: each.name for each in self.sheet.weapons if each.name}


class Respite(Struct, kw_only=True):
    """A fellowship phase. `raised` is what each hero has bought a rank in."""

    place: str
    year_end: bool
    raised: dict[str, list[str]] = {}
    undertaken: list[tuple[str, Undertaking]] = []


class Song(Struct, kw_only=True):
    """`singers` have tried it in this adventuring phase. It is `spent` once their venture ends."""

    venture: Venture
    singers: list[str] = []
    spent: bool = False


class Game(RingGame[SecondEditionRules, Hero, AnyDebt, Combat], kw_only=True):
    edition = "one_ring_2e"

    offers: list[SupportOffered] = []
    short_rest_day: int = -1
    rests_until: int = -1
    """The company is at a rest for as long as the clock stands here."""

    patron: str | None = None
    patron_bonus: int = 0
    pool_spent: int = 0

    chapters: int = 0
    respite: Respite | None = None
    undertaken: list[Undertaking] = []
    """In the latest fellowship phase. What they bring lasts until the next."""
    songs: dict[str, Song] = {}
    """By title."""
    unshared: int | None = None
    """The Treasure of the latest hoard that nobody has taken."""

    adversaries: dict[str, Adversary] = {}

    council: Council | None = None
    endeavour: Endeavour | None = None
    journey: Journey | None = None
    eye: Eye = field(default_factory=Eye)

    @property
    def stage(self) -> Stage | None:
        return self.journey.stage if self.journey else None

    @property
    def company(self) -> list[Hero]:
        """The heroes who are neither dead nor retired, in the order they joined."""
        return [hero for hero in self.characters.values() if hero.active]

    @property
    def underway(self) -> list[str]:
        return [venture for venture in VENTURES if getattr(self, venture, None)]

    def at_stake(self, purposes: type | UnionType) -> list[RollOwed | BlindRoll]:
        """The rolls of those purposes that are owed, or whose consequences wait."""
        return [
            debt
            for debt in self.pending
            if isinstance(debt, RollOwed | BlindRoll) and isinstance(debt.purpose, purposes)
        ]
