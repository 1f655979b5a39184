"""The slash commands, in the shape in which Discord is told of them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

from rollbook.descriptions.verbs import Verb, all_verbs
from rollbook.discord_bot.blanks import Blank, Space, blanks_of, without_null
from rollbook.discord_bot.table import words_in
from rollbook.relay.discord_text import shortened
from rollbook_events import Language
from rollbook_projections.table.games import Games

Json = dict[str, Any]

_FIELD_SLOTS = [f"field{number}" for number in range(1, 24)]
ODDS = "odds"

_FREQUENT_IN_ANY_GAME = (
    "campaign.undo",
    "campaign.reveal",
    "session.open",
    "session.close",
    "scene.open",
    "scene.close",
    "story.amend",
    "member.away",
)
_MOST_COMMANDS, _MOST_OPTIONS, _NAME_LENGTH, _DESCRIPTION_LENGTH = 100, 25, 32, 100
_SPANISH = ("es-ES", "es-419")
_KINDS = {"integer": Kind.integer, "boolean": Kind.boolean}


class _Option(NamedTuple):
    name: str
    kind: Kind = Kind.string
    required: bool = False
    suggests: bool = False


_OWN = {
    "bind": [_Option("link", required=True)],
    "unbind": [],
    "invite": [_Option("user", Kind.user, required=True), _Option("member", suggests=True)],
    "join": [_Option("link", required=True)],
    "unseat": [_Option("user", Kind.user)],
    "roll": [
        _Option("what", required=True, suggests=True),
        _Option("character", suggests=True),
        _Option("secret", Kind.boolean),
    ],
    "say": [
        _Option("text", required=True),
        _Option("speaker"),
        _Option("character", suggests=True),
        _Option("picture", Kind.attachment),
        _Option("description"),
        _Option("secret", Kind.boolean),
        _Option("to", suggests=True),
        _Option("aside", Kind.boolean),
        _Option("scene", suggests=True),
        _Option("dice"),
    ],
    "write": [],
    "declare": [
        _Option("action", suggests=True),
        _Option("character", suggests=True),
        _Option("ask", Kind.boolean),
        _Option("note"),
    ],
    "sheet": [_Option("character", suggests=True)],
    "company": [],
    "pending": [],
    "chronicle": [_Option("search")],
    "do": [
        _Option("command", required=True, suggests=True),
        *(_Option(slot, suggests=True) for slot in _FIELD_SLOTS),
        _Option("picture", Kind.attachment),
    ],
}


@cache
def shortcuts(games: Games) -> dict[str, Verb]:
    """The frequent commands by name. Where a name is taken, the game's id goes before it."""
    named: dict[str, Verb] = {}
    for verb in _frequent(games):
        is_taken = verb.word in _OWN or verb.word in named
        name = f"{verb.game}-{verb.word}" if is_taken else verb.word
        if verb.word != "roll" and len(_OWN) + len(named) < _MOST_COMMANDS:
            named[name[:_NAME_LENGTH]] = verb
    return named


def commands(games: Games) -> list[Json]:
    listed = {name: _own(name, options) for name, options in _OWN.items()}
    for verb in _frequent(games):
        if verb.word == "roll":  # It lends `/roll` its target number and its modifiers.
            english, spanish = _in_both(games, verb)
            left_out = {id for id, s in english.spaces.items() if s.required or s.is_seldom}
            lent = [each for each in _options(english, spanish) if each["name"] not in left_out]
            listed["roll"]["options"] = _fitted([*listed["roll"]["options"], *lent])
    for name, verb in shortcuts(games).items():
        english, spanish = _in_both(games, verb)
        about = (each.about.description or each.about.title for each in (english, spanish))
        listed[name] = _described(name, *about) | {"options": _fitted(_options(english, spanish))}
    return list(listed.values())


def _frequent(games: Games) -> Iterator[Verb]:
    for verb in all_verbs(games):
        own = games.systems[verb.game].frequent if verb.game else ()
        if verb.command in own or verb.command.type_name() in _FREQUENT_IN_ANY_GAME:
            yield verb


def _in_both(games: Games, verb: Verb) -> tuple[Blank, Blank]:
    def blank(language: Language) -> Blank:
        game = verb.game or next(iter(games.systems))
        return blanks_of(games, game, language)[verb.command.type_name()]

    return blank("en"), blank("es")


def _own(name: str, options: list[_Option]) -> Json:
    return _worded(name, f"discord.{name}") | {
        "options": [
            _worded(each.name, f"discord.{name}.{each.name.rstrip('0123456789')}") | _shape(each)
            for each in options
        ]
    }


def _options(english: Blank, spanish: Blank) -> list[Json]:
    options = [
        _described(name, _explained(space), _explained(spanish.spaces[name]))
        | _shape(_option_for(space, english))
        for name, space in english.spaces.items()
        if len(name) <= _NAME_LENGTH and name == name.lower()
    ]
    if english.subject and "blind" in english.spaces:  # It is a character's roll.
        after_its_own = sum(not each.shared for each in english.spaces.values())
        odds = _worded(ODDS, "discord.odds") | _shape(_Option(ODDS, Kind.boolean))
        options.insert(after_its_own, odds)
    return options


def _option_for(space: Space, blank: Blank) -> _Option:
    schema = without_null(space.schema)
    kind = _KINDS.get(schema.get("type", ""), Kind.string)
    is_prose = space.name in ("note", "dice") or schema.get("maxLength", 0) > _DESCRIPTION_LENGTH
    suggests = (kind is Kind.string and not is_prose) or space.name == "seq"
    return _Option(space.name, kind, space.required and space.name != blank.subject, suggests)


def _explained(space: Space) -> str:
    return f"{space.title}. {space.hint}" if space.hint else space.title


def _fitted(options: list[Json]) -> list[Json]:
    """Each name once, the required first. `/do` reaches any for which there is no room."""
    first: dict[str, Json] = {}
    for each in options:
        first.setdefault(each["name"], each)
    return sorted(first.values(), key=lambda each: not each["required"])[:_MOST_OPTIONS]


def _shape(option: _Option) -> Json:
    shape = {"type": option.kind.value, "required": option.required}
    return shape | ({"autocomplete": True} if option.suggests else {})


def _worded(name: str, phrase: str) -> Json:
    return _described(name, words_in("en").say(phrase), words_in("es").say(phrase))


def _described(name: str, english: str, spanish: str) -> Json:
    return {
        "name": name,
        "description": shortened(english, _DESCRIPTION_LENGTH),
        "description_localizations": dict.fromkeys(
            _SPANISH, shortened(spanish, _DESCRIPTION_LENGTH)
        ),
    }
