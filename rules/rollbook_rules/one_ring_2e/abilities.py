"""Abilities in a player's own words: virtues, blessings and curses, paid for in Hope."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.abilities import AbilityUsed, EffectsSpent, UseAbility
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.scores import change, noting_thresholds
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring import abilities, effects
from rollbook_rules.ring.company import able_hero

chapter = Chapter[Game]()


@chapter.rule
def use_ability(game: Game, command: UseAbility, turn: Turn) -> Iterator[Event]:
    hero = able_hero(game, command.hero)
    ability = abilities.ability_to_use(hero, command.ability, lambda cost: cost <= hero.hope)
    yield from noting_thresholds(game, [AbilityUsed(hero.id, ability.id, ability.name)], hero)
    yield from change(game, hero, "hope", -ability.cost, "ability")


def spend_effects(game: Game, hero: Hero, occasion: effects.Occasion | None) -> Iterator[Event]:
    """Use up the readied effects that served on an occasion. With none, they all lapse."""
    if places := effects.used_up(hero, occasion):
        yield from noting_thresholds(game, [EffectsSpent(hero.id, places)], hero)


def end_scene(game: Game) -> Iterator[Event]:
    """Readied effects last until a combat, a council or a session ends, or time passes."""
    for hero in game.company:
        yield from spend_effects(game, hero, None)


@chapter.effect
def ability_used(game: Game, event: AbilityUsed) -> None:
    abilities.ready(game.characters[event.hero], event.ability)


@chapter.effect
def effects_spent(game: Game, event: EffectsSpent) -> None:
    effects.unready(game.characters[event.hero], event.places)
