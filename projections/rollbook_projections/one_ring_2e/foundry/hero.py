"""A hero from an export. `docs/players/moving-in.md` has the mapping."""

import re

from rollbook_events import invalid
from rollbook_events.one_ring_2e.gear import REWARDS
from rollbook_events.one_ring_2e.heroes import CreateHero
from rollbook_events.one_ring_2e.sheet import MAX_AGE
from rollbook_events.one_ring_2e.terms import (
    ATTRIBUTES,
    CALLINGS,
    LIVINGS,
    MEASURES,
    PROFICIENCIES,
    SKILLS,
    VIRTUES,
)
from rollbook_events.ring.fields import MAX_LINES, MAX_POINTS
from rollbook_projections import Words
from rollbook_projections.one_ring_2e.foundry import active_effects, export, gear
from rollbook_projections.one_ring_2e.foundry.export import Item, Values
from rollbook_projections.ring.boxes import (
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_INVENTORY,
    MOST_POINTS,
    MOST_RANKS,
    MOST_WHOLE,
    free_id,
    id_of,
    with_misread,
)
from rollbook_projections.table.sheet_formats import Converted, Fields
from rollbook_rules.one_ring_2e.gear import PIERCES_ON

MOST_ATTRIBUTE = 16
MOST_DAYS = 365

_POINTS = {
    "resources.travelLoad": "fatigue",
    "treasure": "treasure_at_home",
    "skillPoints": "skill_points",
    "adventurePoints": "adventure_points",
}
_KEPT_AS_NOTES = (
    "biography.title",
    "biography.shadowPath",
    "biography.fellowshipFocus",
    "description",
    "history.background",
    "history.company",
    "history.fellowshipPhase",
    "history.taleOfYears",
    "history.notes",
    "fellowship",
    "skillPoints.total",
    "adventurePoints.total",
)
_ABILITIES = {"virtues": "virtue", "reward": "reward"}


def knows(found: Fields) -> bool:
    """Other systems of Foundry have characters too."""
    return export.is_actor(found, "character") and "combatProficiencies" in found["system"]


def convert(found: Fields, words: Words) -> Converted:
    hero = _Hero(found, words)
    command = hero.read() | {"type": CreateHero.type_name()}
    command["notes"] = with_misread(hero.notes, hero.misread, words)
    return Converted(
        {k: v for k, v in command.items() if v not in (None, "", [], {})}, hero.misread
    )


class _Hero:
    """Reads an actor into the fields of `create_hero`, and into `notes` what has none."""

    def __init__(self, actor: Fields, words: Words) -> None:
        self._actor, self._words = actor, words
        self.notes: list[str] = []
        self.misread: list[str] = []
        self._sources: dict[str, list[str]] = {}
        self._sheet = Values(self._after_effects(), self.misread)
        self._items = list(export.items(actor, self.misread))
        lists = ("effects", "traits", "flaws", "virtues", "prowess", "abilities")
        self._fields: Fields = {name: [] for name in lists}

    def read(self) -> Fields:
        self._identity()
        self._ratings()
        self._health()
        self._back_of_the_sheet()
        self._gear()
        for item in (each for each in self._items if each.kind not in gear.KINDS):
            self._quality(item)
        self._bonuses()
        self._combat_bonuses()
        self._sheet.finish()
        for field, lines in self._fields.items():
            most = MOST_INVENTORY if field == "inventory" else MAX_LINES
            if isinstance(lines, list) and len(lines) > most:
                self._sheet.report(field, lines[most:])
                del lines[most:]
        return self._fields

    def _after_effects(self) -> Fields:
        values = export.leaves(self._actor["system"])
        for change in active_effects.changes(self._actor):
            if not change.is_on:
                self.misread.append(self._words.say("foundry.switched_off", change=str(change)))
            elif change.apply(values):
                self._sources.setdefault(change.box, []).append(change.source)
            else:
                self.misread.append(str(change))
        return values

    def _identity(self) -> None:
        sheet, fields = self._sheet, self._fields
        fields["name"] = export.name_of(self._actor)
        fields["culture"] = sheet.line("biography.culture", LONGEST_NAME)
        fields["age"] = sheet.number("biography.age", MAX_AGE) or None
        calling = sheet.line("biography.calling", LONGEST_NAME)
        known = CALLINGS.find(calling)
        fields["calling"] = self._words.label(known) if known else calling
        if living := sheet.text("biography.standardOfLiving"):
            fields["standard_of_living"] = LIVINGS.find(id_of(living))
            if not fields["standard_of_living"]:
                sheet.misread("biography.standardOfLiving")
        if blessing := sheet.prose("biography.culturalBlessing"):
            name, _, text = blessing.partition("\n")
            is_named = len(name) <= LONGEST_NAME
            usual = self._words.label("blessing"), blessing
            self._ability("blessing", *((name, text) if is_named else usual))

    def _ratings(self) -> None:
        sheet, fields = self._sheet, self._fields
        fields["attributes"] = {
            id: self._needed(f"attributes.{id}", MOST_ATTRIBUTE) for id in ATTRIBUTES.ids
        }
        fields["parry"] = self._needed("combatAttributes.parry", MOST_POINTS)
        fields["skills"] = self._ranks("commonSkills", SKILLS.ids)
        fields["proficiencies"] = self._ranks("combatProficiencies", PROFICIENCIES.ids)
        fields |= self._ranks("stature", MEASURES.ids)
        boxes = {id: f"commonSkills.{id}" for id in SKILLS.ids}
        boxes |= {id: f"stature.{id}" for id in MEASURES.ids}
        fields["favoured_skills"] = [id for id in boxes if sheet.flag(f"{boxes[id]}.favoured")]
        for id in (id for id in SKILLS.ids if sheet.flag(f"{boxes[id]}.magical")):
            self._effect(f"{boxes[id]}.magical", skill=id, magical=True)
        if sheet.flag(box := "combatAttributes.armour.favoured"):
            self._effect(box, skill="protection", feat_dice="better")
        fields |= {field: sheet.number(box, MAX_POINTS) for box, field in _POINTS.items()}
        sheet.skip("combatProficiencies.brawling")

    def _health(self) -> None:
        """Weariness and misery follow from the scores."""
        sheet, fields = self._sheet, self._fields
        for score in ("endurance", "hope"):
            fields[score] = self._needed(f"resources.{score}.max", MOST_WHOLE, least=1)
            fields[f"current_{score}"] = sheet.nearest(f"resources.{score}", fields[score])
        scars = fields["scars"] = sheet.nearest("resources.shadow.shadowScars", fields["hope"]) or 0
        passing = sheet.nearest("resources.shadow.temporary", fields["hope"] - scars)
        fields["shadow"] = scars + (passing or 0)
        fields["wound_days"] = sheet.number("stateOfHealth.wounded", MOST_DAYS)
        statuses = active_effects.statuses(self._actor) - {"weary", "miserable"}
        statuses |= {"poisoned"} if sheet.number("stateOfHealth.poisoned", MOST_DAYS) else set()
        fields["conditions"] = sorted(statuses & {"wounded", "poisoned", "dead"})
        for status in sorted(statuses - {*fields["conditions"]}):
            sheet.report("effects.statuses", status)
        sheet.skip("stateOfHealth.weary", "stateOfHealth.miserable")

    def _back_of_the_sheet(self) -> None:
        for box in _KEPT_AS_NOTES:
            if (text := self._sheet.prose(box)) not in ("", "0"):
                self.notes.append(f"{self._words.term(f'foundry.{id_of(box)}')}: {text}")

    def _gear(self) -> None:
        owned = gear.Belongings(self._items, self._words)
        self._fields |= {"weapons": owned.weapons, **owned.pieces}
        self._fields["inventory"] = [line for line in owned.inventory if len(line) <= LONGEST_TEXT]
        self.notes += owned.notes + [line for line in owned.inventory if len(line) > LONGEST_TEXT]
        if load := min(owned.spare_load, MOST_POINTS):
            name = self._words.term("saved.spares")
            self._fields["effects"].append({"name": name, "applies_to": "load", "modifier": load})

    def _quality(self, item: Item) -> None:
        """A trait, a virtue or a reward."""
        kind, name, values = item
        text, virtue = values.prose("description"), VIRTUES.find(_bare(name))
        if kind == "trait":
            self._fields["flaws" if values.text("group") == "flaw" else "traits"].append(name)
        elif kind == "virtues" and virtue:
            self._fields["virtues"].append(virtue)
        elif kind in _ABILITIES:
            self._ability(_ABILITIES[kind], name, text)
            text = ""
        else:
            self._sheet.report(name, kind)
        self.notes += [f"{name}: {text}"] if text else []
        values.skip("type")
        values.finish()

    def _ability(self, kind: str, name: str, text: str) -> None:
        abilities = self._fields["abilities"]
        id = free_id(id_of(name) or kind, [each["id"] for each in abilities])
        abilities.append({"id": id, "name": name, "kind": kind})
        if len(text) > LONGEST_TEXT:
            self.notes.append(f"{name}: {text}")
        elif text:
            abilities[-1]["text"] = text

    def _bonuses(self) -> None:
        sheet, fields = self._sheet, self._fields
        for id in SKILLS.ids:
            if dice := sheet.number(box := f"bonuses.commonSkills.{id}", 6, least=-6):
                self._effect(box, skill=id, extra_dice=dice)
        for id in ATTRIBUTES.ids:
            fields["prowess"] += [id] * -(sheet.number(f"bonuses.tn.{id}", 0, least=-6) or 0)
        if fields["virtues"].count("prowess") > len(fields["prowess"]):
            self._to_place("prowess")

    def _combat_bonuses(self) -> None:
        sheet, fields = self._sheet, self._fields
        rewards = {REWARDS.find(_bare(each.name)) for each in self._items if each.kind == "reward"}
        if parry := sheet.number(box := "bonuses.defense.shieldParry", MOST_RANKS, -MOST_RANKS):
            self._effect(box, applies_to="parry", modifier=parry)
        if bonus := sheet.number(box := "bonuses.defense.protection", MOST_RANKS, -MOST_RANKS):
            self._effect(box, skill="protection", modifier=bonus)
        elif "close_fitting" in rewards:
            self._to_place("close_fitting")
        is_keen = sheet.number("bonuses.combat.piercingBlow", PIERCES_ON, PIERCES_ON - 1) == 9
        if "keen" in rewards and not is_keen:
            self._to_place("keen")
        injury = sheet.number("bonuses.combat.injury", MOST_RANKS) or 0
        for weapon in fields["weapons"]:
            weapon |= {"rewards": ["keen"]} if is_keen else {}
            weapon |= {k: weapon[k] + injury for k in ("injury", "injury_two_handed") if weapon[k]}
        # No foe breaks a shield that has a reward. The rules add this one's point again.
        if "reinforced" in rewards and (shield := fields.get("shield")) and shield["parry"]:
            shield |= {"parry": shield["parry"] - 1, "rewards": ["reinforced"]}
        # These are the virtue's own, and the rules apply them. Any more is reported.
        for box in ("bonuses.combat.heavyBlow", "bonuses.combat.pierce"):
            sheet.number(box, fields["virtues"].count("dour_handed"))

    def _needed(self, box: str, most: int, least: int = 0) -> int:
        if (number := self._sheet.number(box, most, least)) is None:
            raise invalid(
                "this hero's '{field}' must be a whole number from {least} to {most}",
                field=box,
                least=least,
                most=most,
            )
        return number

    def _ranks(self, group: str, ids: tuple[str, ...]) -> dict[str, int]:
        ranks = {id: self._sheet.number(f"{group}.{id}", MOST_RANKS) for id in ids}
        return {id: rank for id, rank in ranks.items() if rank is not None}

    def _effect(self, box: str, **effect: object) -> None:
        """It is named for the items that changed that box."""
        name = ", ".join(self._sources.get(box, ()))[:LONGEST_NAME]
        self._fields["effects"].append(effect | ({"name": name} if name else {}))

    def _to_place(self, term: str) -> None:
        self.misread.append(self._words.say("foundry.to_place", what=self._words.label(term)))


def _bare(name: str) -> str:
    """`Prowess (Wits)` as `Prowess`."""
    return re.split(r"[(\[:]| - ", name)[0].strip()
