"""What follows from a hero's scores and afflictions."""

from rollbook_rules.one_ring import effects
from rollbook_rules.one_ring.state import Hero


def encumbrance(hero: Hero) -> int:
    """What the gear that is carried weighs, after any effect on Fatigue."""
    sheet = hero.sheet
    gear = (*sheet.weapons, sheet.armour, sheet.helm, sheet.shield)
    weight = sum(item.encumbrance for item in gear if item and item.carried)
    if hero.helm_relief and sheet.helm and sheet.helm.carried:
        weight -= hero.helm_relief
    return max(0, weight + effects.modifier(hero, effects.FATIGUE))


def fatigue(hero: Hero) -> int:
    return encumbrance(hero) + hero.treasure + hero.travel_fatigue


def is_weary(hero: Hero) -> bool:
    return hero.endurance <= fatigue(hero) or "weary" in hero.afflictions


def is_miserable(hero: Hero) -> bool:
    return hero.hope <= hero.shadow or "miserable" in hero.afflictions


def is_spent(hero: Hero) -> bool:
    return hero.hope == 0


def is_unconscious(hero: Hero) -> bool:
    return hero.unconscious


def is_wounded(hero: Hero) -> bool:
    """Poison counts as a wound in every rule."""
    return "wounded" in hero.afflictions or "poisoned" in hero.afflictions


def is_ailing(hero: Hero) -> bool:
    """Whether the hero recovers as the wounded do."""
    return is_wounded(hero) or "sick" in hero.afflictions


def is_able(hero: Hero) -> bool:
    return hero.able


def can_spend_hope(hero: Hero, points: int = 1) -> bool:
    return hero.hope >= points and "afraid" not in hero.afflictions and is_able(hero)


_DERIVED = {
    "weary": is_weary,
    "miserable": is_miserable,
    "spent": is_spent,
    "unconscious": is_unconscious,
}


def conditions(hero: Hero) -> list[str]:
    if "dead" in hero.afflictions:
        return ["dead"]
    return sorted({*hero.afflictions, *(name for name, holds in _DERIVED.items() if holds(hero))})
