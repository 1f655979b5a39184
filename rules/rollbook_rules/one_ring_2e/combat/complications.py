"""Complications and advantages: dice that a hero's attacks lose or gain by how things stand."""

from collections.abc import Iterator

from rollbook_events import Event, Rejection, invalid
from rollbook_events.one_ring_2e.combat import Complicate
from rollbook_events.one_ring_2e.combat_events import (
    AdvantageGained,
    CircumstanceSet,
    ComplicationOvercome,
)
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.battlefield import Fighter
from rollbook_rules.one_ring_2e.state import Game
from rollbook_rules.ring.combat.board import check_in_fight, current_combat, present_heroes
from rollbook_rules.ring.company import ids, named_heroes

MAX_CIRCUMSTANCES = 8
MOST_ADVANTAGE = 2

chapter = Chapter[Game]()


def in_force(fighter: Fighter) -> dict[str, int]:
    """Those of the game master's that touch the hero's next attack."""
    everything = fighter.circumstances.items()
    return {text: dice for text, dice in everything if text not in fighter.overcome}


def advantage(fighter: Fighter) -> int:
    return min(fighter.advantage + fighter.brief_advantage, MOST_ADVANTAGE)


def dice_for(fighter: Fighter) -> int:
    return sum(in_force(fighter).values()) + advantage(fighter)


def worst_complication(fighter: Fighter) -> str | None:
    """One that already spares the next attack comes last, since only an icon would do more."""
    costs = {text: dice for text, dice in fighter.circumstances.items() if dice < 0}
    return min(costs, key=lambda text: (text in fighter.overcome, costs[text]), default=None)


@chapter.rule
def complicate(game: Game, command: Complicate, turn: Turn) -> Iterator[Event]:
    combat, text = current_combat(game), command.text.strip()
    heroes = named_heroes(game, command.heroes) or present_heroes(game, combat)
    for hero in heroes:
        check_in_fight(combat, hero)
    if not text:
        raise invalid("'{field}' is missing", field="text")
    known = {plain(e): e for fighter in combat.fighters.values() for e in fighter.circumstances}
    if plain(text) not in known and not command.extra_dice:
        raise unknown("complication", text, known.values()).at("text")
    if plain(text) not in known and len(known) >= MAX_CIRCUMSTANCES:
        raise Rejection(
            "too_large",
            "a combat may have {limit} complications and advantages",
            limit=MAX_CIRCUMSTANCES,
        )
    yield CircumstanceSet(known.get(plain(text), text), command.extra_dice, ids(heroes))


@chapter.effect
def circumstance_set(game: Game, event: CircumstanceSet) -> None:
    for hero in event.heroes:
        circumstances = current_combat(game).fighters[hero].circumstances
        if event.dice:
            circumstances[event.text] = event.dice
        else:
            circumstances.pop(event.text, None)


@chapter.effect
def complication_overcome(game: Game, event: ComplicationOvercome) -> None:
    fighter = current_combat(game).fighters[event.hero]
    if event.lasting:
        del fighter.circumstances[event.text]
    elif event.text not in fighter.overcome:
        fighter.overcome.append(event.text)


@chapter.effect
def advantage_gained(game: Game, event: AdvantageGained) -> None:
    fighter = current_combat(game).fighters[event.hero]
    fighter.advantage += event.lasting
    fighter.brief_advantage += not event.lasting
