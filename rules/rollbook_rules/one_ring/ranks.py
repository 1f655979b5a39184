"""Buying ranks, in the fellowship phase."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.growth import Advance, RankRaised
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.sheet import Sheet
from rollbook_events.one_ring.terms import MEASURES, SKILLS, Score
from rollbook_events.rejection import Term
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring.abilities import rank_in, read_ability
from rollbook_rules.one_ring.company import active_hero
from rollbook_rules.one_ring.phases import current_respite
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game

chapter = Chapter[Game]()


class Price(NamedTuple):
    score: Score
    points: int


def price_of_next_rank(rules: OneRingRules, sheet: Sheet, ability: str) -> Price | None:
    rank = rank_in(sheet, ability) + 1
    if rank > rules.max_rank or ability == "protection":
        return None
    if ability in SKILLS.ids:
        each = rules.favoured_skill_cost if ability in sheet.favoured_skills else rules.skill_cost
        return Price("advancement", each * rank)
    # Every hero starts with a rank in Valour and in Wisdom, so the first has no price.
    costs = (0, *rules.valour_wisdom_costs) if ability in MEASURES.ids else rules.weapon_costs
    return Price("experience", costs[rank - 1]) if rank <= len(costs) else None


@chapter.rule
def advance(game: Game, command: Advance, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    ability = read_ability(hero.sheet.weapons, command.ability)
    current_respite(game)
    price = price_of_next_rank(game.house_rules, hero.sheet, ability)
    if price is None:
        raise against_rules("{skill} can rise no further", skill=Term(ability))
    if price.points > (held := getattr(hero, price.score)):
        raise against_rules(
            "the next rank in {skill} costs {points} in {score}, and {hero} has {held}",
            skill=Term(ability),
            points=price.points,
            score=Term(price.score),
            hero=hero.name,
            held=held,
        )
    yield RankRaised(hero.id, ability, rank_in(hero.sheet, ability) + 1, command.reward)
    yield from change(hero, price.score, -price.points, "spending")


@chapter.effect
def rank_raised(game: Game, event: RankRaised) -> None:
    hero = game.characters[event.hero]
    sheet, skill = hero.sheet, event.skill
    if skill in SKILLS.ids:
        sheet = structs.replace(sheet, skills=sheet.skills | {skill: event.rank})
    elif skill in MEASURES.ids:
        sheet = structs.replace(sheet, **{skill: event.rank})
    else:
        weapons = tuple(
            structs.replace(weapon, rank=event.rank) if weapon.id == skill else weapon
            for weapon in sheet.weapons
        )
        sheet = structs.replace(sheet, weapons=weapons)
    if event.reward:
        sheet = structs.replace(sheet, rewards=(*sheet.rewards, event.reward))
    hero.sheet = sheet
