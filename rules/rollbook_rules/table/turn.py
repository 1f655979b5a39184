"""What a rule is told besides the state and the command."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from rollbook_events.table.commands import Role
from rollbook_rules.table.dice import Dice


class Member(Struct, frozen=True):
    role: Role
    name: str


class Cited(Struct, frozen=True):
    """What the log holds about the earlier entry that a command names."""

    actor: str
    secret: bool
    has_text: bool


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

    @property
    def by_game_master(self) -> bool:
        return self.members[self.actor].role == "gm"

    def keep_secret(self) -> None:
        """Make the entry secret even if the sender did not ask, as for a hidden sheet."""
        if self.audience is None:
            self.audience = {self.actor}
