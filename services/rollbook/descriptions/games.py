"""A game's commands, events and house rules, worded so that forms can be built from them."""

from functools import cache, partial
from typing import Any

from msgspec import Struct

from rollbook.descriptions.schemas import DIALECT, Schema, rewritten, self_contained
from rollbook_events import Command, Event, Language, Who
from rollbook_events.command import envelope_of
from rollbook_events.table.chapters.edits import EditSheet
from rollbook_events.vocabulary import unknown
from rollbook_projections import Words
from rollbook_projections.table.games import Games
from rollbook_rules import Rulebook
from rollbook_rules.table.house_rules import in_full
from rollbook_rules.table.play import TABLE
from rollbook_rules.table.rulebook import SHARED


class CommandDescription(Struct, frozen=True, kw_only=True):
    """A `shared` command belongs to every game. An adjustment may cite the entry it `corrects`."""

    type: str
    title: str
    description: str
    who: Who
    can_be_secret: bool
    is_adjustment: bool
    allowed_when_closed: bool
    shared: bool
    schema: Schema


class EventDescription(Struct, frozen=True, kw_only=True):
    type: str
    description: str
    shared: bool
    schema: Schema


class HouseRulesDescription(Struct, frozen=True):
    schema: Schema
    defaults: dict[str, Any]


class GameDescription(Struct, frozen=True, kw_only=True):
    """A game that `has_saves` can save its sheets to a file, and bring them in from one.

    `makes_sheets` is then the command that makes a character. `edits_sheets` is its `edit_sheet`,
    if it has the one that games share.
    """

    id: str
    title: str
    language: Language
    commands: list[CommandDescription]
    events: list[EventDescription]
    house_rules: HouseRulesDescription
    terms: dict[str, str]
    has_saves: bool
    makes_sheets: str | None
    edits_sheets: str | None


class GameSummary(Struct, frozen=True, omit_defaults=True):
    """One that `is_generic` serves any game."""

    id: str
    title: str
    is_generic: bool = False


class GameList(Struct, frozen=True):
    games: list[GameSummary]


def installed(games: Games) -> GameList:
    return GameList(
        [GameSummary(id, each.title, each.is_generic) for id, each in games.systems.items()]
    )


@cache
def describe(games: Games, game: str, language: Language) -> GameDescription:
    if game not in games.systems:
        raise unknown("game", game, games.systems, "not_found")
    system = games.systems[game]
    book, words = system.rulebook, Words(language, system.wording)
    sendable = games.rulebooks.commands.commands.values()
    commands = [each for each in (*TABLE.rules, *book.whole.rules) if each in sendable]
    events = [*(TABLE.effects | book.whole.effects)]
    return GameDescription(
        id=game,
        title=system.title,
        language=language,
        commands=[_command(each, words, shared=each not in book.own.rules) for each in commands],
        events=[_event(each) for each in events],
        house_rules=_house_rules(book, words),
        terms=dict(words.catalogue["terms"]),
        has_saves=system.saves is not None,
        makes_sheets=system.saves.makers["character"].command.type_name() if system.saves else None,
        edits_sheets=next((c.type_name() for c in commands if issubclass(c, EditSheet)), None),
    )


def _house_rules(book: Rulebook[Any], words: Words) -> HouseRulesDescription:
    """Its defaults are those that a new campaign begins with."""
    schema: Schema = _worded(book.house_rules, words) | {"title": words.field_label("house_rules")}
    first = in_full(book.first_house_rules())
    schema["properties"] = {
        name: field | {"default": first[name]} if "default" in field else field
        for name, field in schema["properties"].items()
    }
    return HouseRulesDescription(schema, first)


def _command(command: type[Command], words: Words, *, shared: bool) -> CommandDescription:
    schema, title = _worded(command, words), words.command_title(command)
    for name in ("type", *envelope_of(command)):
        schema["properties"][name]["x-envelope"] = True
    del schema["properties"]["type"]["x-labels"]
    for name in ("id", "campaign", "actor"):
        del schema["properties"][name]["default"]  # It stands for "not given", and is no valid id.
    return CommandDescription(
        type=command.type_name(),
        title=title,
        description=schema.get("description", ""),
        who=command.who,
        can_be_secret=command.can_be_secret,
        is_adjustment=command.is_adjustment,
        allowed_when_closed=command.allowed_when_closed,
        shared=shared,
        schema=schema | {"title": title},
    )


def _event(event: type[Event]) -> EventDescription:
    schema = {"$schema": DIALECT} | self_contained(event)
    return EventDescription(
        type=event.type_name(),
        description=schema.get("description", ""),
        shared=event in TABLE.effects or event in SHARED.effects,
        schema=schema,
    )


def _worded(kind: object, words: Words) -> Schema:
    return {"$schema": DIALECT} | rewritten(self_contained(kind), partial(_word, words))


def _word(words: Words, schema: Schema) -> Schema:
    worded = dict(schema)
    if "description" in schema:
        if hint := words.hint(schema["description"]):
            worded["description"] = hint
        else:
            del worded["description"]
    if "properties" in schema:
        worded["properties"] = {
            name: rewritten(field, partial(_label_choices, words, name))
            | {"title": words.field_label(name)}
            for name, field in schema["properties"].items()
        }
    return worded


def _label_choices(words: Words, field: str, schema: Schema) -> Schema:
    """Fields are worded outermost first, so the name that counts is the one nearest the choice."""
    choices = schema.get("x-choices") or schema.get("enum")
    if not choices:
        return schema
    labels = {each: words.choice_label(field, each) for each in choices if isinstance(each, str)}
    return schema | {"x-labels": labels}
