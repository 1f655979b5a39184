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
from rollbook_rules.one_ring.phases import current_respite
from rollbook_rules.one_ring.ratings import rank_in, read_rollable, shown_name
from rollbook_rules.one_ring.scores import change
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.company import active_hero

chapter = Chapter[Game]()


class Price(NamedTuple):
    score: Score
    points: int


def price_of_next_rank(rules: OneRingRules, sheet: Sheet, skill: str) -> Price | None:
    rank = rank_in(sheet, skill) + 1
    if rank > rules.max_rank or skill == "protection":
        return None
    if skill in SKILLS.ids:
        each = rules.favoured_skill_cost if skill in sheet.favoured_skills else rules.skill_cost
        return Price("advancement", each * rank)
    # Every hero starts with a rank in Valour and in Wisdom, so the first has no price.
    costs = (0, *rules.valour_wisdom_costs) if skill in MEASURES.ids else rules.weapon_costs
    return Price("experience", costs[rank - 1]) if rank <= len(costs) else None


@chapter.rule
def advance(game: Game, command: Advance, turn: Turn) -> Iterator[Event]:
    hero = active_hero(game, command.hero)
    skill = read_rollable(hero.sheet.arms, command.ability)
    current_respite(game)
    price = price_of_next_rank(game.house_rules, hero.sheet, skill)
    if price is None:
        raise against_rules("{skill} can rise no further", skill=shown_name(hero.sheet, skill))
    if price.points > (held := getattr(hero, price.score)):
        raise against_rules(
            "the next rank in {skill} costs {points} in {score}, and {hero} has {held}",
            skill=shown_name(hero.sheet, skill),
            points=price.points,
            score=Term(price.score),
            hero=hero.name,
            held=held,
        )
    yield RankRaised(hero.id, skill, rank_in(hero.sheet, skill) + 1, command.reward)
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
        raised = {
            field: tuple(
                structs.replace(each, rank=event.rank) if each.id == skill else each
                for each in getattr(sheet, field)
            )
            for field in ("weapons", "weapon_skills")
        }
        sheet = structs.replace(sheet, **raised)
    if event.reward:
        sheet = structs.replace(sheet, rewards=(*sheet.rewards, event.reward))
    hero.sheet = sheet
