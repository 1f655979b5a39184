"""Abilities in a player's own words: finding one, and what using it readies."""

from collections.abc import Callable

from rollbook_events import against_rules
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules.ring.effects import AnyAbility, Bearer, E, Readied


def in_use(bearer: Bearer[E]) -> dict[str, str]:
    """By id, the names of the abilities that have effects readied."""
    readied = {each.ability for each in bearer.readied}
    return {each.id: each.name for each in bearer.sheet.abilities if each.id in readied}


def is_at_hand(bearer: Bearer[E], ability: AnyAbility[E]) -> bool:
    """Whether to use it would do anything: one that always applies needs no use."""
    effects = ability.effects
    is_passive = effects and not ability.cost and all(each.when == "always" for each in effects)
    return not is_passive and ability.id not in in_use(bearer)


def ability_to_use(bearer: Bearer[E], word: str, can_pay: Callable[[int], bool]) -> AnyAbility[E]:
    abilities, wanted = bearer.sheet.abilities, plain(word)
    by_word = {plain(each.name): each for each in abilities}
    by_word |= {plain(each.id): each for each in abilities}
    if wanted not in by_word:
        raise unknown("ability", word, [each.id for each in abilities]).at("ability")
    ability = by_word[wanted]
    if ability.id in in_use(bearer):
        raise against_rules("{ability} is already in use", ability=ability.name)
    if not can_pay(ability.cost):
        raise against_rules(
            "{name} cannot pay the {cost} that {ability} costs",
            name=bearer.name,
            cost=ability.cost,
            ability=ability.name,
        )
    return ability


def ready(bearer: Bearer[E], ability_id: str) -> None:
    [ability] = (each for each in bearer.sheet.abilities if each.id == ability_id)
    bearer.readied += [Readied(ability_id, each) for each in ability.effects if each.when == "used"]
