"""Finding characters, and the words on their sheets, without giving away a hidden one."""

from collections.abc import Collection

from rollbook_events.spelling import plain, unknown
from rollbook_events.yokai_senso.sheets import Sheet
from rollbook_rules import Turn, find_character
from rollbook_rules.yokai_senso.state import Figure, Game


def subject_of(game: Game, character: str, turn: Turn) -> Figure:
    """The character whom a command is about. An entry about a hidden sheet is secret."""
    figure = find_character(game, character)
    if figure.hidden:
        turn.keep_secret()
    return figure


def spelt(word: str, ids: Collection[str]) -> str | None:
    """The one of `ids` that `word` spells, whatever its case and accents."""
    if word in ids:
        return word
    wanted = plain(word)
    return next((id for id in ids if plain(id) == wanted), None)


def named(word: str, ids: Collection[str], sheet: Sheet) -> str | None:
    """The one of `ids` that `word` spells, by its id or by its label."""
    if id := spelt(word, ids):
        return id
    labelled = {label: id for id, label in sheet.labels.items() if id in ids}
    return labelled.get(spelt(word, labelled) or "")


def find_action(sheet: Sheet, word: str, *, hints: bool = True) -> str:
    if action := named(word, sheet.actions, sheet):
        return action
    raise unknown("action", word, sheet.actions if hints else ())


def find_attribute(sheet: Sheet, word: str) -> str:
    if attribute := named(word, sheet.attributes, sheet):
        return attribute
    raise unknown("attribute", word, sheet.attributes)
