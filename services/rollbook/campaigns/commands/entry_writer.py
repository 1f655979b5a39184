"""Deciding a command and writing up its entry. The clock and all randomness enter here."""

import os
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Raw, json

from rollbook.store.queues.shards import NewEntry
from rollbook_events import Command, Event
from rollbook_events.entry import FIRST_PREV, Body, Text, canonical, digest_of, seal
from rollbook_events.outline import Outline, kind_of
from rollbook_events.table.commands import SeedCommand
from rollbook_events.table.events import PlayUndone
from rollbook_events.via import BY_SERVER, Via
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.dice import Dice, ServerDice, TableDice, commitment_to
from rollbook_rules.table.log_state import Draw, Origin
from rollbook_rules.table.play import TABLE, decide
from rollbook_rules.table.rulebooks import Rulebooks
from rollbook_rules.table.turn import Cited, Custody

_SEED_BYTES = 32
_SALT_BYTES = 16

E = TypeVar("E")


@dataclass(slots=True)
class EntryWriter:
    """A campaign's state, with the last entry's hash and the secret seed. Both start empty."""

    rulebooks: Rulebooks
    campaign: Campaign
    hash: str = ""
    seed: str = ""

    def append(
        self,
        command: Command,
        cited: Cited | None = None,
        via: Via = BY_SERVER,
        words: Text | None = None,
    ) -> tuple[NewEntry, list[Event]]:
        """The next entry, and the events that its actor is told. `words` replace the command's.

        A `Rejection` changes nothing. After any other error, reload.
        """
        campaign, seed = self.campaign, self.seed
        custody = Custody(cited=cited)
        if isinstance(command, SeedCommand):
            seed = os.urandom(_SEED_BYTES).hex()
            custody = Custody(self.seed, commitment_to(seed))
        logged, log = canonical(command.content()), campaign.table.log
        is_outlined = log.format > 1
        draw = log.next_draw(Origin.of(command), via)
        dice, at = self._dice_for(command, draw), now()
        events, audience, filed = decide(campaign, command, dice, custody, at=at)
        if filed is not command:
            logged = canonical(filed.content())

        note, (name, described) = command.note or "", command.erasable()
        if words:
            shown = getattr(events[0], "pictures", ())
            note, name = words.note, words.name
            described = {id: each for id, each in words.descriptions.items() if id in shown}
        has_text = note or name or described
        text = Text(os.urandom(_SALT_BYTES).hex(), note, name, described) if has_text else None
        body = Body(
            at=at,
            salt=os.urandom(_SALT_BYTES).hex(),
            rules=campaign.rulebook.name,
            shared_rules=campaign.rulebook.revision.shared,
            command=Raw(logged),
            events=events,
            dice=dice.drawn(),
            text_digest=digest_of(text) if text else None,
            audience=audience,
            via=via if is_outlined else None,
        )
        outline = _outline(filed, body, draw) if is_outlined else None
        sealed = seal(campaign.id, campaign.seq, self.hash or FIRST_PREV, body, outline)
        entry = json.encode(sealed)
        # The log is never edited, so an entry that cannot be read back must never reach it.
        self.rulebooks.read(campaign.rulebook.game, entry)
        log.follow(sealed.seq, outline, body)
        self.hash, self.seed = sealed.hash, seed
        new = NewEntry(sealed.seq, command.id, entry, json.encode(text) if text else b"")
        return new, events_for_actor(body)

    def last_erased(self) -> list[int]:
        """The entries whose text the last entry erased."""
        return [seq for seq, by in self.campaign.table.erased.items() if by == self.campaign.seq]

    def _dice_for(self, command: Command, draw: Draw) -> Dice:
        """The server rolls nothing in format 1, where a host could pick the faces."""
        if command.dice is not None or self.campaign.table.log.format == 1:
            return TableDice(command.dice or ())
        return ServerDice(self.seed, self.campaign.id, draw.key)


def _outline(command: Command, body: Body[Event], draw: Draw) -> Outline:
    is_play, is_secret = type(command) not in TABLE.rules, body.audience is not None
    kind = kind_of(command.type_name(), is_play=is_play, is_secret=is_secret)
    number = draw.number if body.dice and body.dice.source == "server" else None
    taken_back = [
        seq for each in body.events if isinstance(each, PlayUndone) for seq in each.entries
    ]
    return Outline.of(kind, command.actor, number, taken_back)


def events_for_actor(body: Body[E]) -> list[E]:
    """What a reply tells of an entry: nothing of a blind roll, and no annotation of a page."""
    if body.audience != []:
        return body.events
    return [each for each in body.events if _type_of(each).startswith("journal.")]


def _type_of(event: Any) -> str:
    """A duplicate is answered from the stored entry, whose events are not decoded."""
    return event.type_name() if isinstance(event, Event) else str(event["type"])


def now() -> str:
    """The time, as an entry gives it."""
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    return f"{_to_the_second(second)}.{millisecond:03}Z"


@lru_cache(maxsize=1)
def _to_the_second(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
