"""Making a sound sheet of what someone typed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import structs

from rollbook_events import Rejection, invalid
from rollbook_events.mistakes import explain
from rollbook_events.one_ring.heroes import ChangeHero, CreateHero, SeenParts
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.sheet import Ability, Effect, Sheet, Weapon, WeaponSkill
from rollbook_events.one_ring.terms import (
    ABILITY_KINDS,
    ASPECTS,
    ATTRIBUTES,
    CALLED_EFFECTS,
    KEEPS,
    LIVINGS,
    ORDERS,
    PIECES,
    ROLLABLES,
    SKILLS,
    TIMINGS,
)
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import plain
from rollbook_rules.one_ring.ratings import rank_in, read_rollable, shown_name, weapon_called
from rollbook_rules.table.chapters.sheet_merge import as_json, merged

MAX_SHEET_KIB = 56
"""Small enough for one command to bring the sheet into another campaign."""

SkillReader = Callable[[str], str]


def new_sheet(rules: OneRingRules, command: CreateHero) -> Sheet:
    for attribute in ATTRIBUTES.ids:
        if attribute not in command.attributes:
            raise invalid("'{field}' is missing", field=f"attributes.{attribute}")
    fields = {name: getattr(command, name) for name in Sheet.__struct_fields__}
    return checked(rules, fields | {"favoured": command.attributes | command.favoured})


def changed_sheet(rules: OneRingRules, old: Sheet, command: ChangeHero) -> Sheet:
    fields = structs.asdict(old)
    for name, before in fields.items():
        if (after := getattr(command, name)) is not None:
            fields[name] = before | after if isinstance(after, dict) else after
    if command.was:
        fields |= _merged_parts(old, command, command.was)
    fields |= {name: None for name in command.clear if name in fields}
    for attribute, value in command.attributes.items():
        if attribute not in command.favoured:
            fields["favoured"][attribute] = max(value, old.favoured[attribute])
    for item in {read_item(old, word) for word in command.remove}:
        if item in PIECES.ids:
            fields[item] = None
        fields["weapons"] = tuple(each for each in fields["weapons"] if each.id != item)
    return checked(rules, fields, skills_named_by(old))


def _merged_parts(old: Sheet, command: ChangeHero, seen: SeenParts) -> dict[str, Any]:
    parts = {
        name: merged(as_json(was), as_json(wanted), as_json(getattr(old, name)))
        for name, was in structs.asdict(seen).items()
        if was is not None and (wanted := getattr(command, name)) is not None
    }
    try:
        typed = msgspec.convert(parts, SeenParts)
    except msgspec.ValidationError as error:
        raise explain(error, SeenParts) from None
    return {name: getattr(typed, name) for name in parts}


def skills_named_by(sheet: Sheet) -> set[str]:
    """A sheet may go on favouring, or having an effect on, a weapon that it no longer lists."""
    effects = (*sheet.effects, *(each for ability in sheet.abilities for each in ability.effects))
    return {*sheet.favoured_skills, *(effect.skill for effect in effects if effect.skill)}


def check_size(sheet: object, old: object = None) -> None:
    """A sheet that is already too long may still be shortened."""
    size = len(msgspec.json.encode(sheet))
    if size > MAX_SHEET_KIB * 1024 and size > len(msgspec.json.encode(old)):
        raise Rejection("too_large", "a sheet may hold {limit} KiB", limit=MAX_SHEET_KIB)


def read_item(sheet: Sheet, word: str) -> str:
    """`armour`, `helm`, `shield`, or the id of one of the sheet's weapons."""
    weapon = weapon_called(sheet.weapons, word)
    return weapon.id if weapon else PIECES.read(word, also=[each.id for each in sheet.weapons])


def _check_ids(parts: Sequence[Weapon | WeaponSkill | Ability], field: str) -> None:
    seen = set()
    for place, part in enumerate(parts):
        if field != "abilities" and (ROLLABLES.find(part.id) or PIECES.find(part.id)):
            raise invalid(
                "'{word}' already means something; give the weapon another id", word=part.id
            ).at(f"{field}[{place}].id")
        if plain(part.id) in seen:
            raise invalid("'{word}' is listed twice", word=part.id).at(f"{field}[{place}].id")
        seen.add(plain(part.id))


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


def read_abilities(abilities: Sequence[Ability], read_skill: SkillReader) -> tuple[Ability, ...]:
    _check_ids(abilities, "abilities")
    return tuple(
        structs.replace(
            ability,
            kind=ability.kind and ABILITY_KINDS.read(ability.kind),
            effects=read_effects(
                ability.effects,
                read_skill,
                f"abilities[{place}].effects",
                "used" if ability.cost else "always",
            ),
        )
        for place, ability in enumerate(abilities)
    )


def read_effects(
    effects: Iterable[Effect],
    read_skill: SkillReader,
    field: str = "effects",
    usually: str | None = None,
) -> tuple[Effect, ...]:
    """`usually` is when an ability's effects apply, unless they say. The sheet's own have none."""
    tidy = []
    for place, effect in enumerate(effects):
        when = TIMINGS.read(effect.when) if effect.when else usually
        if when == "used" and not usually:
            raise invalid("only an ability can be used").at(f"{field}[{place}].when")
        tidy.append(
            structs.replace(
                effect,
                skill=None if effect.skill is None else read_skill(effect.skill),
                feat_dice=None if effect.feat_dice is None else KEEPS.read(effect.feat_dice),
                applies_to=None if effect.applies_to is None else ASPECTS.read(effect.applies_to),
                when=usually and when,
            )
        )
        _check_effect(tidy[-1], f"{field}[{place}]")
    return tuple(tidy)


def _check_effect(effect: Effect, field: str) -> None:
    if effect.skill is None and effect.applies_to is None:
        raise invalid("'{field}' is missing", field=f"{field}.skill")
    if effect.applies_to in ("parry", "fatigue") and (
        effect.skill or effect.extra_dice or effect.feat_dice
    ):
        raise invalid("{aspect} takes only a flat number", aspect=Term(effect.applies_to)).at(
            f"{field}.applies_to"
        )
    if effect.applies_to == "damage" and effect.feat_dice:
        raise invalid("damage has no feat die").at(f"{field}.feat_dice")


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
        effects=read_effects(fields["effects"], read_skill),
        abilities=read_abilities(fields["abilities"], read_skill),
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
