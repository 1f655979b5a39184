"""What a rule is told besides the state and the command."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from msgspec import Struct, json

from rollbook_events.entry import Body
from rollbook_events.revisions import Revision
from rollbook_events.table.commands import Role
from rollbook_events.table.maps import MapSet
from rollbook_rules.table.dice import Dice
from rollbook_rules.table.game import Character, Debt


class Member(Struct, frozen=True):
    role: Role
    name: str


def player_of(character: Character, members: Mapping[str, Member]) -> str | None:
    """A character's player, unless they have left or only watch, or it is taken over."""
    member = members.get(character.player or "")
    plays = member is not None and member.role != "spectator" and not character.taken_over
    return character.player if plays else None


class Cited(Struct, frozen=True):
    """What the log holds about the earlier entry that a command names."""

    actor: str
    secret: bool
    has_text: bool
    audience: list[str] = []
    type: str = ""
    markdown: bool = False
    """How a post's words are read. No rule may ask, since an audit does not keep it."""

    @classmethod
    def of(cls, body: Body[Any], *, has_text: bool) -> Self:
        command, is_secret = json.decode(body.command), body.audience is not None
        actor, is_rich = command["actor"], bool(command.get("markdown") or command.get("page"))
        return cls(actor, is_secret, has_text, body.audience or [], command["type"], is_rich)


class Custody(Struct, frozen=True):
    """What only the keeper of the log knows, for the few commands that need it."""

    seed: str = ""
    next_commitment: str = ""
    cited: Cited | None = None


@dataclass(slots=True)
class Turn:
    """One command's moment at the table."""

    actor: str
    members: Mapping[str, Member]
    dice: Dice
    custody: Custody
    audience: set[str] | None
    """Who sees the entry besides the game masters, or `None` if everyone does."""
    corrections: Mapping[str, bool] = field(default_factory=dict)
    seq: int = 0
    """The number of the entry that is being decided."""
    scene_audience: set[str] | None = None
    """The `audience`, where the entry is secret only through its scene or through its causes."""
    declared: Collection[str] = ()
    """The characters whose declared actions are waiting for their turns."""
    witnesses: Callable[[Debt], Collection[str]] = lambda debt: ()
    """The members of the limited scene through which alone a debt is secret, if any."""
    kept_from: Callable[[str], Collection[str]] = lambda member: ()
    """The paths of the state's secret parts that a member does not know of, such as `combat`."""
    shared_with: Callable[[str], Collection[str] | None] = lambda path: None
    """Who saw the part at a path come, besides the game masters, or `None` if it is no secret."""
    revision: Revision | None = None
    """In an audit, the revision that the entry names."""
    maps: Mapping[str, MapSet] = field(default_factory=dict)

    @property
    def by_game_master(self) -> bool:
        return self.members[self.actor].role == "gm"

    def corrected(self, name: str) -> bool:
        """Whether a correction is in force: always, but in the audit of an older entry."""
        if name not in self.corrections:
            raise LookupError(f"the rulebook lists no correction '{name}'")
        return self.corrections[name]

    def player_of(self, character: Character) -> str | None:
        """The player who acts for a character now, or `None` if that falls to a game master."""
        return player_of(character, self.members)

    def is_secret_in_itself(self) -> bool:
        """Whether the entry is secret, and not only through its scene or its causes.

        Dice may depend on this, but not on those: the trial that finds the causes must roll no die
        that the entry lacks, or an audit could not repeat it.
        """
        return self.audience is not None and self.audience is not self.scene_audience

    def is_more_secret_than(self, *paths: str) -> bool:
        """Whether someone knows of those parts of the state, such as `combat`, and not of this."""
        if self.audience is None:
            return False
        circles = [each for each in map(self.shared_with, paths) if each is not None]
        players = {id for id, each in self.members.items() if each.role != "gm"}
        return not (circles and players.intersection(*circles) <= self.audience)

    def keep_blind(self) -> None:
        """Show the entry to the game masters alone. A player who sent it is told no events."""
        self.audience = {self.actor} if self.by_game_master else set()

    def keep_secret(self, *sharers: str) -> None:
        """Make the entry secret even if the sender did not ask, as for a hidden sheet."""
        if self.audience is None or self.audience is self.scene_audience:
            self.audience = {self.actor, *sharers}

    def keep_as_secret_as(self, debt: Debt, *sharers: str) -> None:
        """For the answer to a secret debt. What was asked before a limited scene is shown to it."""
        scene = {self.actor, *witnesses} if (witnesses := self.witnesses(debt)) else None
        if scene and self.audience is None:
            self.audience = self.scene_audience = scene
        elif not (scene and self.audience is not None and self.audience <= scene):
            self.keep_secret(*sharers)
