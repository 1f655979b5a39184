"""A hero's sheet, panel by panel."""

from rollbook_events.one_ring.growth import Advance
from rollbook_events.one_ring.rolls import Roll
from rollbook_events.one_ring.terms import ATTRIBUTES, MEASURES, SKILL_GROUPS, SKILLS
from rollbook_projections import Action, Panel, Row, Words
from rollbook_projections.one_ring.labels import label
from rollbook_rules.one_ring.abilities import damage_bonus, parry, rank_in
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.marks import MARKS_A_GROUP
from rollbook_rules.one_ring.ranks import price_of_next_rank
from rollbook_rules.one_ring.state import Game, Hero

_HOLDINGS = ("treasure", "treasure_at_home", "standing", "advancement", "experience")
_BURDENS = ("travel_fatigue", "permanent_shadow")


def panels(game: Game, hero: Hero, words: Words) -> list[Panel]:
    sheet = hero.sheet
    rows = {
        "attributes": _attributes(game, hero, words),
        "skills": [_rollable(hero, skill, words) for skill in SKILLS.ids],
        "gear": _gear(hero, words),
        "traits": [Row(trait) for trait in sheet.traits],
        "rewards": [Row(reward) for reward in sheet.rewards]
        + [
            Row(e.name or label(words, e.skill), words.say("effect", effect=e))
            for e in sheet.effects
        ],
        "fortunes": _fortunes(hero, words),
        "marks": [
            Row(label(words, group), f"{hero.marks[group]}/{MARKS_A_GROUP}")
            for group in SKILL_GROUPS
            if group in hero.marks
        ],
        "affordable": _affordable(game, hero, words) if game.respite and hero.active else [],
    }
    return [Panel(id, label(words, id), each) for id, each in rows.items() if each]


def _rollable(
    hero: Hero, ability: str, words: Words, title: str | None = None, value: str | None = None
) -> Row:
    return Row(
        title or label(words, ability),
        value or str(rank_in(hero.sheet, ability)),
        marked=ability in hero.sheet.favoured_skills,
        action=Action.of(words.say("roll"), Roll(hero.id, ability)) if is_able(hero) else None,
    )


def _attributes(game: Game, hero: Hero, words: Words) -> list[Row]:
    sheet, rules = hero.sheet, game.house_rules
    return [
        *(
            Row(label(words, each), f"{sheet.attributes[each]} ({sheet.favoured[each]})")
            for each in ATTRIBUTES.ids
        ),
        *(_rollable(hero, measure, words) for measure in MEASURES.ids),
        Row(label(words, "parry"), str(parry(rules, sheet))),
        Row(label(words, "damage_bonus"), str(damage_bonus(rules, sheet))),
    ]


def _gear(hero: Hero, words: Words) -> list[Row]:
    sheet = hero.sheet
    rows = [
        _rollable(hero, each.id, words, each.name, words.say("weapon", weapon=each))
        for each in sheet.weapons
    ]
    if sheet.armour:
        rating = f"{sheet.armour.protection}d"
        rows.append(_rollable(hero, "protection", words, label(words, "armour"), rating))
    if sheet.helm:
        worn = hero.helm_relief is None
        rows.append(
            Row(label(words, "helm"), f"+{sheet.helm.bonus}" if worn else words.term("dropped"))
        )
    if sheet.shield:
        rows.append(Row(label(words, "shield"), f"+{sheet.shield.parry}"))
    return rows


def _fortunes(hero: Hero, words: Words) -> list[Row]:
    sheet = hero.sheet
    values = {
        **{score: str(getattr(hero, score)) for score in _HOLDINGS},
        **{score: str(points) for score in _BURDENS if (points := getattr(hero, score))},
        "standard_of_living": words.term(sheet.standard_of_living),
        **({"focus": words.name(hero.focus)} if hero.focus else {}),
        "invoke": words.term(sheet.invoke),
        "knockback": words.term(sheet.knockback),
    }
    return [Row(label(words, term), value) for term, value in values.items()]


def _affordable(game: Game, hero: Hero, words: Words) -> list[Row]:
    sheet = hero.sheet
    return [
        Row(
            f"{label(words, ability)} {rank_in(sheet, ability) + 1}",
            f"{price.points} {words.term(price.score)}",
            action=Action.of(words.say("buy"), Advance(hero.id, ability)),
        )
        for ability in (*SKILLS.ids, *MEASURES.ids, *(weapon.id for weapon in sheet.weapons))
        if (price := price_of_next_rank(game.house_rules, sheet, ability))
        and price.points <= getattr(hero, price.score)
    ]
