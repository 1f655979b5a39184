"""Making a sound sheet of what someone typed."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import structs

from rollbook_events import invalid
from rollbook_events.one_ring.heroes import ChangeHero, CreateHero
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.sheet import Effect, Sheet, Weapon
from rollbook_events.one_ring.terms import (
    ABILITIES,
    ATTRIBUTES,
    KEEPS,
    LIVINGS,
    ORDERS,
    PIECES,
    SKILLS,
)
from rollbook_events.rejection import Term
from rollbook_events.spelling import plain
from rollbook_rules.one_ring.abilities import rank_in, read_ability, weapon_called


def new_sheet(rules: OneRingRules, command: CreateHero) -> Sheet:
    for attribute in ATTRIBUTES.ids:
        if attribute not in command.attributes:
            raise invalid("'{field}' is missing", field=f"attributes.{attribute}")
    fields = {name: getattr(command, name) for name in Sheet.__struct_fields__}
    return _checked(rules, fields | {"favoured": command.attributes | command.favoured})


def changed_sheet(rules: OneRingRules, old: Sheet, command: ChangeHero) -> Sheet:
    fields = structs.asdict(old)
    for name, before in fields.items():
        if (after := getattr(command, name)) is not None:
            fields[name] = before | after if isinstance(after, dict) else after
    for attribute, value in command.attributes.items():
        if attribute not in command.favoured:
            fields["favoured"][attribute] = max(value, old.favoured[attribute])
    for item in {read_item(old, word) for word in command.remove}:
        if item in PIECES.ids:
            fields[item] = None
        fields["weapons"] = tuple(each for each in fields["weapons"] if each.id != item)
    # A sheet may go on favouring a weapon that its hero no longer carries.
    known = {*old.favoured_skills, *(effect.skill for effect in old.effects)}
    return _checked(rules, fields, known)


def read_item(sheet: Sheet, word: str) -> str:
    """`armour`, `helm`, `shield`, or the id of one of the sheet's weapons."""
    weapon = weapon_called(sheet.weapons, word)
    return weapon.id if weapon else PIECES.read(word, also=[each.id for each in sheet.weapons])


def check_weapons(weapons: Sequence[Weapon]) -> None:
    seen = set()
    for weapon in weapons:
        if ABILITIES.find(weapon.id) or PIECES.find(weapon.id):
            raise invalid(
                "'{word}' already means something; give the weapon another id", word=weapon.id
            )
        if plain(weapon.id) in seen:
            raise invalid("'{word}' is listed twice", word=weapon.id)
        seen.add(plain(weapon.id))


def read_effects(
    effects: Iterable[Effect], weapons: Sequence[Weapon], known: Iterable[str] = ()
) -> tuple[Effect, ...]:
    return tuple(
        structs.replace(
            effect,
            skill=effect.skill if effect.skill in known else read_ability(weapons, effect.skill),
            feat_dice=None if effect.feat_dice is None else KEEPS.read(effect.feat_dice),
        )
        for effect in effects
    )


def _checked(rules: OneRingRules, fields: dict[str, Any], known: Iterable[str] = ()) -> Sheet:
    weapons = fields["weapons"]
    check_weapons(weapons)
    favoured = {
        word if word in known else read_ability(weapons, word) for word in fields["favoured_skills"]
    }
    # The log sorts keys, and a sheet must be the same when it is read back.
    tidy: dict[str, Any] = {
        name: dict(sorted(fields[name].items())) for name in ("attributes", "favoured", "skills")
    }
    sheet = structs.replace(
        Sheet(**fields | tidy),
        favoured_skills=tuple(sorted(favoured)),
        effects=read_effects(fields["effects"], weapons, known),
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
            )
    for ability in (*SKILLS.ids, "valour", "wisdom", *(weapon.id for weapon in weapons)):
        if rank_in(sheet, ability) > rules.max_rank:
            raise invalid(
                "the rank in {skill} must be at most {limit}",
                skill=Term(ability),
                limit=rules.max_rank,
            )
    return sheet
