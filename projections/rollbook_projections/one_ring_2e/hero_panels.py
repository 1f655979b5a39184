"""A hero's sheet, panel by panel."""

from collections.abc import Iterator
from contextlib import suppress

from rollbook_events import Rejection
from rollbook_events.one_ring_2e.abilities import UseAbility
from rollbook_events.one_ring_2e.combat import Attack
from rollbook_events.one_ring_2e.gear import Armour, Gear, Weapon
from rollbook_events.one_ring_2e.growth import Advance
from rollbook_events.one_ring_2e.rolls import Roll
from rollbook_events.one_ring_2e.sheet import Ability
from rollbook_events.one_ring_2e.terms import ATTRIBUTES, MEASURES, PROFICIENCIES, RANKED, SKILLS
from rollbook_projections import Action, Panel, Row, Words
from rollbook_rules.one_ring_2e import gear, ratings
from rollbook_rules.one_ring_2e.combat import weapons
from rollbook_rules.one_ring_2e.ranks import price_of_next_rank
from rollbook_rules.one_ring_2e.sheets import gear_of
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.one_ring_2e.wounds import hours_to_mend
from rollbook_rules.ring.abilities import is_at_hand
from rollbook_rules.ring.combat.board import standing_heroes

_HOLDINGS = ("treasure", "skill_points", "adventure_points")
_IF_ANY = ("fatigue", "scars", "treasure_at_home", "pack_animals", "heir_points", "spare_dice")


def panels(game: Game, hero: Hero, words: Words) -> list[Panel]:
    sheet = hero.sheet
    rows = {
        "attributes": _attributes(game, hero, words),
        "skills": [_rollable(hero, skill, words) for skill in SKILLS.ids],
        "proficiencies": [_rollable(hero, each, words) for each in PROFICIENCIES.ids],
        "gear": _gear(game, hero, words),
        "useful_items": [Row(each.name, words.label(each.skill)) for each in sheet.useful_items],
        "traits": [Row(trait) for trait in sheet.traits],
        "abilities": [
            *(Row(words.label(virtue)) for virtue in sheet.virtues),
            *(_ability(hero, ability, words) for ability in sheet.abilities),
            *(
                Row(e.name or words.label("effect"), words.say("effect", effect=e, hero=hero.id))
                for e in sheet.effects
            ),
        ],
        "flaws": [Row(flaw) for flaw in sheet.flaws],
        "fortunes": _fortunes(game, hero, words),
        "affordable": [
            Row(rank, price, action=Action.of(words.say("buy"), Advance(hero.id, skill)))
            for skill, rank, price in ranks_on_offer(game, hero, words)
        ],
        "inventory": [Row(line) for line in sheet.inventory],
        "notes": [Row(sheet.notes)] if sheet.notes else [],
    }
    return [Panel(id, words.label(id), each) for id, each in rows.items() if each]


def _rollable(hero: Hero, skill: str, words: Words, unit: str = "") -> Row:
    return Row(
        words.label(skill),
        f"{ratings.rank_in(hero.sheet, skill)}{unit}",
        marked=skill in hero.sheet.favoured_skills,
        action=Action.of(words.say("roll"), Roll(hero.id, skill)) if hero.able else None,
    )


def _attributes(game: Game, hero: Hero, words: Words) -> list[Row]:
    rules, sheet = game.house_rules, hero.sheet
    shield = gear.shield_bonus(rules, sheet.shield)
    return [
        *(
            Row(words.label(each), words.say("attribute", value=sheet.attributes[each], tn=tn))
            for each in ATTRIBUTES.ids
            for tn in [ratings.attribute_tn(rules, sheet, each)]
        ),
        *(_rollable(hero, measure, words) for measure in MEASURES.ids),
        Row(words.label("parry"), f"{ratings.parry(hero)}{f' + {shield}' if shield else ''}"),
        _rollable(hero, "protection", words, "d"),
    ]


def gear_label(words: Words, id: str, item: Gear) -> str:
    return item.name or words.label(item.kind or id)


def _gear(game: Game, hero: Hero, words: Words) -> list[Row]:
    """During a combat, each weapon that serves as the hero stands is a button to attack with."""
    rules, combat, rows = game.house_rules, game.combat, []
    is_fighting = combat and any(each is hero for each in standing_heroes(game, combat))
    usable = weapons.usable(game, combat, hero) if combat and is_fighting else []
    for id, item in gear_of(hero.sheet).items():
        if isinstance(item, Weapon):
            injuries = [gear.injury(rules, item, two_handed=both) for both in (False, True)]
            rating = words.say("arm", damage=gear.damage(rules, item), injuries=injuries)
        elif isinstance(item, Armour):
            rating = f"{item.protection}d"
        else:
            rating = words.say("guard", item=item)
        text = words.say("gear", rating=rating, item=item, load=gear.load_of(rules, item))
        attack = Action.of(words.command_title(Attack), Attack(hero.id, weapon=id))
        action = attack if item in usable else None
        rows.append(Row(gear_label(words, id, item), text, action=action))
    return rows


def can_use(hero: Hero, ability: Ability) -> bool:
    return hero.able and ability.cost <= hero.hope and is_at_hand(hero, ability)


def _ability(hero: Hero, ability: Ability, words: Words) -> Row:
    use = Action.of(words.say("use"), UseAbility(hero.id, ability.id))
    return Row(
        ability.name,
        words.say("ability", ability=ability, paid_in="hope", hero=hero.id),
        action=use if can_use(hero, ability) else None,
    )


def ranks_on_offer(game: Game, hero: Hero, words: Words) -> Iterator[tuple[str, str, str]]:
    """All in which the hero can buy a rank now, with that rank and its price in words."""
    for skill in RANKED.ids if game.respite and hero.active else ():
        with suppress(Rejection):
            price = words.say("price", price=price_of_next_rank(game, hero, skill))
            yield skill, f"{words.label(skill)} {ratings.rank_in(hero.sheet, skill) + 1}", price


def _fortunes(game: Game, hero: Hero, words: Words) -> list[Row]:
    rules, hours = game.house_rules, hours_to_mend(game, hero)
    values = {
        "mends_in": hours and words.say("span", hours=hours),
        **{score: getattr(hero, score) for score in _IF_ANY},
        **{score: str(getattr(hero, score)) for score in _HOLDINGS},
        "standard_of_living": words.term(ratings.standard_of_living(rules, hero)),
        "mount_vigour": ratings.mount_vigour(rules, hero),
        "focus": hero.focus and words.name(hero.focus),
        "age": hero.sheet.age,
    }
    return [Row(words.label(term), str(value)) for term, value in values.items() if value]
