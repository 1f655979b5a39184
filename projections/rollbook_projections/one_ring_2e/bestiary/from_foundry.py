"""An adversary as Foundry exports it. It comes in whole, however its last fight left it."""

from rollbook_projections.one_ring_2e.bestiary.draft import Draft, number
from rollbook_projections.one_ring_2e.foundry import active_effects, export
from rollbook_projections.table.sheet_formats import Fields

_NUMBERS = {
    "attribute_level": "attributeLevel",
    "endurance": "endurance",
    "might": "might",
    "hate": "hate",
    "parry": "parry",
}
_OF_A_WEAPON = {"rank": "skill", "damage": "damage", "injury": "injury"}


def read(actor: Fields) -> Draft:
    draft, armour, sheet = Draft(), 0, _texts(actor)
    draft.set("name", actor.get("name"))
    for field, box in _NUMBERS.items():
        if text := sheet.get(f"{box}.max") or sheet.get(box) or ("0" if box == "hate" else ""):
            draft.set(field, number(text, field))
    draft.notes.append(export.plain_lines(sheet.get("description", "")))
    for item in export.objects(actor, "items"):
        name, values = export.name_of(item), _texts(item)
        match item.get("type"):
            case "weapon":
                shoots = values.get("ranged") == "True" or values.get("group") == "bows"
                qualities = ["ranged"] * shoots + values.get("notes", "").split(",")
                numbers = {f: number(values.get(box, ""), f) for f, box in _OF_A_WEAPON.items()}
                draft.add_weapon(name, qualities, numbers)
            case "armour":
                armour += number(values.get("protection", ""), "armour")
            case "fell-ability":
                cost = number(values.get("cost", ""), "cost")
                text = export.plain_lines(values.get("description", ""))
                draft.add_ability(name, text, {"cost": cost} if cost else {})
            case "trait":
                draft.notes.append(name)
            case _:
                draft.leave_out(name)
    for change in active_effects.changes(actor):
        draft.leave_out(str(change))
    draft.set("armour", armour)
    return draft


def _texts(holder: Fields) -> dict[str, str]:
    """What is 0 or empty is left out."""
    return {box: str(value) for box, value in export.leaves(holder.get("system")).items() if value}
