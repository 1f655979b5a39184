"""Finding characters, and things by their id or their name."""

from collections.abc import Iterable, Mapping

from rollbook_events.freeform.sheet import Sheet
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Turn, find_character
from rollbook_rules.freeform.state import Figure, Game


def subject_of(game: Game, character: str, turn: Turn, *, openly: bool = False) -> Figure:
    """The character whom a command is about. An entry about a hidden sheet is secret."""
    figure = find_character(game, character)
    if figure.hidden and not openly:
        turn.keep_secret()
    return figure


def labels_of(sheet: Sheet, ids: Iterable[str]) -> dict[str, str]:
    return {id: sheet.label(id) for id in sorted(ids)}


def find(word: str, names: Mapping[str, str]) -> str | None:
    """The id that `word` spells, or else the one whose name it does, in any case."""
    if word in names:
        return word
    spellings = [*zip(names, names, strict=True), *names.items()]
    wanted = plain(word)
    return next((id for id, spelling in spellings if plain(spelling) == wanted), None)


def read(kind: str, word: str, names: Mapping[str, str]) -> str:
    """As `find`, or a refusal of the field called `kind`."""
    if (id := find(word, names)) is None:
        raise unknown(kind, word, names).at(kind)
    return id
