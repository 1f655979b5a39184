"""Conditions in the game master's own words. They are shown, and no rule reads them."""

from collections.abc import Iterator
from typing import Protocol

from rollbook_events import Event, invalid
from rollbook_events.ring.conditions import ConditionLaid, LayCondition
from rollbook_rules import Chapter, Turn, find_character, laid
from rollbook_rules.ring.combat.board import find_foe
from rollbook_rules.ring.ventures import AnyRing

chapter = Chapter[AnyRing]()


class Bearer(Protocol):
    name: str
    laid_conditions: list[str]


def bearer_of(game: AnyRing, hero: str | None, foe: str | None) -> Bearer:
    if bool(hero) == bool(foe):
        raise invalid("name either a hero or a foe").at("hero")
    bearer: Bearer = find_foe(game, foe) if foe else find_character(game, hero or "")
    return bearer


@chapter.rule
def lay_condition(game: AnyRing, command: LayCondition, turn: Turn) -> Iterator[Event]:
    bearer = bearer_of(game, command.hero, command.foe)
    text = laid(bearer.name, bearer.laid_conditions, command.text, lift=command.lift)
    foe_name = bearer.name if command.foe else None
    yield game.own(ConditionLaid)(text, command.hero, command.foe, foe_name, command.lift)


@chapter.effect
def condition_laid(game: AnyRing, event: ConditionLaid) -> None:
    borne = bearer_of(game, event.hero, event.foe).laid_conditions
    if event.lifted:
        borne.remove(event.text)
    else:
        borne.append(event.text)
