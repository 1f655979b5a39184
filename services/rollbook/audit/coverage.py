"""How much of a log the rules can vouch for, when entries are withheld or of other rules."""

from rollbook.audit.report import NotDecided, Reason
from rollbook_events.outline import Outline


class Coverage:
    """Deciding goes on past a withheld post, which no rule of play reads, and stops at other gaps.

    A withheld entry of format 1 has no outline. Deciding then goes on by supposing that it is a
    post, and that counts only if the log is upgraded and all the rest of it agrees.

    A withheld `table` entry is backstage, as an edit of the journal is, and no rule of play reads
    those either. But during rounds it may be a declaration, so there that too is only supposed.
    """

    def __init__(self) -> None:
        self.is_whole = True
        self.is_supposing = False
        self.decided = 0
        self._stopped: NotDecided | None = None
        self._decided_before_stop = 0
        self._excused: dict[str, NotDecided] = {}

    @property
    def goes_on(self) -> bool:
        return self._stopped is None or self.is_supposing

    def reach(self, seq: int) -> None:
        if self._stopped:
            self._stopped.add(seq)

    def withhold(self, seq: int, outline: Outline | None, *, in_rounds: bool) -> None:
        self.is_whole = False
        kind = outline and outline.kind
        if kind == "post" or (kind == "table" and not in_rounds):
            return
        supposes = kind in (None, "table") and self.goes_on
        self.stop(seq, "withheld", f"entry {seq} is withheld")
        if supposes:
            self.is_supposing = True
            self.excuse(seq, "withheld", "withheld, and no later entry depends on them")

    def stop(self, seq: int, reason: Reason, cause: str) -> None:
        self.is_whole = self.is_supposing = False
        if self._stopped is None:
            self._stopped = NotDecided.at(seq, reason, cause)
            self._decided_before_stop = self.decided

    def excuse(self, seq: int, reason: Reason, cause: str) -> None:
        if cause in self._excused:
            self._excused[cause].add(seq)
        else:
            self._excused[cause] = NotDecided.at(seq, reason, cause)

    def outcome(self, *, is_upgraded: bool) -> tuple[int, list[NotDecided]]:
        """How many entries were decided again alike, and those that the rules cannot vouch for."""
        if self._stopped is None or (self.is_supposing and is_upgraded):
            return self.decided, [*self._excused.values()]
        before = [each for each in self._excused.values() if each.first < self._stopped.first]
        return self._decided_before_stop, [*before, self._stopped]
