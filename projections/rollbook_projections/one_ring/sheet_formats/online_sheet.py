"""A hero saved by Azrapse's online character sheet. `docs/players/moving-in.md` has the mapping."""

from rollbook_events import invalid
from rollbook_events.one_ring.fields import MARKS_A_GROUP
from rollbook_events.one_ring.heroes import CreateHero
from rollbook_events.one_ring.terms import ATTRIBUTES, GROUPS, LIVINGS, MEASURES, SKILLS
from rollbook_events.ring.fields import MAX_LINES, MAX_POINTS
from rollbook_projections import Words
from rollbook_projections.one_ring.sheet_formats.boxes import Boxes, name_of
from rollbook_projections.one_ring.sheet_formats.gear import read_arms, read_worn
from rollbook_projections.ring.boxes import (
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_INVENTORY,
    MOST_POINTS,
    MOST_RANKS,
    MOST_WHOLE,
    free_id,
    id_of,
    number_in,
    with_misread,
)
from rollbook_projections.table.sheet_formats import Converted, Fields

VERSION = 2

_TELLTALES = {
    "startingEndurance",
    "startingHope",
    "weaponSkills",
    "culturalBlessing",
    "favouredbody",
}
_POINTS = {
    "standing": "standing",
    "treasurePoints": "treasure_at_home",
    "advancementPoints": "advancement",
    "experience": "experience",
}
_NAMED = {"culture": "culture", "calling": "calling", "shadowWeakness": "shadow_weakness"}
_KEPT_AS_NOTES = (
    "backgroundText",
    "fellowshipFocusText",
    "fellowshipNotesText",
    "patronText",
    "sanctuariesText",
    "guideText",
    "scoutText",
    "huntsmanText",
    "lookoutText",
    "total",
    "fellowshipPoints",
    "courage",
)


def knows(found: Fields) -> bool:
    return len(_TELLTALES & found.keys()) > 1


def convert(found: Fields, words: Words) -> Converted:
    misread: list[str] = []
    sheet = Boxes(found, misread)
    if number_in(version := sheet.take("version")) != VERSION:
        raise invalid(
            "this hero was saved in version {found} of the online sheet, and only version {known} "
            "can be read: load it there and save it again",
            found=repr(str(version or "1")[:20]),
            known=VERSION,
        )
    hero = _Hero(sheet, words)
    command = hero.read()
    sheet.finish()
    command |= {"type": CreateHero.type_name(), "notes": with_misread(hero.notes, misread, words)}
    return Converted({k: v for k, v in command.items() if v not in (None, [], {})}, misread)


class _Hero:
    """Reads a sheet into the fields of `create_hero`, and into `notes` what has none."""

    def __init__(self, sheet: Boxes, words: Words) -> None:
        self._sheet = sheet
        self._words = words
        self._fields: Fields = {"effects": []}
        self.notes: list[str] = []

    def read(self) -> Fields:
        self._identity()
        self._ratings()
        self._abilities()
        gear_weight, spare_weight = self._gear()
        self._fatigue(gear_weight, spare_weight)
        self._health()
        self._back_of_the_sheet()
        return self._fields

    def _identity(self) -> None:
        sheet, fields = self._sheet, self._fields
        fields["name"] = sheet.line("name", LONGEST_NAME) or self._words.term("saved.nameless")
        for box, field in _NAMED.items():
            fields[field] = (key := sheet.key(box)) and self._name(key)
        if standard := sheet.key("standard"):
            fields["standard_of_living"] = LIVINGS.find(standard)
            if not fields["standard_of_living"]:
                sheet.misread("standard")
        traits = dict.fromkeys(map(self._name, sheet.keys("specialties") + sheet.keys("features")))
        fields["traits"] = self._within(MAX_LINES, "traits", list(traits))

    def _ratings(self) -> None:
        sheet, fields = self._sheet, self._fields
        fields["attributes"] = self._numbers(ATTRIBUTES.ids, MOST_POINTS)
        fields["favoured"] = self._numbers(ATTRIBUTES.ids, MOST_POINTS, prefix="favoured")
        fields["skills"] = self._numbers(SKILLS.ids, MOST_RANKS)
        fields["marks"] = self._numbers(GROUPS.ids, MARKS_A_GROUP)
        fields |= self._numbers(MEASURES.ids, MOST_RANKS)
        fields |= {field: sheet.number(box, MAX_POINTS) for box, field in _POINTS.items()}
        fields["favoured_skills"] = []
        for key in dict.fromkeys(sheet.keys("favoured")):
            if skill := SKILLS.find(key):
                fields["favoured_skills"].append(skill)
            else:
                sheet.report("favoured", key)
        # A number that only repeats an attribute is left to follow it.
        body, wits = (fields["attributes"].get(each) for each in ("body", "wits"))
        parry, close, ranged = (
            sheet.number(box, MOST_POINTS) for box in ("parry", "damage", "ranged")
        )
        close, ranged = (body if each is None else each for each in (close, ranged))
        fields["parry"] = None if parry == wits else parry
        fields["damage_bonus"] = None if close == body else close
        fields["ranged_damage_bonus"] = None if ranged == close else ranged

    def _abilities(self) -> None:
        sheet = self._sheet
        comments = [(row.key("for") or "?", row.text("text")) for row in sheet.rows("comments")]
        held = [("blessing", key)] if (key := sheet.key("culturalBlessing")) else []
        held += [(kind, key) for kind in ("virtue", "reward") for key in sheet.keys(f"{kind}s")]
        abilities: dict[str, Fields] = {}
        for kind, key in held[:MAX_LINES]:
            id = free_id(key, abilities)
            abilities[id] = {"id": id, "name": self._name(key), "kind": kind}
            fitting = (
                c for c in comments if id_of(c[0]) == id_of(key) and 0 < len(c[1]) <= LONGEST_TEXT
            )
            if comment := next(fitting, None):
                comments.remove(comment)
                abilities[id]["text"] = comment[1]
        self._fields["abilities"] = list(abilities.values())
        self._note("abilities", ", ".join(self._name(key) for _, key in held[MAX_LINES:]))
        self.notes += [f"{self._name(key)}: {text}" for key, text in comments if text]

    def _gear(self) -> tuple[int, int]:
        """The weight of what is carried: in fields of its own, and among the inventory."""
        sheet, fields = self._sheet, self._fields
        arms, worn = read_arms(sheet, self._words), read_worn(sheet, self._words)
        fields |= {"weapons": arms.weapons, "weapon_skills": arms.skills, **worn.pieces}
        fields["favoured_skills"] += arms.favoured
        if worn.protection_bonus:
            self._effect("saved.protection", skill="protection", modifier=worn.protection_bonus)
        lines = worn.spares
        for row in sheet.rows("inventory"):
            row.take("slotNo")
            lines.append(row.text("value"))
        coins = sheet.inner("coins")
        for metal in ("gold", "silver", "copper"):
            if amount := coins.text(metal):
                lines.append(f"{self._words.term(f'saved.{metal}')}: {amount}")
        coins.finish()
        self._note("inventory", "\n".join(line for line in lines if len(line) > LONGEST_TEXT))
        short = [line for line in lines if 0 < len(line) <= LONGEST_TEXT]
        fields["inventory"] = self._within(MOST_INVENTORY, "inventory", short)
        gear = [*arms.weapons, *worn.pieces.values()]
        return sum(each["encumbrance"] for each in gear if each.get("carried")), worn.spare_weight

    def _fatigue(self, weight: int, spare_weight: int) -> None:
        """Whatever the gear leaves unexplained in the file's Fatigue becomes an effect."""
        sheet, fields = self._sheet, self._fields
        blessing = next((each for each in fields["abilities"] if each["id"] == "redoubtable"), None)
        if blessing and (heart := (fields["attributes"] | fields["favoured"]).get("heart")):
            blessing["effects"] = [{"applies_to": "fatigue", "modifier": -heart}]
            weight -= heart
        if spare_weight := min(spare_weight, MOST_POINTS):
            self._effect("saved.spares", applies_to="fatigue", modifier=spare_weight)
            weight += spare_weight
        travel = fields["travel_fatigue"] = sheet.number("fatigueTravel", MAX_POINTS) or 0
        stated, total = (
            sheet.number("fatigue", MAX_POINTS),
            sheet.number("fatigueTotal", MAX_POINTS, travel),
        )
        wanted = stated if total is None else total - travel
        if stated not in (None, wanted):
            sheet.misread("fatigue")
        if wanted is None or wanted == max(weight, 0):
            return
        if abs(wanted - weight) > MOST_POINTS:
            sheet.misread("fatigue" if total is None else "fatigueTotal")
            return
        self._effect("saved.fatigue", applies_to="fatigue", modifier=wanted - weight)
        sheet.report(
            "fatigue", self._words.say("saved.odd_fatigue", stated=wanted, weight=max(weight, 0))
        )

    def _health(self) -> None:
        sheet, fields = self._sheet, self._fields
        for score in ("endurance", "hope"):
            whole = sheet.number(f"starting{score.title()}", MOST_WHOLE, least=1)
            now = sheet.nearest(score, whole or MOST_WHOLE)
            fields |= {score: whole or now, f"current_{score}": now}
        permanent = fields["permanent_shadow"] = sheet.number("permanentShadow", MAX_POINTS) or 0
        passing, total = (sheet.number(box, MAX_POINTS) for box in ("shadow", "totalShadow"))
        fields["shadow"] = max(total or 0, permanent) if passing is None else passing + permanent
        if total not in (None, fields["shadow"]):
            sheet.misread("totalShadow")
        wounded, treated = sheet.flag("wounded"), sheet.flag("woundTreated")
        if wounded or treated:
            fields |= {"conditions": ["wounded"], "treated": treated}
        # These follow from the scores, or are left over from the program's own workings.
        for box in ("weary", "miserable", "carried", "edition"):
            sheet.take(box)

    def _back_of_the_sheet(self) -> None:
        sheet = self._sheet
        for box in _KEPT_AS_NOTES:
            self._note(id_of(box), sheet.text(box))
        self._note(
            "eye_marked", ", ".join(self._words.term(key) for key in sheet.keys("eyeMarked"))
        )
        years = [(row.text("year"), row.text("events")) for row in sheet.rows("taleOfYears")]
        self._note("tale_of_years", "".join(f"\n{' '.join(year).strip()}" for year in years))

    def _numbers(self, ids: tuple[str, ...], most: int, prefix: str = "") -> dict[str, int]:
        numbers = {id: self._sheet.number(prefix + id, most) for id in ids}
        return {id: number for id, number in numbers.items() if number is not None}

    def _within(self, most: int, heading: str, lines: list[str]) -> list[str]:
        self._note(heading, "\n".join(lines[most:]))
        return lines[:most]

    def _effect(self, name: str, **effect: object) -> None:
        self._fields["effects"].append({"name": self._words.term(name), **effect})

    def _note(self, heading: str, text: str) -> None:
        if text.strip():
            self.notes.append(f"{self._words.term(f'saved.{heading}')}: {text}")

    def _name(self, key: str) -> str:
        return name_of(key, self._words)
