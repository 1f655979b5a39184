"""A hero's sheet, panel by panel."""

from collections.abc import Iterator

from rollbook_events.one_ring.abilities import UseAbility
from rollbook_events.one_ring.combat import Attack
from rollbook_events.one_ring.fields import MARKS_A_GROUP
from rollbook_events.one_ring.growth import Advance
from rollbook_events.one_ring.rolls import Roll
from rollbook_events.one_ring.sheet import Ability, Armour, Helm, Shield, Weapon
from rollbook_events.one_ring.terms import ATTRIBUTES, MEASURES, SKILL_GROUPS, SKILLS
from rollbook_projections import Action, Panel, Row, Words
from rollbook_projections.ring.labels import label, skill_label
from rollbook_rules.one_ring.abilities import can_use
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.ranks import price_of_next_rank
from rollbook_rules.one_ring.ratings import damage_bonus, is_favoured, parry, rank_in
from rollbook_rules.one_ring.state import Game, Hero

_HOLDINGS = ("treasure", "treasure_at_home", "standing", "advancement", "experience")
_BURDENS = ("travel_fatigue", "permanent_shadow")


def panels(game: Game, hero: Hero, words: Words) -> list[Panel]:
    sheet = hero.sheet
    rows = {
        "attributes": _attributes(game, hero, words),
        "skills": [_rollable(hero, skill, words) for skill in SKILLS.ids],
        "gear": _gear(game, hero, words),
        "weapon_skills": [_rollable(hero, each.id, words) for each in sheet.weapon_skills],
        "traits": [Row(trait) for trait in sheet.traits],
        "abilities": [_ability(hero, ability, words) for ability in sheet.abilities],
        "rewards": [Row(reward) for reward in sheet.rewards]
        + [
            Row(e.name or label(words, "effect"), words.say("effect", effect=e, hero=hero.id))
            for e in sheet.effects
        ],
        "flaws": _flaws(hero, words),
        "fortunes": _fortunes(hero, words),
        "marks": [
            Row(label(words, group), f"{hero.marks[group]}/{MARKS_A_GROUP}")
            for group in SKILL_GROUPS
            if group in hero.marks
        ],
        "affordable": _affordable(game, hero, words) if game.respite and hero.active else [],
        "inventory": [Row(line) for line in sheet.inventory],
        "notes": [Row(sheet.notes)] if sheet.notes else [],
    }
    return [Panel(id, label(words, id), each) for id, each in rows.items() if each]


def _rollable(
    hero: Hero, skill: str, words: Words, title: str | None = None, value: str | None = None
) -> Row:
    return Row(
        title or skill_label(words, hero.id, skill),
        value or str(rank_in(hero.sheet, skill)),
        marked=is_favoured(hero.sheet, skill),
        action=Action.of(words.say("roll"), Roll(hero.id, skill)) if is_able(hero) else None,
    )


def _attributes(game: Game, hero: Hero, words: Words) -> list[Row]:
    sheet, rules, afar = hero.sheet, game.house_rules, hero.sheet.ranged_damage_bonus
    return [
        *(
            Row(label(words, each), f"{sheet.attributes[each]} ({sheet.favoured[each]})")
            for each in ATTRIBUTES.ids
        ),
        *(_rollable(hero, measure, words) for measure in MEASURES.ids),
        Row(label(words, "parry"), str(parry(rules, hero))),
        Row(label(words, "damage_bonus"), str(damage_bonus(rules, sheet))),
        *([] if afar is None else [Row(label(words, "ranged_damage_bonus"), str(afar))]),
    ]


def _gear(game: Game, hero: Hero, words: Words) -> list[Row]:
    def row(id: str, gear: Weapon | Armour | Helm | Shield, value: str, roll: str = "") -> Row:
        title = gear.name or label(words, id)
        if not gear.carried:
            return Row(title, words.say("not_carried", rating=value))
        if isinstance(gear, Weapon) and game.combat and hero.id in game.combat.fighters:
            attack = Action.of(words.command_title(Attack), Attack(hero.id, weapon=id))
            return Row(title, value, action=attack)
        return _rollable(hero, roll, words, title, value) if roll else Row(title, value)

    sheet = hero.sheet
    rows = [
        row(each.id, each, words.say("weapon", weapon=each, rank=rank_in(sheet, each.id)), each.id)
        for each in sheet.weapons
    ]
    if armour := sheet.armour:
        rows.append(row("armour", armour, f"{armour.protection}d", "protection"))
    if helm := sheet.helm:
        is_on = hero.helm_relief is None
        rows.append(row("helm", helm, f"+{helm.bonus}" if is_on else words.term("dropped")))
    if shield := sheet.shield:
        rating = words.term("broken") if shield.broken else f"+{shield.parry}"
        rows.append(row("shield", shield, rating))
    return rows


def _ability(hero: Hero, ability: Ability, words: Words) -> Row:
    use = Action.of(words.say("use"), UseAbility(hero.id, ability.id))
    return Row(
        ability.name,
        words.say("ability", ability=ability, paid_in="hope", hero=hero.id),
        action=use if can_use(hero, ability) else None,
    )


def _flaws(hero: Hero, words: Words) -> list[Row]:
    weakness, unnamed = hero.sheet.shadow_weakness, hero.unnamed_flaws
    return [
        *([Row(label(words, "shadow_weakness"), weakness)] if weakness else []),
        *(Row(flaw) for flaw in hero.sheet.flaws),
        *([Row(label(words, "unnamed_flaws"), str(unnamed))] if unnamed else []),
    ]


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


def ranks_on_offer(game: Game, hero: Hero, words: Words) -> Iterator[tuple[str, str, str]]:
    """Each skill whose next rank the hero can pay for, with that rank and its price in words."""
    sheet = hero.sheet
    for skill in dict.fromkeys((*SKILLS.ids, *MEASURES.ids, *(each.id for each in sheet.arms))):
        price = price_of_next_rank(game.house_rules, sheet, skill)
        if price and price.points <= getattr(hero, price.score):
            rank = f"{skill_label(words, hero.id, skill)} {rank_in(sheet, skill) + 1}"
            yield skill, rank, words.say("price", price=price)


def _affordable(game: Game, hero: Hero, words: Words) -> list[Row]:
    return [
        Row(rank, price, action=Action.of(words.say("buy"), Advance(hero.id, skill)))
        for skill, rank, price in ranks_on_offer(game, hero, words)
    ]
