"""War gear: filling it in from the tables, and its numbers once rewards are counted."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import Struct, structs

from rollbook_events import Terms, against_rules, invalid
from rollbook_events.one_ring_2e.gear import (
    REWARDS,
    WEAPON_GROUPS,
    Armour,
    Gear,
    GearRules,
    Reward,
    Shield,
    Weapon,
)
from rollbook_events.rejection import Term
from rollbook_events.vocabulary import plain

PIERCES_ON = 10

G = TypeVar("G", bound=Gear)

_FITS: dict[type[Gear], tuple[Reward, ...]] = {
    Weapon: ("fell", "grievous", "keen"),
    Armour: ("close_fitting", "cunning_make"),
    Shield: ("cunning_make", "reinforced"),
}


def read_weapons(rules: GearRules, weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    read: dict[str, Weapon] = {}
    for weapon in weapons:
        if plain(weapon.id) in read:
            raise invalid("'{word}' is listed twice", word=weapon.id).at("weapons")
        filled = _filled(weapon, rules.weapon_table, weapon.id, "proficiency", "damage")
        proficiency = WEAPON_GROUPS.read(filled.proficiency or "")
        read[plain(weapon.id)] = structs.replace(filled, proficiency=proficiency)
    return tuple(read.values())


def read_armour(rules: GearRules, armour: Armour | None) -> Armour | None:
    return armour and _filled(armour, rules.armour_table, None, "protection")


def read_helm(rules: GearRules, helm: Armour | None) -> Armour | None:
    return helm and _filled(helm, rules.armour_table, "helm", "protection")


def read_shield(rules: GearRules, shield: Shield | None) -> Shield | None:
    return shield and _filled(shield, rules.shield_table, None, "parry")


def _filled(item: G, table: Mapping[str, Struct], usual: str | None, *needed: str) -> G:
    """`item` with what it leaves out taken from the row of its kind, or else the `usual` row."""
    kinds = Terms[str]("kind", dict.fromkeys(table, ()))
    kind = kinds.read(item.kind) if item.kind else kinds.find(usual or "")
    row = structs.asdict(table[kind]) if kind else {}
    left_out = {name: value for name, value in row.items() if value is not False}
    left_out = {name: value for name, value in left_out.items() if getattr(item, name, 0) is None}
    item = structs.replace(item, kind=kind, rewards=_read_rewards(item), **left_out)
    for name in needed:
        if getattr(item, name) is None:
            raise invalid(
                "gear needs its '{field}', or a 'kind' among {all}",
                field=name,
                all=", ".join(table),
            )
    return item


def _read_rewards(item: Gear) -> tuple[Reward, ...]:
    rewards = tuple(map(REWARDS.read, item.rewards))
    for reward in rewards:
        if rewards.count(reward) > 1:
            raise invalid("'{word}' is listed twice", word=reward)
        if reward not in _FITS[type(item)]:
            raise against_rules("{reward} is no reward for that gear", reward=Term(reward))
    return rewards


def _bonus(rules: GearRules, item: Gear, reward: Reward) -> int:
    return rules.reward_bonus[reward] if reward in item.rewards else 0


def load_of(rules: GearRules, *gear: Gear | None) -> int:
    carried = (item for item in gear if item and item.carried)
    return sum(max(0, (item.load or 0) - _bonus(rules, item, "cunning_make")) for item in carried)


def protection_dice(*worn: Armour | None) -> int:
    return sum(item.protection or 0 for item in worn if item and item.carried)


def protection_bonus(rules: GearRules, *worn: Armour | None) -> int:
    """What is added to the total of a Protection roll."""
    return sum(_bonus(rules, item, "close_fitting") for item in worn if item and item.carried)


def shield_bonus(rules: GearRules, shield: Shield | None) -> int:
    if not (shield and shield.carried):
        return 0
    return (shield.parry or 0) + _bonus(rules, shield, "reinforced")


def damage(rules: GearRules, weapon: Weapon) -> int:
    return (weapon.damage or 0) + _bonus(rules, weapon, "grievous")


def injury(rules: GearRules, weapon: Weapon, *, two_handed: bool) -> int | None:
    """`None` for a weapon that never pierces."""
    number = (two_handed and weapon.injury_two_handed) or weapon.injury
    return number + _bonus(rules, weapon, "fell") if number else None


def pierces_on(rules: GearRules, weapon: Weapon) -> int:
    return PIERCES_ON - _bonus(rules, weapon, "keen")
