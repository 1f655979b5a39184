"""Conditions in the game master's own words. They are shown, and no rule reads them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.table.chapters import for_game
from rollbook_events.table.chapters.conditions import ConditionLaid, LayCondition
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules.table.chapter import Chapter
from rollbook_rules.table.game import AnyGame
from rollbook_rules.table.permissions import find_character
from rollbook_rules.table.turn import Turn

MAX_LAID = 12

G = TypeVar("G", bound=AnyGame)


def laid(name: str, conditions: Sequence[str], text: str, *, lift: bool) -> str:
    """The condition to lay on, or to lift from, whoever has that name and those conditions."""
    text = text.strip()
    borne = next((each for each in conditions if plain(each) == plain(text)), None)
    if not text:
        raise invalid("'{field}' is missing", field="text")
    if lift and borne is None:
        raise unknown("condition", text, conditions).at("text")
    if borne and not lift:
        raise against_rules("{name} is already {text}", name=name, text=borne).at("text")
    if not borne and len(conditions) >= MAX_LAID:
        raise Rejection("too_large", "anyone may bear {limit} such conditions", limit=MAX_LAID)
    return borne or text


class Conditions(Chapter[G]):
    """For a game whose characters have `laid_conditions: list[str]`."""

    def __init__(self, game: str, *, noun: str = "character") -> None:
        super().__init__()
        self.command = for_game(LayCondition, game, "lay_condition", noun)
        self.rules[self.command] = self._decide
        self.effect(self._laid)

    def _decide(self, game: G, command: LayCondition, turn: Turn) -> Iterator[Event]:
        bearer = find_character(game, command.character)
        text = laid(bearer.name, bearer.laid_conditions, command.text, lift=command.lift)
        if bearer.hidden:
            turn.keep_secret()
        yield ConditionLaid(bearer.id, text, command.lift)

    def _laid(self, game: G, event: ConditionLaid) -> None:
        borne = game.characters[event.character].laid_conditions
        if event.lifted:
            borne.remove(event.text)
        else:
            borne.append(event.text)
