"""A command as a blank to fill in, made from its declaration."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import inspect

from rollbook.descriptions.games import CommandDescription, describe
from rollbook.descriptions.schemas import Schema
from rollbook.descriptions.typed_values import is_compound
from rollbook.discord_bot.table import Declined
from rollbook_events import Language, Who
from rollbook_events.vocabulary import plain, unknown
from rollbook_projections.table.games import Games

_OTHER_NAMES = {"heroes": "characters", "skill": "roll", "tn": "target"}
"""`/call-roll` has the options of one game, and serves the others."""


@dataclass(frozen=True)
class Space:
    """One field. It is `shared` if every command has it, as `secret` is."""

    name: str
    schema: Schema
    declared: inspect.Type
    required: bool

    @property
    def title(self) -> str:
        return str(self.schema["title"])

    @property
    def shared(self) -> bool:
        return bool(self.schema.get("x-envelope"))

    @property
    def is_seldom(self) -> bool:
        return "seldom" in (getattr(self.declared, "extra", None) or {})

    @property
    def has_parts(self) -> bool:
        return is_compound(self.declared)

    @property
    def hint(self) -> str:
        return str(without_null(self.schema).get("description", ""))


@dataclass(frozen=True)
class Blank:
    """`subject` is the field for the character who acts: by default, the sender's own."""

    about: CommandDescription
    spaces: dict[str, Space]
    subject: str | None

    def with_picture(self, id: str) -> dict[str, Any]:
        """The field that holds a picture, with this one in it."""
        for space in self.spaces.values():
            schema = without_null(space.schema)
            if schema.get("items", schema).get("x-refers") == "picture":
                return {space.name: [id] if space.has_parts else id}
        raise Declined("discord.takes_no_picture")

    def space(self, word: str) -> Space:
        """By its name, or by its label."""
        labelled = {plain(each.title): each for each in self.spaces.values()}
        found = self.spaces.get(plain(word)) or labelled.get(plain(word))
        if found := found or self.spaces.get(_OTHER_NAMES.get(word, "")):
            return found
        raise unknown("field", word, self.spaces)


def without_null(schema: Schema) -> Schema:
    kinds: list[dict[str, Any]] = [s for s in schema.get("anyOf", []) if s.get("type") != "null"]
    return kinds[0] | schema if len(kinds) == 1 else schema


@cache
def blanks_of(games: Games, game: str, language: Language) -> dict[str, Blank]:
    """By the command's type."""
    if game not in games.systems:
        raise Declined("discord.game_not_installed", game=game)
    described = describe(games, game, language).commands
    return {each.type: _blank(games, each) for each in described if each.type != "campaign.create"}


def _blank(games: Games, about: CommandDescription) -> Blank:
    kind = games.rulebooks.commands.commands[about.type]
    declared = inspect.type_info(kind)
    assert isinstance(declared, inspect.StructType)
    offered = ["note"]  # Of the shared fields. The rest are the bot's to fill in, or the server's.
    offered += ["dice", "secret", "to", "scene"] if kind.can_be_secret else []
    offered += ["corrects"] if kind.is_adjustment else []
    schemas = about.schema["properties"]
    spaces = [
        Space(name, schemas[name], each.type, each.required)
        for each in declared.fields
        if (name := each.encode_name) in schemas
    ]
    spaces = [each for each in spaces if not each.shared or each.name in offered]
    characters = (s.name for s in spaces if s.required and s.schema.get("x-refers") == "character")
    return Blank(
        about,
        {each.name: each for each in sorted(spaces, key=lambda each: each.shared)},
        next(characters, None) if about.who == Who.OWNER else None,
    )
