"""A game's state, kept so that its latest plays can be taken back."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from typing import Generic, TypeVar

from msgspec import Struct

from rollbook_events import Event
from rollbook_events.table.commands import UNDO_DEPTH
from rollbook_rules.table.game import AnyGame, Began, Debt, Secret
from rollbook_rules.table.parts import Parts, carried_secrets, parts_of
from rollbook_rules.table.rulebook import Rulebook
from rollbook_rules.table.wait_times import carried_over, note_debts

E = TypeVar("E")

_Waits = tuple[list[Began], dict[str, Began], dict[str, Secret]]


class Play(Struct, Generic[E], frozen=True, array_like=True):
    """An entry that changed the game, or might have."""

    seq: int
    events: list[E]
    audience: list[str] | None
    at: str = ""
    scene: str | None = None
    secret: Secret | None = None


class History:
    """The state that undo can no longer reach, and the plays that stand on top of it.

    The present is worked out from the two when it is first asked for. A long replay therefore
    folds each event once, and forgetting the present is all that an undo or a refusal needs.
    """

    def __init__(
        self, rulebook: Rulebook[AnyGame], settled: AnyGame, plays: Iterable[Play[Event]] = ()
    ) -> None:
        self._rulebook = rulebook
        self._present: AnyGame | None = None
        self.settled = settled
        self.plays = deque(plays)
        self._waits_after: dict[int, _Waits] = {}
        """By `seq`, so that they are not worked out again when a play is folded again."""

    @property
    def present(self) -> AnyGame:
        if self._present is None:
            present = self._rulebook.copy(self.settled)
            for play in self.plays:
                self._fold(present, play)
            self._present = present
        return self._present

    def showing(self, present: AnyGame) -> "History":
        """The same plays, with another present."""
        other = copy(self)
        other._present = present
        return other

    def replay(self, play: Play[Event]) -> None:
        """Add a play from the log."""
        if self._present is not None:
            self._fold(self._present, play)
        self._add(play)

    def keep(self, play: Play[Event], debts_before: list[Debt], parts_before: Parts | None) -> None:
        """Add a play whose events the present already shows.

        Where no secret was expected the parts were not noted, so a secret is folded again.
        """
        if play.secret and parts_before is None:
            self.forget_present()
        else:
            self._note_waits(self.present, play, debts_before, parts_before or {})
        self._add(play)

    def _add(self, play: Play[Event]) -> None:
        self.plays.append(play)
        if len(self.plays) > UNDO_DEPTH:
            oldest = self.plays.popleft()
            self._fold(self.settled, oldest)
            self._waits_after.pop(oldest.seq, None)

    def take_back(self, entries: Iterable[int]) -> None:
        undone = set(entries)
        self.plays = deque(play for play in self.plays if play.seq not in undone)
        self._waits_after.clear()
        self.forget_present()

    def forget_present(self) -> None:
        self._present = None

    def _fold(self, state: AnyGame, play: Play[Event]) -> None:
        apply, debts_before = self._rulebook.whole.apply, list(state.pending)
        waits = self._waits_after.get(play.seq)
        parts_before = parts_of(state) if not waits and (play.secret or state.secret_parts) else {}
        for event in play.events:
            apply(state, event)
        if waits:
            state.debts_began, state.moves_began, state.secret_parts = waits
        else:
            self._note_waits(state, play, debts_before, parts_before)

    def _note_waits(
        self, state: AnyGame, play: Play[Event], debts_before: list[Debt], parts_before: Parts
    ) -> None:
        if play.secret or state.secret_parts:
            state.secret_parts = carried_secrets(state, parts_before, play.secret)
        limited = play.scene is not None and play.audience is not None
        now, order = Began(play.seq, play.at, play.scene, limited), self._rulebook.turn_order
        if debts_before or state.pending:
            note_debts(state, debts_before, now)
        if order:
            state.moves_began = carried_over(state, order.moves(state), now)
        self._waits_after[play.seq] = state.debts_began, state.moves_began, state.secret_parts
