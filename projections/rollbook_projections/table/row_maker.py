"""Giving projections the entries of one campaign, each just after it has been folded."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from types import UnionType

from msgspec import json, structs

from rollbook_events import Language
from rollbook_events.entry import Text
from rollbook_events.record import Record
from rollbook_events.table.events import StoryAmended, StoryPosted
from rollbook_events.table.journal import PageEvent
from rollbook_projections.table.chronicle import with_name
from rollbook_projections.table.games import Games
from rollbook_projections.table.movements import SheetWatcher
from rollbook_projections.table.names import CampaignWords
from rollbook_projections.table.projection import Entry, Projection, Recalled, Row
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.secrecy import known_without, unrevealed

_REMEMBERED = 16


class Forgotten(Exception):
    """A projection wants entry `seq` again: add it to `RowMaker.memory`, and ask once more."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class RowMaker:
    """`campaign` is moved on by the caller."""

    def __init__(self, games: Games, campaign: Campaign) -> None:
        self._campaign = campaign
        self._commands = games.rulebooks.logged_commands
        self._system = games.systems[campaign.rulebook.game]
        self._words = cache(partial(CampaignWords, self._system, campaign))
        self._watchers: dict[Language, tuple[int, SheetWatcher]] = {}
        self.memory = defaultdict[Projection, dict[int, Recalled]](dict)

    def look(self, projection: Projection, record: Record | None = None) -> Iterator[None]:
        """Bring the sheets up to date if `projection` compares them, in small steps.

        Go through it before the first entry is folded, and with each `record` before its `rows`.
        """
        language, seq = self._language_of(projection), self._campaign.seq
        seen, watcher = self._watchers.get(language, (None, None))
        if not projection.sheets or seen == seq:
            return
        if record is None or watcher is None:
            watcher = SheetWatcher(self._system, self._campaign, self._words(language))
        watcher.movements = []
        if seq and not (record and _begins_with(record, StoryPosted | PageEvent)):
            yield from watcher.look(compare=record is not None)
        self._watchers[language] = (seq, watcher)

    def rows(
        self, projection: Projection, record: Record, text: Text | None, *, erased: bool
    ) -> list[Row]:
        game, language = self._campaign.game, self._language_of(projection)
        if not isinstance(game, projection.game):
            return []
        # An amendment's words are its post's.
        has_note = text and not erased and not _begins_with(record, StoryAmended)
        entry = Entry(
            record=with_name(record, text, erased=erased),
            note=(text.note or None) if text and has_note else None,
            campaign=self._campaign,
            system=self._system,
            words=self._words(language),
            commands=self._commands,
            recall=partial(self._recall, projection),
            movements=self._watchers[language][1].movements if projection.sheets else (),
        )
        if projection.listed:
            game = self._known_with(record)
            game = game if projection.hidden else self._without_hidden(game, entry)
        rows = list(projection.rows_of(entry, game))
        for row in rows:
            if type(row) is not projection.row:
                raise TypeError(f"it gave a {type(row).__name__}, not a {projection.row.__name__}")
            if projection.about and not 1 <= getattr(row, projection.about) <= record.seq:
                raise ValueError(f"'{projection.about}' names no entry up to this one")
        if rows and projection.about:
            memory = [*self.memory[projection].items(), (record.seq, Recalled(entry.events, rows))]
            self.memory[projection] = dict(memory[-_REMEMBERED:])
        return rows

    def _recall(self, projection: Projection, seq: int) -> Recalled:
        if seq not in self.memory[projection]:
            raise Forgotten(seq)
        return self.memory[projection][seq]

    def _known_with(self, record: Record) -> AnyGame:
        """The state without what other secret entries brought, since this one may be revealed."""
        kept = [path for path, each in unrevealed(self._campaign).items() if each.seq != record.seq]
        return known_without(self._campaign, kept).game

    def _without_hidden(self, game: AnyGame, entry: Entry) -> AnyGame:
        """Only an entry's subject stays, and those whom an entry for game masters alone names."""
        if not any(each.hidden for each in game.characters.values()):
            return game
        audience = entry.record.body.audience
        is_for_masters = audience is not None and not self._players_in(audience)
        told = json.encode(entry.events) if is_for_masters else b""
        known = {
            id: each
            for id, each in game.characters.items()
            if not each.hidden or id == entry.subject or json.encode(id) in told
        }
        return structs.replace(game, characters=known)

    def _players_in(self, audience: list[str]) -> set[str]:
        members = self._campaign.table.members
        return set(audience) - {id for id, member in members.items() if member.role == "gm"}

    def _language_of(self, projection: Projection) -> Language:
        return projection.language or self._campaign.table.language


def _begins_with(record: Record, kind: type | UnionType) -> bool:
    return any(isinstance(event, kind) for event in record.body.events[:1])
