"""Sending commands from the command line, and printing their replies."""

import asyncio
import time
from collections.abc import Sequence
from importlib.resources import files

import click

from rollbook.base.errors import Unavailable
from rollbook.base.printable import printable
from rollbook.campaigns import Campaigns
from rollbook.campaigns.commands.sender import Sender
from rollbook.campaigns.log.existence import no_campaign
from rollbook.campaigns.views.view_reader import ViewReader
from rollbook.cli.terminal import echo, say_json
from rollbook.store import Store
from rollbook_events import Language, Reply
from rollbook_events.via import BY_OPERATOR
from rollbook_projections.table.chronicle import secrecy
from rollbook_projections.table.roster import Roster

WORDING = files("rollbook.cli") / "wording"

_WORKER_SECONDS = 3
_REPLY_SECONDS = 15
_MARGIN = 5


async def send_and_print(
    campaigns: Campaigns,
    commands: Sequence[bytes],
    *,
    as_json: bool,
    language: Language | None = None,
) -> bool:
    """Whether all were accepted."""
    await require_worker(campaigns.store)
    teller, answered, accepted = _Teller(campaigns, language), 0, True
    async with Sender(campaigns.store, via=BY_OPERATOR) as sender:
        try:
            async for reply in sender.send_all(commands, timeout=_REPLY_SECONDS):
                answered, accepted = answered + 1, accepted and reply.accepted
                if as_json:
                    say_json(reply)
                else:
                    await teller.tell(reply, position=answered if len(commands) > 1 else None)
        except Unavailable as error:
            raise Unavailable(f"{error}\n{answered} of {len(commands)} were answered") from None
    return accepted


async def require_worker(store: Store) -> None:
    """Asked first, so that commands are not left queued to take effect at some surprising time."""
    deadline = time.monotonic() + _WORKER_SECONDS
    while not await store.leases("worker").holders():
        if time.monotonic() > deadline:
            raise Unavailable(
                "no worker is running, so nothing was sent; start one with `rollbook worker`"
            )
        await asyncio.sleep(0.1)


class _Teller:
    """Prints replies as sentences, each under its entry's number."""

    def __init__(self, campaigns: Campaigns, language: Language | None) -> None:
        self._store, self._games = campaigns.store, campaigns.games
        self._reading = ViewReader(campaigns)
        self._language = language
        self._rosters: dict[str, Roster] = {}

    async def tell(self, reply: Reply, position: int | None) -> None:
        if reply.error:
            where = f"#{position} " if position else ""
            _print("✗", f"{where}{reply.error.message} ({reply.error.code})", fg="red")
            return
        assert reply.campaign and reply.seq, "an accepted reply has both"
        campaign, seq = reply.campaign, reply.seq
        if campaign not in self._rosters or self._rosters[campaign].seq < seq:
            self._rosters[campaign] = await self._reading.roster(campaign)
        roster, games = self._rosters[campaign], self._games
        entry = await self._store.log.entry(campaign, seq)
        if entry is None:
            raise no_campaign(campaign)  # It was erased since the reply.
        text = (await self._store.log.texts(campaign, [seq])).get(seq)
        told = games.tell(roster, entry, text, self._language)

        words = games.words(roster, self._language, WORDING)
        if told.blind and reply.events:  # An entry of the journal, which tells of its page.
            _print(str(seq), told.lines[0].text)
            return
        remarks = [f"[{secrecy(told, words)}]"] * (told.secret and seq not in roster.revealed)
        remarks += [words.say("cli.undone")] * (seq in roster.undone)
        remarks += [words.say("cli.duplicate")] * bool(reply.duplicate)
        lines = [line.text for line in told.lines] or [words.say("cli.done")]
        if told.blind and not reply.events:
            lines = [words.say("rolled_blind")]
        _print(str(seq), " ".join([*remarks, "\n".join(lines)]))
        if told.note:
            _print("", told.note, italic=True)


def _print(margin: str, text: str, *, fg: str | None = None, italic: bool | None = None) -> None:
    for line in printable(text).split("\n"):
        styled = click.style(line, fg=fg, italic=italic)
        echo(f"{click.style(margin.rjust(_MARGIN), dim=True)}  {styled}")
        margin = ""
