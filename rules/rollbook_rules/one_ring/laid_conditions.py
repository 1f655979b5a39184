"""Conditions in the game master's own words. They are shown, and no rule reads them."""

from collections.abc import Iterator

from rollbook_events import Event, invalid
from rollbook_events.one_ring.health import ConditionLaid, LayCondition
from rollbook_rules import Chapter, Turn, find_character, laid
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.ring.combat.board import find_foe

chapter = Chapter[Game]()


def bearer_of(game: Game, hero: str | None, foe: str | None) -> Hero | Foe:
    if hero and not foe:
        return find_character(game, hero)
    if foe and not hero:
        return find_foe(game, foe)
    raise invalid("name either a hero or a foe").at("hero")


@chapter.rule
def lay_condition(game: Game, command: LayCondition, turn: Turn) -> Iterator[Event]:
    bearer = bearer_of(game, command.hero, command.foe)
    text = laid(bearer.name, bearer.laid_conditions, command.text, lift=command.lift)
    foe_name = bearer.name if command.foe else None
    yield ConditionLaid(text, command.hero, command.foe, foe_name, command.lift)


@chapter.effect
def condition_laid(game: Game, event: ConditionLaid) -> None:
    borne = bearer_of(game, event.hero, event.foe).laid_conditions
    if event.lifted:
        borne.remove(event.text)
    else:
        borne.append(event.text)
