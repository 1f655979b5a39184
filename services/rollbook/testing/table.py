"""A campaign played in memory: given these commands, when that one is sent, then what?"""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime, timedelta
from typing import Any, Self, TypeVar

import msgspec

from rollbook.campaigns.commands.entry_writer import events_for_actor
from rollbook_events import Command, Event, Language, Rejection
from rollbook_events.entry import FIRST_PREV, Body, canonical, seal
from rollbook_events.table.commands import AddMember, CreateCampaign
from rollbook_projections import Form, GameSystem, Preview
from rollbook_projections.table.chronicle import lines_of
from rollbook_projections.table.games import Games
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Reader, Roster
from rollbook_rules.table.automatic import upcoming
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.dice import ServerDice, TableDice, commitment_to
from rollbook_rules.table.play import decide
from rollbook_rules.table.turn import Cited, Custody

PLAYERS = ("ana", "ben", "cleo")

E = TypeVar("E")
Sendable = Command | dict[str, Any]


class Events(list[Event]):
    """The events of one command."""

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind: type[E]) -> E:
        found = self.all(kind)
        assert len(found) == 1, f"expected one {kind.__name__} in {self}"
        return found[0]


class Table:
    """The game master `gm`, the players `ana`, `ben` and `cleo`, and the spectator `sam`.

    Commands are structs or dicts, and go through JSON as they do on the wire.
    """

    campaign: Campaign

    def __init__(
        self,
        system: GameSystem[Any],
        *,
        house_rules: dict[str, Any] | None = None,
        language: Language = "en",
        seed: int = 0,
        seated: bool = True,
    ) -> None:
        self.system = system
        self.games = Games([system])
        self.rulebooks = self.games.rulebooks
        self.seed = f"{seed:064x}"
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.log: list[bytes] = []
        self.audience: list[str] | None = None
        """Who saw the latest entry besides the game masters, or `None` if everyone did."""
        self.reply = Events()
        """The events that its sender was told."""
        self._head = FIRST_PREV
        if seated:
            self.when(CreateCampaign("Test", system.rulebook.game, language, house_rules or {}))
            self.given(*(AddMember(player, "player") for player in PLAYERS))
            self.given(AddMember("sam", "spectator"))

    @property
    def game(self) -> Any:
        return self.campaign.game

    def given(self, *commands: Sendable) -> None:
        """Play these as the game master."""
        for command in commands:
            self.when(command)

    def when(
        self, command: Sendable, *, by: str = "gm", cited: Cited | None = None, **envelope: Any
    ) -> Events:
        """Play a command. Without `dice=[…]` the server rolls, from the table's seed."""
        return self._append(self._read(command, by, envelope), cited)

    def wait(self, seconds: int = 0) -> list[Command]:
        """Let time pass, and play what is then due, as a worker does. Gives those commands."""
        self.now += timedelta(seconds=seconds)
        played = []
        while command := self._play_one_that_is_due():
            played.append(command)
        return played

    def _play_one_that_is_due(self) -> Command | None:
        for command, at in upcoming(self.campaign):
            if at is None or at <= self.now:
                with suppress(Rejection):
                    self._append(msgspec.structs.replace(command, id=f"c{len(self.log) + 1}"))
                    return command
        return None

    def _append(self, command: Command, cited: Cited | None = None) -> Events:
        at = self.now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        if isinstance(command, CreateCampaign) and not self.log:
            campaign = self.rulebooks.create(command)
        else:
            campaign = self.campaign
        seq = campaign.seq + 1
        faces = command.dice
        dice = ServerDice(self.seed, campaign.id, seq) if faces is None else TableDice(faces)
        custody = Custody(self.seed, commitment_to(self.seed), cited)
        events, self.audience, command = decide(campaign, command, dice, custody, at=at)
        body = Body(
            at=at,
            salt="00",
            rules=campaign.rulebook.name,
            shared_rules=campaign.rulebook.revision.shared,
            command=msgspec.Raw(canonical(command.content())),
            events=events,
            dice=dice.drawn(),
            audience=self.audience,
        )
        entry = seal(campaign.id, seq, self._head, body)
        self.campaign, self._head = campaign, entry.hash
        self.log.append(msgspec.json.encode(entry))
        self.reply = Events(events_for_actor(body))
        return Events(events)

    def refuses(self, command: Sendable, code: str = "against_rules", **how: Any) -> str:
        """Check that a command is refused and changes nothing. Gives the message."""
        before = self.state()
        try:
            events = self.when(command, **how)
        except Rejection as rejection:
            message = self.games.refusal(rejection, self.campaign if self.log else None)
            assert rejection.code == code, f"refused as {rejection.code}, not {code}: {message}"
        else:
            raise AssertionError(f"{command} is accepted, with {events}")
        assert self.state() == before, f"refusing {command} changed the state"
        return message

    def character(
        self,
        character_id: str,
        language: Language | None = None,
        *,
        by: str | None = None,
        reader: Reader = PUBLIC,
    ) -> Any:
        """A sheet as JSON, as the public sees it, or the member `by`."""
        views = self.games.views(self.campaign, language)
        return _as_json(
            views.character(self.game.characters[character_id], Reader(by) if by else reader)
        )

    def company(
        self, language: Language | None = None, *, sees_hidden: bool = True, by: str | None = None
    ) -> Any:
        """As a game master sees it, or the public, or the member `by`."""
        reader = Reader(by) if by else OPERATOR if sees_hidden else PUBLIC
        views = self.games.views(self.campaign, language)
        return _as_json(views.company(reader))

    def told(self, events: Sequence[Event], language: Language | None = None) -> list[str]:
        """The sentences for these events."""
        words = self.games.words(Roster.of(self.campaign), language)
        return [line.text for line in lines_of(self.system, words, list(events))]

    def preview(
        self, command: Sendable, *, by: str = "gm", language: Language | None = None
    ) -> Preview:
        return self.games.preview(self.campaign, self._read(command, by, {}), language)

    def offer(self, values: Sendable, *, by: str = "gm") -> Form:
        """The form that a member is offered, with these values filled in."""
        return self.games.form(self.campaign, by, _as_json(values))

    def copy(self) -> Self:
        """A table on which to try things out. It is made by way of a snapshot."""
        other = copy(self)
        other.log = list(self.log)
        other.campaign = self.rulebooks.thaw(self.campaign.id, self.rulebooks.freeze(self.campaign))
        return other

    def check_rebuilt(self) -> None:
        """Check that the log alone gives the live state, and that a snapshot does."""
        for source, rebuilt in (("the log", self.replayed()), ("a snapshot", self.copy().campaign)):
            assert self.state(rebuilt) == self.state(), (
                f"{source} gives another state than play did: "
                f"{_differences(_as_json(self.game), _as_json(rebuilt.game))}"
            )

    def replayed(self) -> Campaign:
        """The campaign as the log alone gives it."""
        campaign = self.rulebooks.begin(self.campaign.id, self.log[0])
        for entry in self.log:
            self.rulebooks.fold(campaign, entry)
        return campaign

    def state(self, campaign: Campaign | None = None) -> bytes:
        """Bytes that differ if anything does, even the order of a dict."""
        if not self.log:
            return b""
        campaign = campaign or self.campaign
        return msgspec.json.encode([campaign.seq, campaign.table, campaign.game])

    def _read(self, command: Sendable, by: str, envelope: dict[str, Any]) -> Command:
        address = {"id": f"c{len(self.log) + 1}", "campaign": "test", "actor": by}
        return self.rulebooks.commands.read(
            msgspec.json.encode(address | _as_json(command) | envelope)
        )


def _differences(live: Any, rebuilt: Any, path: str = "game") -> str:
    """The first place where two states differ."""
    if isinstance(live, dict) and isinstance(rebuilt, dict):
        for key in live | rebuilt:
            if msgspec.json.encode(live.get(key)) != msgspec.json.encode(rebuilt.get(key)):
                return _differences(live.get(key), rebuilt.get(key), f"{path}.{key}")
    return f"{path} is {rebuilt!r}, not {live!r}"


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
