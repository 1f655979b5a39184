"""A command's fields as arguments and options."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any, BinaryIO

import click
from msgspec import inspect

from rollbook.base.textfile import lines_of
from rollbook.descriptions import typed_values as values
from rollbook_events import Command
from rollbook_events.command import envelope_of
from rollbook_events.command_reader import MAX_BYTES
from rollbook_events.mistakes import bare
from rollbook_events.table.commands import AmendStory, CreateCampaign, PostStory, RollDice

_NOT_TYPED = ("campaign", "actor", "reply_to", "commitment", "automatic", "declaration")
_MOST_ARGUMENTS = 4


class Form:
    """Every field is an option. The required ones may be given as bare words instead, in order."""

    def __init__(self, command: type[Command]) -> None:
        declared = inspect.type_info(command)
        assert isinstance(declared, inspect.StructType)
        self._type = command.type_name()
        self._is_formula = command is RollDice
        fields = {field.encode_name: field for field in declared.fields}
        self.required = [name for name, field in fields.items() if field.required]
        envelope = envelope_of(command)
        hidden = _of_no_use(command).intersection(envelope)
        if command is CreateCampaign:
            self.required.insert(0, "campaign")
            hidden.remove("campaign")
        elif command in (PostStory, AmendStory):
            self.required.append("note")
        names = sorted(fields.keys() - hidden, key=lambda n: (n in envelope, [*fields].index(n)))
        self.fields = {name: fields[name].type for name in names}
        # A whole sheet is easier to read as options.
        self.positional = self.required[: None if len(self.required) <= _MOST_ARGUMENTS else 2]
        self.positional += [name for name in names if _typed_as(self.fields[name]) == "word"]

    def usage(self) -> str:
        words = [
            (name if name in self.required else f"[{name}]").upper()
            + "..." * values.is_list(self.fields[name])
            for name in self.positional
        ]
        return " ".join(words)

    def takes_negative_word(self) -> bool:
        """Whether a bare word may be `-2`, which would otherwise be read as an option."""
        kinds = (bare(self.fields[name]) for name in self.positional)
        return self._is_formula or any(
            isinstance(kind, inspect.IntType) and (kind.ge or 0) < 0 for kind in kinds
        )

    def options(self) -> list[click.Parameter]:
        return [self._option(name, declared) for name, declared in self.fields.items()]

    def filled(self, words: Sequence[str], options: Mapping[str, Any]) -> dict[str, Any]:
        """The command's JSON fields, from what was typed."""
        if self._is_formula and words:
            words = [_as_one(words)]
        typed = {name: options[_key(name)] for name in self.fields}
        typed = {name: given for name, given in typed.items() if given not in (None, ())}
        typed |= self._assign(list(words), [name for name in self.positional if name not in typed])
        is_wordless = self._type == PostStory.type_name() and typed.keys() & {"pictures", "page"}
        if missing := [name for name in self.required if name not in typed and not is_wordless]:
            raise click.UsageError(f"{', '.join(map(flag_of, missing))} must be given")
        return {"type": self._type} | {
            name: given if isinstance(given, bool) else values.read_all(self.fields[name], given)
            for name, given in typed.items()
        }

    def _assign(self, words: list[str], names: list[str]) -> dict[str, list[str]]:
        """One word a field, but the first list takes all the words that there are to spare."""
        assigned = {}
        for at, name in enumerate(names):
            spare = len(words) - (len(names) - at)
            taken = 1 + max(0, spare) * values.is_list(self.fields[name])
            if words:
                assigned[name], words = words[:taken], words[taken:]
        if words:
            raise click.UsageError(f"'{words[0]}' is one word too many; quote text with spaces")
        return assigned

    def _option(self, name: str, declared: inspect.Type) -> click.Option:
        schema = _hints(declared)
        help_text = schema.get("description", "")
        if choices := schema.get("x-choices") or getattr(bare(declared), "values", None):
            help_text += f" One of: {', '.join(map(str, choices))}."
        flag = flag_of(name)
        if isinstance(bare(declared), inspect.BoolType):
            return click.Option(
                [f"{flag}/--no-{flag[2:]}", _key(name)], default=None, help=help_text
            )
        if _typed_as(declared) == "path":
            return click.Option(
                [flag, _key(name)], type=click.File("rb"), callback=_text_of, help=help_text
            )
        return click.Option(
            [flag, _key(name)], multiple=True, metavar=_shape(declared), help=help_text
        )


def _of_no_use(command: type[Command]) -> set[str]:
    """The fields of the envelope that are no options of this command."""
    secrecy = () if command.can_be_secret else ("secret", "to", "scene")
    return {*_NOT_TYPED, *secrecy, *(() if command.is_adjustment else ("corrects",))}


def _as_one(words: Sequence[str]) -> str:
    """A formula needs no quotes. A misspelt `--secret` must not pass for a part of its label."""
    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    return " ".join(words)


def _hints(declared: inspect.Type) -> dict[str, Any]:
    """A field's description and choices, which an optional field may carry inside its union."""
    options = (declared, *getattr(getattr(declared, "type", declared), "types", ()))
    return next(filter(None, (getattr(each, "extra_json_schema", None) for each in options)), {})


def _typed_as(declared: inspect.Type) -> str | None:
    return (getattr(declared, "extra", None) or {}).get("typed_as")


def _text_of(
    ctx: click.Context, option: click.Parameter, file: BinaryIO | None
) -> list[str] | None:
    """It stops at four times what a command may hold, which is too much in any encoding."""
    return ["".join(lines_of(BytesIO(file.read(4 * MAX_BYTES))))] if file else None


def flag_of(field: str) -> str:
    return "--" + field.replace("_", "-")


def _key(field: str) -> str:
    return f"field_{field}"


def _shape(declared: inspect.Type) -> str:
    match kind := bare(declared):
        case inspect.IntType():
            return "N"
        case inspect.CollectionType():
            return f"{_shape(kind.item_type)},…"
        case inspect.DictType():
            return f"KEY={_shape(kind.value_type)},…"
        case inspect.StructType():
            shown = [field for field in kind.fields if field.required] or kind.fields[:3]
            return ":".join(field.encode_name.upper() for field in shown)
    return "TEXT"
