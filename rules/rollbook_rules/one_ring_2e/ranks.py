"""Buying ranks, and the rewards and virtues that come with Valour and Wisdom."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.one_ring_2e.gear import REWARDS
from rollbook_events.one_ring_2e.growth import Advance, RankRaised
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.sheet import Ability, Sheet
from rollbook_events.one_ring_2e.terms import (
    ATTRIBUTES,
    MEASURES,
    RANKED,
    SKILLS,
    VIRTUES,
    Score,
    Virtue,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.fields import MAX_LINES
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e import sheets
from rollbook_rules.one_ring_2e.edits import EDITS
from rollbook_rules.one_ring_2e.phases import current_respite
from rollbook_rules.one_ring_2e.ratings import rank_in
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.belongings import amended
from rollbook_rules.ring.company import active_hero

_RAISES: dict[Virtue, str] = {"confidence": "hope", "hardiness": "endurance", "nimbleness": "parry"}

chapter = Chapter[Game]()


class Price(NamedTuple):
    points: int
    score: Score


def price_of_next_rank(game: Game, hero: Hero, skill: str) -> Price:
    """It refuses a rank that cannot be bought now."""
    rules, rank = game.house_rules, rank_in(hero.sheet, skill)
    raised = current_respite(game).raised.get(hero.id, [])
    if rank >= min(rules.max_rank, len(rules.rank_costs)):
        raise against_rules("{skill} can rise no further", skill=Term(skill))
    if skill in raised:
        raise against_rules("{skill} rises only one rank in a phase", skill=Term(skill))
    if skill in MEASURES.ids and any(each in MEASURES.ids for each in raised):
        raise against_rules("a phase raises Valour or Wisdom, not both")
    score: Score = "skill_points" if skill in SKILLS.ids else "adventure_points"
    check_points(hero, price := Price(rules.rank_costs[rank], score))
    return price


def check_points(hero: Hero, price: Price) -> None:
    if price.points > (held := getattr(hero, price.score)):
        raise against_rules(
            "that takes {points} {score}, and {hero} has {held}",
            points=price.points,
            score=Term(price.score),
            hero=hero.name,
            held=held,
        )


@chapter.rule
def advance(game: Game, command: Advance, turn: Turn) -> Iterator[Event]:
    hero, skill = active_hero(game, command.hero), RANKED.read(command.ability)
    price, rank = price_of_next_rank(game, hero, skill), rank_in(hero.sheet, skill) + 1
    reward, sheet = _rewarded(game.house_rules, with_rank(hero.sheet, skill, rank), skill, command)
    sheet = EDITS.checked(game, hero, sheet) if reward else sheet
    gift = reward if reward in (*REWARDS.ids, *VIRTUES.ids) else None
    yield RankRaised(hero.id, skill, rank, gift, None if gift else reward)
    yield from change(game, hero, price.score, -price.points, "spending")
    if reward:
        yield from EDITS.record(game, hero, hero.name, hero.player, sheet, turn)


def _rewarded(
    rules: SecondEditionRules, sheet: Sheet, skill: str, command: Advance
) -> tuple[str | None, Sheet]:
    """A reward or a virtue that the rules do not list goes on the sheet as an ability."""
    if not (word := command.reward):
        return None, sheet
    if skill not in MEASURES.ids:
        raise against_rules("only Valour and Wisdom bring a reward or a virtue").at("reward")
    reward, virtue = REWARDS.find(word), VIRTUES.find(word)
    if virtue if skill == "valour" else reward:
        raise against_rules("Valour brings a reward, and Wisdom a virtue").at("reward")
    if max(len(sheet.virtues), len(sheet.prowess), len(sheet.abilities)) >= MAX_LINES:
        raise Rejection("too_large", "a list on a sheet may have {limit} lines", limit=MAX_LINES)
    if virtue:
        return virtue, _with_virtue(rules, sheet, virtue, command)
    if reward:
        if command.item is None:
            raise invalid("'{field}' is missing", field="item")
        item, gear = sheets.find_gear(sheet, command.item)
        return reward, amended(sheet, item, rewards=(*gear.rewards, reward))
    kind, taken = "reward" if skill == "valour" else "virtue", {a.id for a in sheet.abilities}
    id = next(id for number in count(1) if (id := f"{kind}{number}") not in taken)
    return word, structs.replace(sheet, abilities=(*sheet.abilities, Ability(id, word, kind)))


def _with_virtue(rules: SecondEditionRules, old: Sheet, virtue: Virtue, command: Advance) -> Sheet:
    sheet, worth = structs.replace(old, virtues=(*old.virtues, virtue)), rules.virtues[virtue]
    if field := _RAISES.get(virtue):
        return structs.replace(sheet, **{field: getattr(sheet, field) + worth})
    if virtue == "prowess":
        if command.attribute is None:
            raise invalid("'{field}' is missing", field="attribute")
        return structs.replace(sheet, prowess=(*old.prowess, ATTRIBUTES.read(command.attribute)))
    if virtue == "mastery":
        skills = set(map(SKILLS.read, command.skills)).difference(old.favoured_skills)
        if len(skills) != worth:
            raise against_rules("mastery favours {count} more skills", count=worth).at("skills")
        return structs.replace(sheet, favoured_skills=(*old.favoured_skills, *skills))
    return sheet


def with_rank(sheet: Sheet, skill: str, rank: int) -> Sheet:
    if skill in MEASURES.ids:
        return structs.replace(sheet, **{skill: rank})
    field = "skills" if skill in SKILLS.ids else "proficiencies"
    ranks = dict(sorted((getattr(sheet, field) | {skill: rank}).items()))
    return structs.replace(sheet, **{field: ranks})


@chapter.effect
def rank_raised(game: Game, event: RankRaised) -> None:
    hero = game.characters[event.hero]
    hero.sheet = with_rank(hero.sheet, event.skill, event.rank)
    current_respite(game).raised.setdefault(hero.id, []).append(event.skill)
