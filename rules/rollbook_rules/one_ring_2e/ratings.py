"""Reading a sheet: ranks, target numbers, Load, and the conditions that follow from them."""

from rollbook_events.one_ring_2e.gear import Living
from rollbook_events.one_ring_2e.house_rules import SecondEditionRules
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import ATTRIBUTE_OF, LIVINGS, Attribute, Virtue
from rollbook_rules.one_ring_2e import gear
from rollbook_rules.one_ring_2e.state import Hero
from rollbook_rules.ring import effects

TN_BASE = 20
SOLO_TN_BASE = 18

_LOAD = effects.Occasion(("load",))


def rank_in(sheet: Sheet, skill: str) -> int:
    """Brawling has the rank of the best proficiency. Its roll then loses a die."""
    match skill:
        case "valour":
            return sheet.valour
        case "wisdom":
            return sheet.wisdom
        case "protection":
            return gear.protection_dice(sheet.armour, sheet.helm)
        case "brawling":
            return max(sheet.proficiencies.values(), default=0)
    return sheet.skills.get(skill) or sheet.proficiencies.get(skill, 0)


def attribute_tn(rules: SecondEditionRules, sheet: Sheet, attribute: Attribute) -> int:
    base = rules.tn_base or (SOLO_TN_BASE if rules.solo else TN_BASE)
    prowess = sheet.prowess.count(attribute) * rules.virtues["prowess"]
    return max(1, base - sheet.attributes[attribute] - prowess)


def tn_for(rules: SecondEditionRules, sheet: Sheet, skill: str) -> int:
    return attribute_tn(rules, sheet, ATTRIBUTE_OF[skill])


def virtue(rules: SecondEditionRules, sheet: Sheet, name: Virtue) -> int:
    """What a virtue adds, for all the times that it was taken."""
    return sheet.virtues.count(name) * rules.virtues[name]


def parry(hero: Hero) -> int:
    """Without a shield."""
    return max(0, hero.sheet.parry + effects.modifier(hero, effects.PARRY))


def standard_of_living(rules: SecondEditionRules, hero: Hero) -> Living:
    """The hero's own, or the best that their Treasure reaches."""
    wealth = hero.treasure + hero.treasure_at_home
    reached = (living for living, least in rules.living_treasure.items() if wealth >= least)
    return max([LIVINGS.read(hero.sheet.standard_of_living), *reached], key=LIVINGS.ids.index)


def mount_vigour(rules: SecondEditionRules, hero: Hero) -> int:
    return rules.living_vigour[standard_of_living(rules, hero)]


def carried_load(rules: SecondEditionRules, hero: Hero, sheet: Sheet, treasure: int = 0) -> int:
    """With the gear of `sheet`, and with so much more `treasure`."""
    weight = gear.load_of(rules, *sheet.weapons, sheet.armour, sheet.helm, sheet.shield)
    on_foot = hero.treasure + treasure - hero.pack_animals * rules.pack_treasure
    return max(0, weight + effects.modifier(hero, _LOAD)) + max(0, on_foot)


def load(rules: SecondEditionRules, hero: Hero) -> int:
    return carried_load(rules, hero, hero.sheet) + hero.fatigue


def is_weary(rules: SecondEditionRules, hero: Hero) -> bool:
    return hero.endurance <= load(rules, hero) or "weary" in hero.afflictions


def is_miserable(hero: Hero, spending: int = 0) -> bool:
    """`spending` is Hope that is about to go."""
    return hero.shadow >= hero.hope - spending or "miserable" in hero.afflictions


def is_overshadowed(hero: Hero) -> bool:
    """Whether Shadow is at its cap, which is maximum Hope."""
    return hero.shadow >= hero.sheet.hope


def is_wounded(hero: Hero) -> bool:
    return "wounded" in hero.afflictions


def conditions(rules: SecondEditionRules, hero: Hero) -> list[str]:
    if "dead" in hero.afflictions:
        return ["dead"]
    derived = {
        "weary": is_weary(rules, hero),
        "miserable": is_miserable(hero),
        "unconscious": hero.endurance == 0,
    }
    return sorted({*hero.afflictions, *(name for name, holds in derived.items() if holds)})
