"""Making a sound sheet of what someone typed."""

from msgspec import structs

from rollbook_events import against_rules, invalid
from rollbook_events.one_ring_2e.gear import Gear
from rollbook_events.one_ring_2e.heroes import ChangeHero, CreateHero
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import (
    ASPECTS,
    ATTRIBUTES,
    LIVINGS,
    MEASURES,
    RANKED,
    ROLLABLES,
    SKILLS,
    VIRTUES,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.sheet import PIECES
from rollbook_events.vocabulary import plain
from rollbook_rules.one_ring_2e import gear
from rollbook_rules.one_ring_2e.ratings import carried_load, rank_in
from rollbook_rules.one_ring_2e.state import Hero
from rollbook_rules.ring.sheets import EffectReader, changed_fields, check_size, check_whole

EFFECTS = EffectReader(ROLLABLES.read, ASPECTS, flat=("parry", "load", "fellowship"))


def new_sheet(rules: SecondEditionRules, command: CreateHero) -> Sheet:
    check_whole(command.attributes, ATTRIBUTES)
    fields = {name: getattr(command, name) for name in Sheet.__struct_fields__}
    sheet = checked(rules, Sheet(**fields))
    check_size(sheet)
    return sheet


def changed_sheet(old: Sheet, command: ChangeHero) -> Sheet:
    """It has yet to be `checked`."""
    sheet = Sheet(**changed_fields(old, command))
    for item in {_read_item(old, word) for word in command.remove}:
        sheet = without(sheet, item)
    return sheet


def gear_of(sheet: Sheet) -> dict[str, Gear]:
    """By the word that commands call it: a weapon's id, `armour`, `helm` or `shield`."""
    weapons: dict[str, Gear] = {weapon.id: weapon for weapon in sheet.weapons}
    return weapons | {piece: item for piece in PIECES.ids if (item := getattr(sheet, piece))}


def _read_item(sheet: Sheet, word: str) -> str:
    weapons = {plain(each.id): each.id for each in sheet.weapons}
    return weapons.get(plain(word)) or PIECES.read(word, also=weapons.values())


def find_gear(sheet: Sheet, word: str) -> tuple[str, Gear]:
    item = _read_item(sheet, word)
    if found := gear_of(sheet).get(item):
        return item, found
    raise against_rules("{hero} has no {item}", hero=sheet.name, item=Term(item))


def without(sheet: Sheet, item: str) -> Sheet:
    if item in PIECES.ids:
        return structs.replace(sheet, **{item: None})
    return structs.replace(sheet, weapons=tuple(each for each in sheet.weapons if each.id != item))


def checked(rules: SecondEditionRules, typed: Sheet) -> Sheet:
    """The sheet with its words as ids, and its gear filled in from the tables."""
    sheet = structs.replace(
        typed,
        # The log sorts keys, and a sheet must be the same when it is read back.
        attributes=dict(sorted(typed.attributes.items())),
        skills=_ranks(typed.skills),
        proficiencies=_ranks(typed.proficiencies),
        favoured_skills=tuple(sorted(set(map(ROLLABLES.read, typed.favoured_skills)))),
        weapons=gear.read_weapons(rules, typed.weapons),
        armour=gear.read_armour(rules, typed.armour),
        helm=gear.read_helm(rules, typed.helm),
        shield=gear.read_shield(rules, typed.shield),
        virtues=tuple(map(VIRTUES.read, typed.virtues)),
        prowess=tuple(map(ATTRIBUTES.read, typed.prowess)),
        abilities=EFFECTS.abilities(typed.abilities),
        effects=EFFECTS.effects(typed.effects),
        useful_items=tuple(
            structs.replace(item, skill=SKILLS.read(item.skill)) for item in typed.useful_items
        ),
        standard_of_living=LIVINGS.read(typed.standard_of_living),
        notes=typed.notes or None,
    )
    for skill in sheet.favoured_skills:
        if skill not in (*SKILLS.ids, *MEASURES.ids):
            raise against_rules("{skill} cannot be favoured", skill=Term(skill)).at(
                "favoured_skills"
            )
    for weapon in sheet.weapons:
        if PIECES.find(weapon.id):
            raise invalid(
                "'{word}' already means something; give the weapon another id", word=weapon.id
            ).at("weapons")
    for skill in RANKED.ids:
        if rank_in(sheet, skill) > rules.max_rank:
            raise invalid(
                "the rank in {skill} must be at most {limit}",
                skill=Term(skill),
                limit=rules.max_rank,
            )
    return sheet


def _ranks(ranks: dict[str, int]) -> dict[str, int]:
    return {skill: rank for skill, rank in sorted(ranks.items()) if rank}


def check_load(rules: SecondEditionRules, hero: Hero, sheet: Sheet, treasure: int = 0) -> None:
    """Nobody takes on more than their maximum Endurance. `treasure` is some more of that."""
    if (load := carried_load(rules, hero, sheet, treasure)) > carried_load(rules, hero, hero.sheet):
        _check_bearable(sheet, load)


def check_new_load(rules: SecondEditionRules, hero: Hero) -> None:
    _check_bearable(hero.sheet, carried_load(rules, hero, hero.sheet))


def _check_bearable(sheet: Sheet, load: int) -> None:
    if load > sheet.endurance:
        raise against_rules(
            "{hero} would carry a Load of {load}, and can bear {limit}",
            hero=sheet.name,
            load=load,
            limit=sheet.endurance,
        )
