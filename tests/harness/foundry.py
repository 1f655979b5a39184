"""Files in the shape in which Foundry VTT's `tor2e` system exports an actor."""

IDA = {
    "biography.culture": "River folk",
    "biography.calling": "treasure-hunter",
    "biography.standardOfLiving": "veryRich",
    "attributes.strength": 6,
    "attributes.heart": 4,
    "attributes.wits": 5,
    "stature.valour": 2,
    "stature.wisdom": 1,
    "stature.wisdom.favoured": True,
    "commonSkills.scan": 3,
    "commonSkills.scan.favoured": True,
    "commonSkills.lore": 1,
    "commonSkills.lore.favoured": False,
    "combatProficiencies.swords": 2,
    "combatAttributes.parry": 15,
    "resources.endurance": 21,
    "resources.hope": 13,
    "resources.travelLoad": 2,
    "resources.shadow.temporary": 2,
    "resources.shadow.shadowScars": 1,
    "stateOfHealth.wounded": "0",
    "skillPoints": 4,
    "treasure": 35,
    "history.background": "<p>Born by the <em>weir</em>.</p><p>Left it &amp; never said why.</p>",
}


def tree(values):
    """From dotted paths. Each leaf is wrapped, with a label for the program's own use."""
    root = {}
    for path, value in values.items():
        node = root
        for step in path.split("."):
            node = node.setdefault(step, {})
        node |= {"value": value, "type": type(value).__name__, "label": path}
    return root


def effect(key, value, type="add"):
    return {"name": "Charm", "system": {"changes": [{"key": key, "value": value, "type": type}]}}


def item(kind, name, effects=(), **values):
    fields = {"_id": name.lower(), "type": kind, "name": name}
    return fields | {"effects": list(effects), "system": tree(values)}


def weapon(name, group, damage, injury, load, **more):
    return item("weapon", name, group=group, damage=damage, injury=injury, load=load, **more)


def actor(*more_items, **changes):
    """Ida: Endurance 21 of 26, and a Load of 20. A virtue lifts her Hope from 12 to 14."""
    system = tree(IDA | changes)
    system["resources"]["endurance"]["max"], system["resources"]["hope"]["max"] = 26, 12
    system["bonuses"] = {
        "commonSkills": {"scan": 0},
        "tn": {"wits": 0},
        "defense": {"protection": 0},
        "combat": {"piercingBlow": 10},
    }
    light = effect("system.bonuses.commonSkills.scan", 1)
    items = [
        item("trait", "Wary", group="distinctiveFeature"),
        item("trait", "Grasping", group="flaw"),
        item("virtues", "Confidence", [effect("system.resources.hope.max", 2)]),
        item("reward", "Fell", description="<p>On the sword.</p>"),
        weapon("Long sword (2h)", "swords", 5, 20, 0, twoHandWeapon=True),
        weapon("Long sword (1h)", "swords", 5, 18, 3),
        weapon("Bow", "bows", 3, 14, 2, ranged=True, twoHandWeapon=True, equipped=False),
        item("armour", "Ring coat", group="mail", protection=3, load=8),
        item("armour", "Targe", group="shield", protection=2, load=4),
        item("miscellaneous", "Lantern", [light], load=1, quantity=2),
        *more_items,
    ]
    return {"name": "Ida", "type": "character", "system": system, "items": items, "effects": []}
