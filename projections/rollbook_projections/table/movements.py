"""What each entry changes on the sheets, and the projections that keep it, one a language."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from msgspec import structs

from rollbook_events import Language
from rollbook_projections.table.changes import lines_on
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.projection import Entry, Movement, projection
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Roster
from rollbook_projections.table.sheet_follower import Redrawer
from rollbook_projections.table.sheets import Sheet, Sheets, sheet_ids
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign

_Pair = tuple[Sheet | None, Sheet | None]
"""One sheet as game masters see it, and as the public does."""

_NONE: _Pair = (None, None)


class SheetWatcher:
    """Follows one campaign's sheets as it moves on."""

    def __init__(self, system: GameSystem[Any], campaign: Campaign, words: Words) -> None:
        self._campaign = campaign
        self._tells_secrets = system.character_for is not None
        # A row may not depend on which reveals had come when the watching began.
        roster = structs.replace(Roster.of(campaign), revealed=frozenset())
        self._redrawers = [
            Redrawer(Sheets(system, words, roster, reader), campaign.rulebook.state)
            for reader in (OPERATOR, PUBLIC)
        ]
        self._sheets: dict[str | None, _Pair] = {}
        self.movements: list[Movement] = []
        """Those between the last two looks."""

    def look(self, *, compare: bool = True) -> Iterator[None]:
        """Draw the sheets as they are now. It yields after each, since there may be hundreds."""
        campaign, (for_masters, for_public) = self._campaign, self._redrawers
        whole: dict[str | None, Sheet | None] = {}
        for id, sheet in for_masters.sheets(campaign, sheet_ids(campaign)):
            whole[id] = sheet
            yield
        shown = [id for id, each in campaign.game.characters.items() if not each.hidden]
        public: dict[str | None, Sheet | None] = {id: whole[id] for id in shown}
        for id, sheet in for_public.sheets(campaign, [None, *filter(self._may_vary, shown)]):
            public[id] = sheet
            yield
        old, new = self._sheets, {id: (sheet, public.get(id)) for id, sheet in whole.items()}
        self._sheets, self.movements = new, []
        for id in old | new if compare else ():
            if (before := old.get(id, _NONE)) != (after := new.get(id, _NONE)):
                self.movements += self._between(id, before, after)
                yield

    def _may_vary(self, id: str | None) -> bool:
        """Whether that sheet may show more to those who share a secret."""
        return bool(self._campaign.game.secret_parts) or (self._tells_secrets and id is not None)

    def _between(self, id: str | None, before: _Pair, after: _Pair) -> Iterator[Movement]:
        whole = [lines_on(before[0]), lines_on(after[0])]
        is_all_public = before[0] is before[1] and after[0] is after[1]
        sheets = whole + (whole if is_all_public else [lines_on(before[1]), lines_on(after[1])])
        may_vary = self._may_vary(id) and after[1] is not None
        for key, (line, _) in (sheets[2] | sheets[3] | sheets[0] | sheets[1]).items():
            was, now, was_shown, shown = (each[key][1] if key in each else None for each in sheets)
            if (was, was_shown) != (now, shown):
                yield Movement(id, *line, was, now, was_shown, shown, may_vary and now != shown)


@projection("movements", version=1, index=("character", "kind", "id"), sheets=True)
def _movements(entry: Entry, game: object) -> Iterator[Movement]:
    yield from entry.movements


MOVEMENTS = {
    language: replace(_movements, name=f"movements.{language}", language=language, listed=False)
    for language in get_args(Language)
}
