"""Reading words as people type them: in either language, any case, with or without accents."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Generic, TypeVar

from msgspec import Meta

from rollbook_events.rejection import Code, Rejection, Term

_LONGEST_QUOTE = 80
_LONGEST_LIST = 20

T = TypeVar("T", bound=str)


def plain(word: str) -> str:
    """`word` without case or accents, and with `_` for its spaces and hyphens."""
    letters = unicodedata.normalize("NFKD", word.strip().casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.replace(" ", "_").replace("-", "_")


def unknown(kind: str, word: str, known: Iterable[str], code: Code = "invalid") -> Rejection:
    """The refusal of a word that is not among `known`, with the near spelling if there is one."""
    word, spellings = word[:_LONGEST_QUOTE], {plain(each): each for each in known}
    details = {"kind": Term(kind), "word": word}
    if near := get_close_matches(plain(word), spellings, n=1):
        return Rejection(
            code, "no {kind} '{word}'; did you mean '{near}'?", near=spellings[near[0]], **details
        )
    if 0 < len(spellings) <= _LONGEST_LIST:
        choices = ", ".join(spellings.values())
        return Rejection(code, "no {kind} '{word}'; choose from {all}", all=choices, **details)
    return Rejection(code, "no {kind} '{word}'", **details)


class Terms(Generic[T]):
    """A closed set of a game's words, each an id with the other spellings that mean it.

    >>> Terms("skill", {"travel": ["Viajar"]}).read("VIAJAR")
    'travel'
    """

    def __init__(self, kind: str, spellings: Mapping[T, Iterable[str]]) -> None:
        self.kind = kind
        self.ids: tuple[T, ...] = tuple(spellings)
        self._meanings: dict[str, T] = {term: term for term in spellings}
        self._meanings |= {other: term for term, others in spellings.items() for other in others}
        self._plain = {plain(spelling): term for spelling, term in self._meanings.items()}

    def find(self, word: str) -> T | None:
        return self._meanings.get(word) or self._plain.get(plain(word))

    def read(self, word: str, also: Iterable[str] = ()) -> T:
        """The id that `word` means, or `invalid`. Words in `also` are only offered as hints."""
        if term := self.find(word):
            return term
        spellings = [*self._meanings, *also]
        is_near = get_close_matches(plain(word[:_LONGEST_QUOTE]), [*map(plain, spellings)], n=1)
        raise unknown(self.kind, word, spellings if is_near else [*self.ids, *also])

    def meta(self, description: str) -> Meta:
        """Describes a `str` field that takes one of these words, so that forms can list them."""
        return Meta(
            max_length=64,
            description=description,
            examples=list(self.ids[:1]),
            extra_json_schema={"x-choices": list(self.ids)},
        )
