"""Reading a sheet: what a hero rolls, and what Hope adds."""

from collections.abc import Iterable, Sequence

from rollbook_events import against_rules
from rollbook_events.one_ring.house_rules import OneRingRules
from rollbook_events.one_ring.sheet import Sheet, Weapon
from rollbook_events.one_ring.terms import ABILITIES, ATTRIBUTES, SKILL_GROUPS, SKILLS
from rollbook_events.rejection import Term
from rollbook_events.spelling import plain

GROUP_OF = {skill: group for group, skills in SKILL_GROUPS.items() for skill in skills}
_ATTRIBUTE_OF = {
    skill: attribute
    for skills in SKILL_GROUPS.values()
    for skill, attribute in zip(skills, ATTRIBUTES.ids, strict=True)
}


def weapon_called(weapons: Iterable[Weapon], word: str) -> Weapon | None:
    return next((weapon for weapon in weapons if plain(weapon.id) == plain(word)), None)


def read_ability(weapons: Sequence[Weapon], word: str) -> str:
    """The id of the skill, or of the weapon, that `word` means."""
    if ability := ABILITIES.find(word):
        return ability
    weapon = weapon_called(weapons, word)
    return weapon.id if weapon else ABILITIES.read(word, also=[each.id for each in weapons])


def one_of_skills(sheet: Sheet, word: str | None, *allowed: str) -> str:
    """The skill that `word` means, if the rule allows it. With no word, the hero's best."""
    if word is None:
        return max(allowed, key=lambda skill: rank_in(sheet, skill))
    skill = SKILLS.read(word)
    if skill not in allowed:
        raise against_rules(
            "{skill} will not do here; use one of: {allowed}",
            skill=Term(skill),
            allowed=", ".join(allowed),
        )
    return skill


def rank_in(sheet: Sheet, ability: str) -> int:
    if ability in GROUP_OF:
        return sheet.skills.get(ability, 0)
    match ability:
        case "valour":
            return sheet.valour
        case "wisdom":
            return sheet.wisdom
        case "protection":
            return sheet.armour.protection if sheet.armour else 0
    weapon = weapon_called(sheet.weapons, ability)
    return weapon.rank if weapon else 0


def attribute_bonus(rules: OneRingRules, sheet: Sheet, ability: str) -> int:
    """What invoking an attribute adds. Weapons and armour use Body."""
    if ability == "valour" or ability == "wisdom":
        attribute = rules.attribute_for["valour" if ability == "valour" else "wisdom"]
    else:
        attribute = _ATTRIBUTE_OF.get(ability, "body")
    return (sheet.favoured if ability in sheet.favoured_skills else sheet.attributes)[attribute]


def parry(rules: OneRingRules, sheet: Sheet) -> int:
    return sheet.attributes[rules.attribute_for["parry"]] if sheet.parry is None else sheet.parry


def damage_bonus(rules: OneRingRules, sheet: Sheet) -> int:
    if sheet.damage_bonus is None:
        return sheet.attributes[rules.attribute_for["damage_bonus"]]
    return sheet.damage_bonus
