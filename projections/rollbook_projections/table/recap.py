"""A session's recap, in Markdown: who came, where they went, whom they met and fought, and what
changed on the sheets.

It is made of events alone. Notes, speakers and the titles of scenes and pages can be erased, so it
copies none. A name links to the page of that name, for whoever may read one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any, get_args, get_type_hints

from rollbook_events import Event
from rollbook_events.marks import marks_of
from rollbook_events.record import Record
from rollbook_events.table.events import SessionClosed, SessionOpened, StoryPosted, is_backstage
from rollbook_events.table.maps import CompanyMoved
from rollbook_projections.table.changes import SheetChanges, changes_between
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.names import CampaignWords
from rollbook_projections.table.page_links import LINK, link_in, name_of
from rollbook_projections.table.roster import OPERATOR, PUBLIC, Roster
from rollbook_projections.table.sheets import Sheets
from rollbook_projections.table.sightings import Sighting
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.history import History

_KINDS: tuple[str, ...] = get_args(get_type_hints(Sighting)["kind"])
_MOST_LINES = 40
"""Of a section."""
_LONGEST_LINE = 600
_MOST_BYTES = 32 * 1024
"""Half of what a page may hold, which leaves room for the game master's own words."""
_LONGEST_VALUE = 40
_MARKUP = re.compile(r"[\\`*_\[\]<&|~#]")


@dataclass
class _Part:
    """What the public entries tell, or the secret ones. Dicts keep the order of first mention."""

    entries: int = 0
    is_fighting: bool = False
    members: dict[str, None] = field(default_factory=dict)
    sightings: dict[tuple[str, str], str] = field(default_factory=dict)
    sheets: list[SheetChanges] = field(default_factory=list)


class Recap:
    """Follows a `campaign` through one session. `roster` is as of its end, but for later undos."""

    def __init__(self, system: GameSystem[Any], roster: Roster, campaign: Campaign) -> None:
        self._system, self._roster, self._campaign = system, roster, campaign
        self._words = CampaignWords(system, campaign, roster.language)
        self._public, self._secret = _Part(), _Part()
        self._before = self._standing()
        self._characters = set(campaign.game.characters)

    @property
    def is_empty(self) -> bool:
        return not (self._public.entries or self._secret.entries)

    def take(self, record: Record) -> None:
        """An entry, just after it was folded in."""
        body, roster = record.body, self._roster
        if record.seq not in roster.undone and not is_backstage(body.events):
            is_public = roster.may_see(PUBLIC, record.seq, body.audience)
            part, marks = self._public if is_public else self._secret, marks_of(body.command)
            if not marks.automatic:
                part.members[marks.actor] = None
            part.entries += not any(
                isinstance(e, SessionOpened | SessionClosed) for e in body.events
            )
            for event in body.events:
                for kind, name in self._sightings(event, part):
                    part.sightings.setdefault((kind, name_of(name)), name)
        if self._campaign.game.characters.keys() != self._characters:
            self._characters = set(self._campaign.game.characters)

    def compare_sheets(self) -> Iterator[None]:
        """After the last entry. It yields after each sheet, since there may be hundreds."""
        before, after = self._before, self._standing()
        old, new = before.game.characters, after.game.characters
        drawers = [Sheets(self._system, self._words, self._roster, e) for e in (PUBLIC, OPERATOR)]
        for id in [*(id for id in old | new if old.get(id) != new.get(id)), None]:
            shown, whole = (changes_between(e.one(before, id), e.one(after, id)) for e in drawers)
            self._public.sheets += [shown] if shown else []
            if whole and whole != shown:
                kept = [each for each in whole.changes if not shown or each not in shown.changes]
                self._secret.sheets.append(SheetChanges(id, whole.name, whole.status, kept))
            yield

    def for_everyone(self) -> str:
        return self._written(self._public, _Part())

    def for_game_masters(self) -> str:
        """What `for_everyone` leaves out. It is empty only if nothing was secret."""
        if not (count := self._secret.entries):
            return ""
        lead = self._words.say("recap.secret", count=count)
        return f"{lead}\n\n{self._written(self._secret, self._public)}".strip()

    def _standing(self) -> Campaign:
        """A copy of the state, without the plays that were taken back later."""
        campaign, history = self._campaign, self._campaign.history
        plays = [play for play in history.plays if play.seq not in self._roster.undone]
        return campaign.showing(History(campaign.rulebook, history.settled, plays).present)

    def _sightings(self, event: Event, part: _Part) -> Iterator[Sighting]:
        if isinstance(event, CompanyMoved):
            yield Sighting("went", event.title)
        elif isinstance(event, StoryPosted):
            speaker = self._campaign.game.characters.get(event.character or "")
            if speaker and not (speaker.player or speaker.hidden):
                yield Sighting("met", speaker.name)
        elif self._system.recap:
            yield from self._system.recap(event, self._campaign.game)
        else:
            for cue, is_fighting in (("combat_start", True), ("combat_end", False)):
                if cue in self._system.cues and self._system.cues[cue](event):
                    part.is_fighting = is_fighting
            is_fight = part.is_fighting or self._public.is_fighting
            yield from (Sighting("fought" if is_fight else "met", e) for e in self._others(event))

    def _others(self, event: Event) -> list[str]:
        """Those whom the event's sentence names, and nobody plays. To be made is not to be met."""
        characters, words = self._campaign.game.characters, self._words
        words.named.clear()
        sentence = words.tell(event)
        named = (characters.get(id) for id in sorted(words.named & self._characters))
        return [each.name for each in named if each and not each.player and each.name in sentence]

    def _written(self, part: _Part, told: _Part) -> str:
        """Without what was `told` already."""
        words = self._words
        sections = {"came": [self._member(id) for id in part.members if id not in told.members]}
        fought = {name for kind, name in part.sightings | told.sightings if kind == "fought"}
        for kind in _KINDS:
            sections[kind] = [
                _link(name)
                for key, name in part.sightings.items()
                if key[0] == kind
                and key not in told.sightings
                and not (kind == "met" and key[1] in fought)
            ]
        sections["sheets"] = [line for each in part.sheets if (line := _sheet(each, words))]
        written = "\n\n".join(
            "\n".join([f"## {words.say(f'recap.{id}')}", "", *(f"* {e}" for e in _cut(lines))])
            for id, lines in sections.items()
            if lines
        )
        if len(written.encode()) > _MOST_BYTES:
            lines = written.encode()[:_MOST_BYTES].rpartition(b"\n")[0]
            return f"{lines.decode()}\n* …"
        return written

    def _member(self, id: str) -> str:
        characters = self._roster.known_to(PUBLIC, self._campaign).game.characters.values()
        played = [_link(each.name) for each in characters if each.player == id and not each.hidden]
        return self._words.say("recap.member", who=_text(self._words.member(id)), played=played)


def _sheet(sheet: SheetChanges, words: Words) -> str:
    name = _link(sheet.name) if sheet.character else words.say("recap.company")
    if sheet.status != "changed":
        return words.say(f"recap.{sheet.status}", who=name)
    told = "; ".join(_changes(sheet, words))
    return told and f"{name}: {shorten(told, _LONGEST_LINE, placeholder=' …')}"


def _changes(sheet: SheetChanges, words: Words) -> Iterator[str]:
    """Rows come and go with whatever is under way, so only a character's that stay are told."""
    gained = defaultdict[str, list[str]](list)
    for change in sheet.changes:
        kind, label, values = change.kind, _text(change.label), (change.before, change.after)
        if kind == "row":
            panel, _, label = label.partition(": ")
            if sheet.character and change.before is None:
                gained[panel].append(label)
        is_moved = None not in values and (sheet.character or kind != "row")
        if kind in ("score", "badge") or (is_moved and kind != "subtitle"):
            before, after = (None if each is None else _value(each) for each in values)
            yield words.say("recap.change", kind=kind, label=label, before=before, after=after)
    yield from (words.say("recap.gained", panel=panel, rows=rows) for panel, rows in gained.items())


def _value(value: object) -> str:
    return _text(shorten(str(value), _LONGEST_VALUE, placeholder="…"))


def _cut(lines: list[str]) -> Iterable[str]:
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"]


def _link(name: str) -> str:
    typed = f"[[{' '.join(name.split())}]]"
    link = link_in(LINK.fullmatch(typed))
    return typed if link and link.target == typed[2:-2] else _text(name)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
