"""`/roll`, `/do` and the frequent commands: from options to a command, with suggestions."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rollbook.discord_bot import slash, view_commands
from rollbook.discord_bot.blanks import Blank, blanks_of
from rollbook.discord_bot.completion import Filling, as_pairs, matching, value_of
from rollbook.discord_bot.request import Request
from rollbook.discord_bot.submission import attached, play, tell_odds
from rollbook.discord_bot.table import Declined, Seat
from rollbook_events import Who
from rollbook_events.vocabulary import plain, unknown
from rollbook_projections import Choice
from rollbook_projections.table.games import Games
from rollbook_rules.table.notation import mentions_dice

_PAIR = re.compile(r"([^=:]+)[=:]\s*(.*)", re.DOTALL)
_FORMS_AT_ONCE = 100


class Playing:
    def __init__(self, games: Games) -> None:
        self._games = games

    async def roll(self, request: Request) -> None:
        """A line of the sheet sends what its button would: in a combat, a weapon attacks."""
        seat = await request.seat()
        command = await self._line_or_formula(request, seat)
        typed = request.given_but("what", "character", "secret", slash.ODDS)
        if typed:
            blank = self.blank(seat, command["type"])
            command = await Filling(seat, blank, typed, request.words, command).command()
        await _finish(request, seat, command | request.given("secret"))

    async def suggest_for_roll(self, request: Request) -> list[Choice]:
        if request.focused == "character":
            return await view_commands.suggest_character(request)
        seat = await request.seat()
        if request.focused == "what":
            lines = await _lines(request, seat)
            return matching((Choice(each, each) for each in lines), request.options["what"])
        command = await self._line_or_formula(request, seat)
        return await self.suggest(request, seat, self.blank(seat, command["type"]), {}, command)

    async def shortcut(self, request: Request) -> None:
        seat = await request.seat()
        typed = request.given_but(slash.ODDS)
        filling = Filling(seat, self._shortcut(request, seat), typed, request.words)
        await _finish(request, seat, await filling.command())

    async def suggest_for_shortcut(self, request: Request) -> list[Choice]:
        seat = await request.seat()
        typed = request.given_but(slash.ODDS, request.focused)
        return await self.suggest(request, seat, self._shortcut(request, seat), typed)

    async def do(self, request: Request) -> None:
        seat = await request.seat()
        blank = self.blank(seat, request.options["command"])
        typed = dict(_pairs(request.given_but("command", "picture"), strictly=True))
        filling = Filling(seat, blank, typed, request.words, await attached(request, seat, blank))
        await play(request, seat, await filling.command())

    async def suggest_for_do(self, request: Request) -> list[Choice]:
        seat, text = await request.seat(), request.options[request.focused or ""]
        if request.focused == "command":
            return await self._open_commands(seat, text)
        blank = self.blank(seat, request.options.get("command", ""))
        typed = dict(_pairs(request.given_but("command", "picture", request.focused)))
        filling = Filling(seat, blank, typed, request.words)
        await filling.command()
        if pair := _PAIR.fullmatch(text):
            space = blank.space(pair[1])
            values = await filling.suggestions(space, pair[2]) or [Choice(pair[2], pair[2])]
            return as_pairs(space, values)
        return await filling.next_fields(text)

    async def suggest(
        self,
        request: Request,
        seat: Seat,
        blank: Blank,
        typed: Mapping[str, Any],
        start: Mapping[str, Any] = {},
    ) -> list[Choice]:
        """For the option in focus, which is one of the blank's fields."""
        filling, name = Filling(seat, blank, typed, request.words, start), request.focused or ""
        await filling.command()
        return await filling.suggestions(blank.space(name), str(request.options[name]))

    def blank(self, seat: Seat, word: str) -> Blank:
        """By the command's type, its title, or the end of its type."""
        blanks = blanks_of(self._games, seat.company.game, seat.company.language)
        names = [Choice(id, each.about.title) for id, each in blanks.items()]
        names += [Choice(id, id.partition(".")[2]) for id in reversed(blanks)]
        if found := blanks.get(value_of(word, names)):
            return found
        raise unknown("command", word, blanks)

    async def _line_or_formula(self, request: Request, seat: Seat) -> dict[str, Any]:
        """A formula that names a number, or takes more than plain dice do, is the sheet's."""
        what, lines = request.options.get("what", ""), await _lines(request, seat)
        for label, command in lines.items():
            if plain(label) == plain(what):
                return command
        if not (mentions_dice(what) or "@" in what):
            raise Declined("discord.nothing_to_roll", what=what)
        blanks = blanks_of(self._games, seat.company.game, seat.company.language)
        options = request.given_but("what", "character", slash.ODDS).keys()
        character = view_commands.character_id(request, seat)
        if character and ("@" in what or options - blanks["dice.roll"].spaces.keys()):
            for type, blank in blanks.items():
                if blank.subject and "formula" in blank.spaces:
                    return {"type": type, blank.subject: character, "formula": what}
        return {"type": "dice.roll", "formula": what}

    def _shortcut(self, request: Request, seat: Seat) -> Blank:
        """Another game's name stands for this game's command of the same word, if it has one."""
        shortcuts = slash.shortcuts(self._games)
        own = {each.word: each for each in shortcuts.values() if each.game == seat.company.game}
        verb = shortcuts[request.name]
        if verb.game and verb.word not in own:
            raise Declined("discord.another_games", game=self._games.systems[verb.game].title)
        verb = own[verb.word] if verb.game else verb
        return self.blank(seat, verb.command.type_name())

    async def _open_commands(self, seat: Seat, typed: str) -> list[Choice]:
        """Those that the member could send now, the game's own first."""
        blanks = blanks_of(self._games, seat.company.game, seat.company.language)
        allowed = [
            b for b in blanks.values() if seat.is_game_master or b.about.who != Who.GAME_MASTER
        ]
        allowed.sort(key=lambda each: each.about.shared)
        found = matching((Choice(b.about.type, b.about.title) for b in allowed), typed)
        if not (found := found[:_FORMS_AT_ONCE]):
            return []
        own = seat.own_character()
        outlines = [
            {"type": each.value} | ({field: own} if (field := blanks[each.value].subject) else {})
            for each in found
        ]
        asked = await seat.table.rollbook.forms(seat.table.campaign, outlines, member=seat.member)
        return [each for each, form in zip(found, asked.forms, strict=True) if not form.closed]


async def _finish(request: Request, seat: Seat, command: dict[str, Any]) -> None:
    await (tell_odds if request.options.get(slash.ODDS) else play)(request, seat, command)


async def _lines(request: Request, seat: Seat) -> dict[str, dict[str, Any]]:
    """The commands of a sheet's rows, by label. Of two rows with one label, the first counts."""
    character, lines = await view_commands.character_in(request, seat), dict[str, dict[str, Any]]()
    for panel in character.display.panels if character else []:
        for row in panel.rows:
            if row.action:
                lines.setdefault(row.label, row.action.command)
    return lines


def _pairs(slots: Mapping[str, str], *, strictly: bool = False) -> Iterator[tuple[str, str]]:
    for text in slots.values():
        if pair := _PAIR.fullmatch(text):
            yield pair[1], pair[2]
        elif strictly:
            raise Declined("discord.no_pair", text=text)
