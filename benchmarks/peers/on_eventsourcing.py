"""The same rules on the `eventsourcing` library and SQLite.

It has its aggregate cache, with no copying and no check for newer events. It is spared all that
Rollbook does besides: the queue, hashing, deduplication and replies.
"""

from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from rollbook.games.loader import load_games
from rollbook_events import Command, Rejection
from rollbook_events.entry import Body
from rollbook_events.record import Record, one_of
from rollbook_events.table.commands import CreateCampaign
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.dice import ServerDice
from rollbook_rules.table.play import TABLE, decide, evolve

SEED = "5e" * 32
RULEBOOKS = load_games().rulebooks
RULEBOOK = RULEBOOKS.by_game["one_ring"]
EVENTS = list[one_of(TABLE.effects | RULEBOOK.whole.effects)]


class CampaignAggregate(Aggregate):
    def __init__(self, name: str) -> None:
        self.campaign = Campaign(name, RULEBOOK)

    @staticmethod
    def create_id(name: str) -> UUID:
        return uuid5(NAMESPACE_URL, name)

    def play(self, command: Command) -> None:
        dice = ServerDice(SEED, self.campaign.id, self.campaign.seq + 1)
        events = decide(self.campaign, command, dice).events
        self.trigger_event(
            self.Played,
            seq=self.campaign.seq,
            command=msgspec.to_builtins(command),
            faces=dice.faces,
            events=msgspec.to_builtins(events),
        )

    class Played(Aggregate.Event):
        seq: int
        command: dict[str, Any]
        faces: list[int]
        events: list[dict[str, Any]]

        def apply(self, aggregate: "CampaignAggregate") -> None:
            if aggregate.campaign.seq < self.seq:  # Deciding has already applied a new one.
                events = msgspec.convert(self.events, EVENTS)
                command = msgspec.Raw(msgspec.json.encode(self.command))
                body = Body(at="", salt="", rules="", command=command, events=events)
                evolve(aggregate.campaign, Record(self.seq, "", body))


class Tables(Application):
    @classmethod
    def on(cls, database: Path, *, cached: bool = True) -> "Tables":
        """SQLite's default is to sync every commit."""
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}
        cache = {
            "AGGREGATE_CACHE_MAXSIZE": "2000",
            "AGGREGATE_CACHE_FASTFORWARD": "n",
            "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
        }
        return cls(env | cache if cached else env)

    def play(self, commands: list[bytes], *, batch: int = 1) -> None:
        """One save for each `batch` commands."""
        read = RULEBOOKS.commands.read
        for start in range(0, len(commands), batch):
            touched: dict[str, CampaignAggregate] = {}
            for command in map(read, commands[start : start + batch]):
                if command.campaign not in touched:
                    touched[command.campaign] = self._aggregate(command)
                try:
                    touched[command.campaign].play(command)
                except Rejection:
                    continue
            self.save(*touched.values())

    def replay(self, campaign: str) -> int:
        """The number of entries behind the campaign's present state."""
        state = self.repository.get(CampaignAggregate.create_id(campaign)).campaign
        assert state.game.characters
        return state.seq

    def _aggregate(self, command: Command) -> CampaignAggregate:
        if isinstance(command, CreateCampaign):
            return CampaignAggregate(command.campaign)
        return self.repository.get(CampaignAggregate.create_id(command.campaign))
