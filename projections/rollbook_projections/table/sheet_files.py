"""The file in which a character or a bestiary travels. `docs/players/moving-in.md` describes it."""

from collections.abc import Iterable
from json import detect_encoding
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from rollbook_events import Command, Rejection, against_rules, invalid, not_found
from rollbook_events.command_reader import decode_json
from rollbook_events.mistakes import explain
from rollbook_events.vocabulary import unknown
from rollbook_projections.table.game_system import GameSystem
from rollbook_projections.table.roster import Reader, Roster
from rollbook_projections.table.sheet_formats import Fields, Holds, Saves
from rollbook_projections.table.words import Words
from rollbook_rules.table.campaign import Campaign

FORMAT = 1
MAX_SHEETS = 500
MAX_FOREIGN_BYTES = 256 * 1024
MAX_PASTED = 64 * 1024

_OF_THE_CAMPAIGN = ("player", *Command.__struct_fields__)


class SavedFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each of `sheets` is the command that makes it, without a player or an envelope."""

    rollbook: Holds
    format: int
    game: str
    sheets: list[dict[str, Any]]


class Contents(NamedTuple):
    holds: Holds
    sheets: list[Fields]
    not_understood: list[str]


def saves_of(system: GameSystem[Any]) -> Saves[Any]:
    if system.saves is None:
        raise against_rules("the sheets of {game} cannot be saved or brought in", game=system.title)
    return system.saves


def as_fields(command: Command) -> Fields:
    return msgspec.json.decode(msgspec.json.encode(command), type=dict[str, Any])


def bestiary_of(system: GameSystem[Any], campaign: Campaign, reader: Reader) -> list[Command]:
    if not Roster.of(campaign).sees_hidden(reader):
        raise Rejection("forbidden", "only a game master saves or brings in a bestiary")
    return saves_of(system).bestiary(campaign.game)


def save_character(
    system: GameSystem[Any], campaign: Campaign, character: str, reader: Reader
) -> SavedFile:
    sees_hidden, everyone = Roster.of(campaign).sees_hidden(reader), campaign.game.characters
    visible = {id: each for id, each in everyone.items() if sees_hidden or not each.hidden}
    if character not in visible:
        raise unknown("character", character, visible, "not_found")
    return _file(
        system, "character", [saves_of(system).character(campaign.game, visible[character])]
    )


def save_bestiary(system: GameSystem[Any], campaign: Campaign, reader: Reader) -> SavedFile:
    if commands := bestiary_of(system, campaign, reader):
        return _file(system, "bestiary", commands)
    raise not_found("this campaign's bestiary is empty")


def _file(system: GameSystem[Any], holds: Holds, commands: Iterable[Command]) -> SavedFile:
    sheets = [as_fields(command) for command in commands]
    return SavedFile(rollbook=holds, format=FORMAT, game=system.rulebook.game, sheets=sheets)


def read_file(
    data: bytes, system: GameSystem[Any], installed: Iterable[GameSystem[Any]], words: Words
) -> Contents:
    """The sheets in a file of Rollbook's, or of another program that the game knows.

    What is no sheet is `invalid`. A sheet that this game cannot take is `against_rules`.
    """
    text, saves = _text_in(data), saves_of(system)
    is_json = text.lstrip().startswith("{")
    if not is_json and (pasted := _adversaries_in(text, None, saves, words)):
        return pasted
    found = _object_in(text)
    if "rollbook" in found and "sheets" in found:
        titles = {each.rulebook.game: each.title for each in installed}
        saved = _own_file(found)
        if saved.game != system.rulebook.game:
            raise _other_game(titles.get(saved.game, saved.game[:64]), system)
        return _contents_of(saved, saves)
    for other in (system, *installed):
        if other.saves and (converter := other.saves.converter) and converter.knows(found):
            if other is not system:
                raise _other_game(other.title, system)
            if len(data) > MAX_FOREIGN_BYTES:
                limit = MAX_FOREIGN_BYTES // 1024
                raise Rejection("too_large", "a saved sheet may be {limit} KiB", limit=limit)
            converted = converter.convert(found, words)
            return Contents("character", [converted.command], converted.not_understood)
    if pasted := _adversaries_in(text, found, saves, words):
        return pasted
    raise _no_sheet()


def _adversaries_in(
    text: str, found: Fields | None, saves: Saves[Any], words: Words
) -> Contents | None:
    if saves.read_adversaries is None:
        return None
    if len(text) > MAX_PASTED:
        raise Rejection(
            "too_large", "pasted adversaries may be {limit} KiB", limit=MAX_PASTED // 1024
        )
    if not (read := saves.read_adversaries(text, found, words)):
        if found is None:
            raise invalid("this is neither a saved sheet nor an adversary with its numbers")
        return None
    left_out = [line for each in read for line in each.not_understood]
    return Contents("bestiary", [each.command for each in read], left_out)


def _text_in(data: bytes) -> str:
    try:
        return data.decode(detect_encoding(data))
    except UnicodeError:
        raise invalid("this is not a saved sheet: it is not text in UTF-8") from None


def _object_in(text: str) -> Fields:
    try:
        found = decode_json(text)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise invalid("this is not a saved sheet: it is not JSON ({cause})", cause=cause) from None
    if not isinstance(found, dict):
        raise _no_sheet()
    return found


def _own_file(found: Fields) -> SavedFile:
    if type(written_in := found.get("format")) is int and written_in != FORMAT:
        raise invalid(
            "this file is in format {found}, and this Rollbook reads only format {known}",
            found=str(written_in)[:20],
            known=FORMAT,
        )
    try:
        return msgspec.convert(found, SavedFile)
    except msgspec.ValidationError as error:
        raise explain(error, SavedFile) from None


def _contents_of(saved: SavedFile, saves: Saves[Any]) -> Contents:
    """Whoever brings a file in sends its commands, so it must do nothing but make sheets."""
    maker = saves.makers[saved.rollbook].command.type_name()
    most = 1 if saved.rollbook == "character" else MAX_SHEETS
    if not 0 < len(saved.sheets) <= most or any(s.get("type") != maker for s in saved.sheets):
        raise _no_sheet()
    sheets = [{k: v for k, v in s.items() if k not in _OF_THE_CAMPAIGN} for s in saved.sheets]
    left_out = [field for field in _OF_THE_CAMPAIGN if any(field in s for s in saved.sheets)]
    return Contents(saved.rollbook, sheets, left_out)


def _no_sheet() -> Rejection:
    return invalid("this is not a saved sheet: it holds no character and no bestiary")


def _other_game(title: str, system: GameSystem[Any]) -> Rejection:
    return against_rules(
        "this file is for {theirs}, and the campaign plays {ours}", theirs=title, ours=system.title
    )
