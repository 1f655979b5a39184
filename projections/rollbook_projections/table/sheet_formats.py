"""What a game says about saving its sheets to a file, and bringing them in from one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import structs

from rollbook_events import Command
from rollbook_events.command import ENVELOPE_FIELDS
from rollbook_projections.table.display import Display
from rollbook_projections.table.words import Words
from rollbook_rules import Character

G = TypeVar("G")

Fields = dict[str, Any]
Holds = Literal["character", "bestiary"]


class Maker(NamedTuple):
    """The command that makes a sheet, and its field for the sheet's id. It has a `name` too."""

    command: type[Command]
    id_field: str


class Converted(NamedTuple):
    """Another program's sheet as the fields of a command, and what in it was not understood."""

    command: Fields
    not_understood: list[str]


class Converter(NamedTuple):
    """Reads the files of another program, if it `knows` them by their fields."""

    knows: Callable[[Fields], bool]
    convert: Callable[[Fields, Words], Converted]


@dataclass(frozen=True, kw_only=True, eq=False)
class Saves(Generic[G]):
    """A sheet is saved as the command that would make it again, with no `player` named."""

    makers: Mapping[Holds, Maker]

    character: Callable[[G, Any], Command]
    """It holds nothing that a reader of the character's view would not see."""

    bestiary: Callable[[G], list[Command]]
    """The game master's hidden sheets."""

    converter: Converter | None = None

    read_adversaries: Callable[[str, Fields | None, Words], list[Converted]] | None = None
    """Reads text that is no saved sheet, such as a pasted block of numbers, as sheets for the
    bestiary. It is given the text as JSON too, if it is that. It finds none in any other text."""

    adversary: Callable[[G, str, Words], Display] | None = None
    """Shows the bestiary's sheet of that id, before a game master accepts it."""

    @classmethod
    def of(
        cls, command: type[Command], character: Callable[[Any, Any], Command] | None = None
    ) -> "Saves[Any]":
        """For a game in which `command` makes every character. Its first field is their id.

        Without `character`, each of its fields is taken from the field of that name on the
        character's `sheet`, or else on the character. Hidden characters are the bestiary.
        """
        maker = Maker(command, command.__struct_encode_fields__[0])
        made = character or (lambda game, each: _filled_in(command, each))
        return Saves(
            makers={"character": maker, "bestiary": maker},
            character=made,
            bestiary=lambda game: [made(game, c) for c in game.characters.values() if c.hidden],
        )


def _filled_in(command: type[Command], character: Character) -> Command:
    id_field, *others = command.__struct_fields__
    sheet = structs.asdict(character.sheet) if hasattr(character, "sheet") else {}
    known = structs.asdict(character) | sheet
    kept = (name for name in others if name in known and name not in ("player", *ENVELOPE_FIELDS))
    fields: Fields = {id_field: character.id} | {name: known[name] for name in kept}
    return command(**fields)
