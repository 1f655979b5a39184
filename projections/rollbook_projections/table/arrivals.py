"""Sheets on their way into a campaign: the ids that they take, and a rehearsal of their coming."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from msgspec import Struct, json

from rollbook_events import Language
from rollbook_events.fields import MAX_COMMAND_ID, is_id
from rollbook_events.vocabulary import plain
from rollbook_projections.table.display import Display
from rollbook_projections.table.games import Games
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.sheet_files import as_fields, bestiary_of, saves_of
from rollbook_projections.table.sheet_formats import Fields, Holds
from rollbook_rules.table.campaign import Campaign
from rollbook_rules.table.dice import TableDice
from rollbook_rules.table.play import decide

_LONGEST_STEM = 58


class Arrival(Struct, frozen=True, kw_only=True):
    """One sheet of a file. Sending `command` brings it in; one that is here already has none.

    `remark` says so, or that the sheet's own id was taken. A character has a `display`, and so
    has an adversary in some games.
    """

    id: str
    name: str
    command: dict[str, Any] | None
    remark: str | None = None
    display: Display | None = None


class Arrivals(Struct, frozen=True, kw_only=True):
    """What a file would bring, and what in it was not understood."""

    holds: Holds
    sheets: list[Arrival]
    not_understood: list[str]


class Rehearsal:
    """Brings sheets into a copy of a campaign, as `actor` would. No sheet ever replaces another."""

    def __init__(
        self, games: Games, campaign: Campaign, holds: Holds, actor: str, language: Language | None
    ) -> None:
        system, roster = games.systems[campaign.rulebook.game], Roster.of(campaign)
        self._games, self._holds, self._actor, self._language = games, holds, actor, language
        self._words = games.words(roster, language)
        self._id_field = saves_of(system).makers[holds].id_field
        self._taken: dict[str, Fields | None] = dict.fromkeys(campaign.game.characters)
        if holds == "bestiary":
            for fields in map(as_fields, bestiary_of(system, campaign, Reader(actor))):
                self._taken[fields[self._id_field]] = fields
        self._copy = games.rulebooks.thaw(campaign.id, games.rulebooks.freeze(campaign))

    def bring(
        self, sheet: Fields, wanted_id: str | None = None, given: Mapping[str, str] = {}
    ) -> Arrival:
        """Without a `wanted_id` it keeps its own, or gets a free one. May raise a `Rejection`."""
        sheet = {**sheet, **given}
        name = str(sheet.get("name", ""))
        own_id = None if "name" in given else sheet.get(self._id_field)
        for id in [wanted_id] if wanted_id is not None else _ids_like(own_id, name):
            command = sheet | {self._id_field: id}
            if self._taken.get(id) == command:
                remark = self._words.say("saves.already_here", sheet=name)
                return Arrival(id=id, name=name, command=None, remark=remark)
            if id not in self._taken:
                break
        self._play(command)
        self._taken[id] = command if self._holds == "bestiary" else None
        is_renamed = wanted_id is None and own_id not in (None, id)
        return Arrival(
            id=id,
            name=name,
            command=command,
            remark=self._words.say("saves.renamed", sheet=name, id=id) if is_renamed else None,
            display=self._display(id),
        )

    def _play(self, fields: Fields) -> None:
        envelope = {"id": "0" * MAX_COMMAND_ID, "campaign": self._copy.id, "actor": self._actor}
        command = self._games.rulebooks.commands.read(json.encode(fields | envelope))
        decide(self._copy, command, TableDice(()))

    def _display(self, id: str) -> Display | None:
        game, system = self._copy.game, self._games.systems[self._copy.rulebook.game]
        words = self._games.words(Roster.of(self._copy), self._language)
        if self._holds == "bestiary":
            show = saves_of(system).adversary
            return show(game, id, words) if show else None
        return system.character(game, game.characters[id], words).display


def _ids_like(own_id: object, name: str) -> Iterator[str]:
    stem = "-".join(re.findall("[a-z0-9]+", plain(name[:200])))[:_LONGEST_STEM] or "1"
    yield (first := own_id if is_id(own_id) else stem)
    yield from (f"{first[:_LONGEST_STEM]}-{number}" for number in count(2))
