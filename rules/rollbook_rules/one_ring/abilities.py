"""Using abilities: virtues, rewards, blessings, curses and adversaries' powers."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring.abilities import (
    AbilityUsed,
    EffectsSpent,
    FoeAbility,
    FoeAbilityUsed,
    UseAbility,
)
from rollbook_events.one_ring.combat_events import FoeChanged
from rollbook_events.one_ring.sheet import Ability
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.conditions import can_spend_hope
from rollbook_rules.one_ring.scores import change, noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe
from rollbook_rules.ring.abilities import ability_to_use, is_at_hand, ready
from rollbook_rules.ring.combat.board import find_foe, standing_foe
from rollbook_rules.ring.company import able_hero
from rollbook_rules.ring.effects import unready

chapter = Chapter[Game]()


def can_use(bearer: Hero | Foe, ability: Ability) -> bool:
    return is_at_hand(bearer, ability) and _can_pay(bearer, ability.cost)


def _can_pay(bearer: Hero | Foe, cost: int) -> bool:
    if isinstance(bearer, Foe):
        return bearer.hate >= cost
    return can_spend_hope(bearer, cost) if cost else bearer.able


@chapter.rule
def use_ability(game: Game, command: UseAbility, turn: Turn) -> Iterator[Event]:
    hero = able_hero(game, command.hero)
    ability = ability_to_use(hero, command.ability, lambda cost: _can_pay(hero, cost))
    yield from noting_thresholds([AbilityUsed(hero.id, ability.id, ability.name)], hero)
    yield from change(hero, "hope", -ability.cost, "ability")


@chapter.rule
def foe_ability(game: Game, command: FoeAbility, turn: Turn) -> Iterator[Event]:
    foe = standing_foe(game, command.foe)
    ability = ability_to_use(foe, command.ability, lambda cost: _can_pay(foe, cost))
    yield FoeAbilityUsed(foe.id, foe.name, ability.id, ability.name)
    if ability.cost:
        yield FoeChanged(foe.id, foe.name, hate=-ability.cost)


@chapter.effect
def ability_used(game: Game, event: AbilityUsed) -> None:
    ready(game.characters[event.hero], event.ability)


@chapter.effect
def foe_ability_used(game: Game, event: FoeAbilityUsed) -> None:
    foe = find_foe(game, event.foe)
    ready(foe, event.ability)
    foe.measured = False


@chapter.effect
def effects_spent(game: Game, event: EffectsSpent) -> None:
    bearer = find_foe(game, event.foe) if event.foe else game.characters[event.hero or ""]
    unready(bearer, event.places)
    if isinstance(bearer, Foe):
        bearer.measured = False
