"""Making a sound sheet of what someone typed."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import structs

from rollbook_events import invalid
from rollbook_events.one_ring.heroes import ChangeHero, CreateHero
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.sheet import Sheet, Weapon, WeaponSkill
from rollbook_events.one_ring.terms import (
    ASPECTS,
    ATTRIBUTES,
    CALLED_EFFECTS,
    LIVINGS,
    ORDERS,
    ROLLABLES,
    SKILLS,
)
from rollbook_events.rejection import Term
from rollbook_events.ring.sheet import PIECES
from rollbook_rules.one_ring.ratings import rank_in, read_rollable, shown_name, weapon_called
from rollbook_rules.ring.sheets import EffectReader, changed_fields, check_distinct, check_whole

SkillReader = Callable[[str], str]


def new_sheet(rules: OneRingRules, command: CreateHero) -> Sheet:
    check_whole(command.attributes, ATTRIBUTES)
    fields = {name: getattr(command, name) for name in Sheet.__struct_fields__}
    return checked(rules, fields | {"favoured": command.attributes | command.favoured})


def changed_sheet(rules: OneRingRules, old: Sheet, command: ChangeHero) -> Sheet:
    fields = changed_fields(old, command)
    for attribute, value in command.attributes.items():
        if attribute not in command.favoured:
            fields["favoured"][attribute] = max(value, old.favoured[attribute])
    for item in {read_item(old, word) for word in command.remove}:
        if item in PIECES.ids:
            fields[item] = None
        fields["weapons"] = tuple(each for each in fields["weapons"] if each.id != item)
    return checked(rules, fields, skills_named_by(old))


def skills_named_by(sheet: Sheet) -> set[str]:
    """A sheet may go on favouring, or having an effect on, a weapon that it no longer lists."""
    effects = (*sheet.effects, *(each for ability in sheet.abilities for each in ability.effects))
    return {*sheet.favoured_skills, *(effect.skill for effect in effects if effect.skill)}


def read_item(sheet: Sheet, word: str) -> str:
    """`armour`, `helm`, `shield`, or the id of one of the sheet's weapons."""
    weapon = weapon_called(sheet.weapons, word)
    return weapon.id if weapon else PIECES.read(word, also=[each.id for each in sheet.weapons])


def _check_ids(parts: Sequence[Weapon | WeaponSkill], field: str) -> None:
    for place, part in enumerate(parts):
        if ROLLABLES.find(part.id) or PIECES.find(part.id):
            raise invalid(
                "'{word}' already means something; give the weapon another id", word=part.id
            ).at(f"{field}[{place}].id")
    check_distinct(parts, field)


def effect_reader(read_skill: SkillReader) -> EffectReader:
    return EffectReader(read_skill, ASPECTS, flat=("parry", "fatigue"))


def read_weapons(weapons: Sequence[Weapon]) -> tuple[Weapon, ...]:
    _check_ids(weapons, "weapons")
    return tuple(
        structs.replace(
            weapon,
            ranged=weapon.ranged or weapon.only_shoots,
            called_effect=weapon.called_effect and CALLED_EFFECTS.read(weapon.called_effect),
        )
        for weapon in weapons
    )


def checked(rules: OneRingRules, fields: dict[str, Any], known: Collection[str] = ()) -> Sheet:
    """The sheet with these fields. Skills that are `known` need not be on it."""
    weapons = read_weapons(fields["weapons"])
    _check_ids(fields["weapon_skills"], "weapon_skills")
    arms = (*weapons, *fields["weapon_skills"])

    def read_skill(word: str) -> str:
        return word if word in known else read_rollable(arms, word)

    favoured = set(map(read_skill, fields["favoured_skills"]))
    # The log sorts keys, and a sheet must be the same when it is read back.
    tidy: dict[str, Any] = {
        name: dict(sorted(fields[name].items())) for name in ("attributes", "favoured", "skills")
    }
    sheet = structs.replace(
        Sheet(**fields | tidy),
        favoured_skills=tuple(sorted(favoured)),
        weapons=weapons,
        effects=effect_reader(read_skill).effects(fields["effects"]),
        abilities=effect_reader(read_skill).abilities(fields["abilities"]),
        notes=fields["notes"] or None,
        standard_of_living=LIVINGS.read(fields["standard_of_living"]),
        invoke=ORDERS.read(fields["invoke"]),
        knockback=ORDERS.read(fields["knockback"]),
    )
    for attribute, value in sheet.attributes.items():
        if sheet.favoured[attribute] < value:
            raise invalid(
                "favoured {attribute} must be at least {value}",
                attribute=Term(attribute),
                value=value,
            ).at(f"favoured.{attribute}")
    for skill in (*SKILLS.ids, "valour", "wisdom", *(each.id for each in arms)):
        if rank_in(sheet, skill) > rules.max_rank:
            raise invalid(
                "the rank in {skill} must be at most {limit}",
                skill=shown_name(sheet, skill),
                limit=rules.max_rank,
            )
    return sheet
