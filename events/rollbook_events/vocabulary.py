"""Reading words as people type them: in either language, any case, with or without accents."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Meta

from rollbook_events.rejection import Code, Hint, Rejection, Term

_LONGEST_QUOTE = 80
_LONGEST_LIST = 20
_COMPARED = 32
"""How many letters of a word are compared: the cost can grow with their cube."""
_ALL_COMPARED = 8 * _COMPARED

T = TypeVar("T", bound=str)


def plain(word: str) -> str:
    """`word` without case or accents, and with `_` for its spaces and hyphens."""
    if word.isascii():
        return word.strip().lower().replace(" ", "_").replace("-", "_")
    return "".join(map(_plain_letter, word.strip()))


@lru_cache(maxsize=2**15)
def _plain_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.casefold())
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare.replace(" ", "_").replace("-", "_")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `word` may be a slip for. Its cost hardly grows with `known`."""
    spellings = {plain(each[:_COMPARED])[:_COMPARED]: each for each in known}
    wanted = plain(word[:_COMPARED])[:_COMPARED]
    likely = list(spellings)
    if sum(map(len, likely)) > _ALL_COMPARED:
        # A slip leaves the beginning or the end as it should be.
        by_ending = _neighbours(wanted[::-1], [each[::-1] for each in likely])
        likely = list({*_neighbours(wanted, likely), *(each[::-1] for each in by_ending)})
    return next((spellings[near] for near in get_close_matches(wanted, likely, n=1)), None)


def _neighbours(word: str, words: list[str]) -> list[str]:
    ordered = sorted(words)
    at = bisect_left(ordered, word)
    return ordered[max(0, at - 2) : at + 2]


def unknown(kind: str, word: str, known: Iterable[str], code: Code = "invalid") -> Rejection:
    """The refusal of a word that is not among `known`, with the near spelling if there is one."""
    word, spellings = word[:_LONGEST_QUOTE], list(dict.fromkeys(known))
    details = {"kind": Term(kind), "word": word}
    if near := nearest(word, spellings):
        return _did_you_mean(kind, word, near, code)
    if 0 < len(spellings) <= _LONGEST_LIST:
        choices = ", ".join(spellings)
        return Rejection(code, "no {kind} '{word}'; choose from {all}", all=choices, **details)
    return Rejection(code, "no {kind} '{word}'", **details)


def _did_you_mean(kind: str, word: str, near: str, code: Code) -> Rejection:
    return Rejection(
        code, "no {kind} '{word}'; did you mean '{near}'?", kind=Term(kind), word=word, near=near
    )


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
        ids: list[str] = [*self.ids, *also]
        word = word[:_LONGEST_QUOTE]
        if not (near := nearest(word, [*self._meanings, *also])):
            raise unknown(self.kind, word, ids)
        hint = Hint(nearest(word, ids) or self._meanings.get(near, near))
        hint.spelling = near
        raise _did_you_mean(self.kind, word, hint, "invalid")

    def meta(self, description: str) -> Meta:
        """Describes a `str` field that takes one of these words, so that forms can list them."""
        return Meta(
            max_length=64,
            description=description,
            examples=list(self.ids[:1]),
            extra_json_schema={"x-choices": list(self.ids)},
        )
