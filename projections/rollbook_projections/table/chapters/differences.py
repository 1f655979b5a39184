"""A change of a sheet in words, number by number, for the game master to rule on."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct, structs

from rollbook_projections.table.words import Words

ABSENT = "–"


class _Leaf(NamedTuple):
    """`field` is the innermost field that holds the value."""

    heading: tuple[str, ...]
    field: str
    value: Any = None
    default: Any = None


def differences(character: str, old: Struct, new: Struct, words: Words) -> list[str]:
    """A game words the values of a field its own way with the phrase `value.FIELD`."""
    teller = _Teller(character, words)
    was, wanted = (dict(teller.leaves(each, (), _Leaf((), ""))) for each in (old, new))
    return [
        words.say(
            "difference",
            what=leaf.heading,
            was=teller.value(was.get(path)),
            wanted=teller.value(wanted.get(path)),
        )
        for path, leaf in sorted((was | wanted).items(), key=lambda each: _place(new, each[0]))
        if _held(was.get(path)) != _held(wanted.get(path))
    ]


def _held(leaf: _Leaf | None) -> object:
    """A field at its default is as good as absent, so that a new part lists only what it has."""
    return None if leaf is None or leaf.value == leaf.default else leaf.value


def _place(sheet: Struct, path: tuple[str, ...]) -> int:
    return sheet.__struct_fields__.index(path[0])


class _Teller(NamedTuple):
    character: str
    words: Words

    def leaves(
        self, value: Any, path: tuple[str, ...], at: _Leaf
    ) -> Iterator[tuple[tuple[str, ...], _Leaf]]:
        """What is empty is left out. A part with an id goes by its name, and not by its list's."""
        if self._has_phrase(at.field) or not _has_parts(value):
            if value is not None and value not in ("", (), []):
                yield path, at._replace(value=value)
        elif isinstance(value, Struct):
            for field in structs.fields(value):
                name, part = field.name, getattr(value, field.name)
                if not (name in ("id", "name") and hasattr(value, "id")):
                    heading = (*at.heading, self.words.field_label(name))
                    yield from self.leaves(
                        part, (*path, name), _Leaf(heading, name, None, field.default)
                    )
        elif isinstance(value, dict):
            for key, part in value.items():
                heading = (*at.heading, self._named(key))
                yield from self.leaves(part, (*path, key), _Leaf(heading, ""))
        else:
            for part in value:
                heading = (*at.heading[:-1], getattr(part, "name", None) or self._named(part.id))
                yield from self.leaves(part, (*path, part.id), _Leaf(heading, ""))

    def value(self, leaf: _Leaf | None) -> str:
        if leaf is None:
            return ABSENT
        if self._has_phrase(leaf.field):
            return self.words.say(f"value.{leaf.field}", value=leaf.value, character=self.character)
        return self._plain(leaf.value)

    def _plain(self, value: Any) -> str:
        if isinstance(value, Struct):
            return " ".join(
                self._plain(each) for each in structs.astuple(value) if each is not None
            )
        if isinstance(value, list | tuple):
            return self.words.listing(map(self._plain, value))
        if isinstance(value, bool):
            return self.words.term("ticked" if value else "unticked")
        return str(value)

    def _named(self, id: str) -> str:
        name = self.words.belonging(self.character, id)
        return self.words.label(id) if name == self.words.term(id) else name

    def _has_phrase(self, field: str) -> bool:
        return f"value.{field}" in self.words.catalogue["phrases"]


def _has_parts(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(hasattr(each, "id") for each in value)
    return isinstance(value, Struct | dict)
