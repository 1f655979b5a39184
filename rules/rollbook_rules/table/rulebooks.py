"""The installed rulebooks, and reading commands, entries and snapshots with the right one."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Raw, Struct, msgpack

from rollbook_events import Command
from rollbook_events.command_reader import CommandReader
from rollbook_events.record import (
    Record,
    RecordReader,
    UnknownRules,
    one_of,
    read_raw_record,
    split_rules,
)
from rollbook_events.table.commands import CreateCampaign, PostAndRoll, ReplaceSeed
from rollbook_events.vocabulary import unknown
from rollbook_rules.table.campaign import Campaign, Table
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.history import History, Play
from rollbook_rules.table.play import TABLE, evolve
from rollbook_rules.table.rulebook import SHARED, Rulebook

G = TypeVar("G")
E = TypeVar("E")

_ONLY_LOGGED = (ReplaceSeed, PostAndRoll)


class _Snapshot(Struct, Generic[G, E]):
    game: str
    seq: int
    table: Table
    settled: G
    plays: list[Play[E]]


class Rulebooks:
    def __init__(self, rulebooks: Iterable[Rulebook[Any]]) -> None:
        self.by_game: dict[str, Rulebook[AnyGame]] = {book.game: book for book in rulebooks}
        self._records: dict[str, RecordReader] = {}
        self._snapshots: dict[str, msgpack.Decoder[Any]] = {}

    @cached_property
    def commands(self) -> CommandReader:
        """Reads what a front-end may send."""
        return CommandReader(each for each in self._all_commands() if each not in _ONLY_LOGGED)

    @cached_property
    def logged_commands(self) -> CommandReader:
        """Reads what a log may hold."""
        return CommandReader(self._all_commands())

    def create(self, command: CreateCampaign) -> Campaign:
        """The empty campaign on which `command` is to be decided."""
        if command.game not in self.by_game:
            raise unknown("game", command.game, self.by_game)
        return Campaign(command.campaign, self.by_game[command.game])

    def begin(self, campaign_id: str, first_entry: bytes) -> Campaign:
        """The empty campaign into which a log that starts with `first_entry` is to be folded."""
        game, _ = split_rules(read_raw_record(first_entry).body.rules)
        return Campaign(campaign_id, self._rulebook(game))

    def read(self, game: str, entry: bytes) -> Record:
        if game not in self._records:
            book = self._rulebook(game)
            events = [*(TABLE.effects | book.whole.effects)]
            self._records[game] = RecordReader(book.name, events, book.upgrades)
        return self._records[game].read(entry)

    def fold(self, campaign: Campaign, entry: bytes) -> Record:
        """Move `campaign` on by its next stored entry."""
        record = self.read(campaign.rulebook.game, entry)
        evolve(campaign, record)
        return record

    def freeze(self, campaign: Campaign) -> bytes:
        """A snapshot, good only for the code that made it."""
        history = campaign.history
        game, plays = campaign.rulebook.game, list(history.plays)
        return msgpack.encode(_Snapshot(game, campaign.seq, campaign.table, history.settled, plays))

    def thaw(self, campaign_id: str, snapshot: bytes) -> Campaign:
        book = self._rulebook(msgpack.decode(snapshot, type=_Snapshot[Raw, Raw]).game)
        if book.game not in self._snapshots:
            generic: Any = _Snapshot
            kind = generic[book.state, one_of(book.whole.effects)]
            self._snapshots[book.game] = msgpack.Decoder(kind)
        thawed = self._snapshots[book.game].decode(snapshot)
        campaign = Campaign(campaign_id, book)
        campaign.seq, campaign.table = thawed.seq, thawed.table
        campaign.history = History(book, thawed.settled, thawed.plays)
        return campaign

    def _rulebook(self, game: str) -> Rulebook[AnyGame]:
        if game not in self.by_game:
            raise UnknownRules(f"the game '{game}' is not installed")
        return self.by_game[game]

    def _all_commands(self) -> list[type[Command]]:
        own = [command for book in self.by_game.values() for command in book.own.rules]
        return [*TABLE.rules, *SHARED.rules, *own]
