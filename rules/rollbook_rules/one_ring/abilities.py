"""Using abilities: virtues, rewards, blessings, curses and adversaries' powers."""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.abilities import (
    AbilityUsed,
    EffectsSpent,
    FoeAbility,
    FoeAbilityUsed,
    UseAbility,
)
from rollbook_events.one_ring.combat_events import FoeChanged
from rollbook_events.one_ring.sheet import Ability
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.conditions import can_spend_hope, is_able
from rollbook_rules.one_ring.scores import change, noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Foe, Readied
from rollbook_rules.ring.combat.board import find_foe, standing_foe
from rollbook_rules.ring.company import able_hero

chapter = Chapter[Game]()


def in_use(bearer: Hero | Foe) -> dict[str, str]:
    """By id, the names of the abilities that have effects readied."""
    readied = {each.ability for each in bearer.readied}
    return {each.id: each.name for each in bearer.sheet.abilities if each.id in readied}


def can_use(bearer: Hero | Foe, ability: Ability) -> bool:
    """Whether using it is allowed and is worth offering: one that always applies needs no use."""
    effects = ability.effects
    is_passive = effects and not ability.cost and all(each.when == "always" for each in effects)
    return not is_passive and ability.id not in in_use(bearer) and _can_pay(bearer, ability)


def _can_pay(bearer: Hero | Foe, ability: Ability) -> bool:
    if isinstance(bearer, Foe):
        return bearer.hate >= ability.cost
    return can_spend_hope(bearer, ability.cost) if ability.cost else is_able(bearer)


def _ability_to_use(bearer: Hero | Foe, word: str) -> Ability:
    abilities, wanted = bearer.sheet.abilities, plain(word)
    by_word = {plain(each.name): each for each in abilities}
    by_word |= {plain(each.id): each for each in abilities}
    if wanted not in by_word:
        raise unknown("ability", word, [each.id for each in abilities]).at("ability")
    ability = by_word[wanted]
    if ability.id in in_use(bearer):
        raise against_rules("{ability} is already in use", ability=ability.name)
    if not _can_pay(bearer, ability):
        raise against_rules(
            "{name} cannot pay the {cost} that {ability} costs",
            name=bearer.name,
            cost=ability.cost,
            ability=ability.name,
        )
    return ability


@chapter.rule
def use_ability(game: Game, command: UseAbility, turn: Turn) -> Iterator[Event]:
    hero = able_hero(game, command.hero)
    ability = _ability_to_use(hero, command.ability)
    yield from noting_thresholds([AbilityUsed(hero.id, ability.id, ability.name)], hero)
    yield from change(hero, "hope", -ability.cost, "ability")


@chapter.rule
def foe_ability(game: Game, command: FoeAbility, turn: Turn) -> Iterator[Event]:
    foe = standing_foe(game, command.foe)
    ability = _ability_to_use(foe, command.ability)
    yield FoeAbilityUsed(foe.id, foe.name, ability.id, ability.name)
    if ability.cost:
        yield FoeChanged(foe.id, foe.name, hate=-ability.cost)


def _ready(bearer: Hero | Foe, ability_id: str) -> None:
    [ability] = (each for each in bearer.sheet.abilities if each.id == ability_id)
    bearer.readied += [Readied(ability_id, each) for each in ability.effects if each.when == "used"]


@chapter.effect
def ability_used(game: Game, event: AbilityUsed) -> None:
    _ready(game.characters[event.hero], event.ability)


@chapter.effect
def foe_ability_used(game: Game, event: FoeAbilityUsed) -> None:
    foe = find_foe(game, event.foe)
    _ready(foe, event.ability)
    foe.measured = False


@chapter.effect
def effects_spent(game: Game, event: EffectsSpent) -> None:
    bearer = find_foe(game, event.foe) if event.foe else game.characters[event.hero or ""]
    bearer.readied = [each for at, each in enumerate(bearer.readied) if at not in event.places]
    if isinstance(bearer, Foe):
        bearer.measured = False
