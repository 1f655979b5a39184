import asyncio
import json

import pytest

from harness.foundry import item
from harness.one_ring_2e import Company
from rollbook.campaigns.views.sheet_files import rehearse, save
from rollbook.campaigns.views.view_reader import WordedRejection
from rollbook_projections.table.roster import OPERATOR

REAVER = {
    "type": "one_ring_2e.define_adversary",
    "adversary": "marsh-reaver",
    "name": "Marsh Reaver",
    "attribute_level": 5,
    "endurance": 22,
    "might": 2,
    "resolve": 4,
    "armour": 3,
    "weapons": [
        {"id": "boat-hook", "name": "Boat-hook", "rank": 3, "damage": 4, "injury": 16}
        | {"special": ["seize", "break_shield"]},
        {"id": "reed-bow", "name": "Reed Bow", "rank": 2, "damage": 3, "injury": 14}
        | {"ranged": True},
    ],
    "abilities": [
        {
            "id": "eel-quick",
            "name": "Eel-quick",
            "text": "Spend 1 Resolve to slip away.",
            "cost": 1,
        },
        {"id": "fear-of-fire", "name": "Fear of Fire", "text": "It shuns torches. All of them."},
    ],
    "notes": "Sly, Patient",
}

LABEL_OVER_NUMBER = """\
MARSH REAVER
Sly, Patient
ATTRIBUTE LEVEL
5
ENDURANCE
22
MIGHT
2
RESOLVE
4
PARRY
–
ARMOUR
3
COMBAT PROFICIENCIES: Boat-hook 3 (4/16, Seize, Break
Shield), Reed Bow 2 (3/14)
FELL ABILITIES: Eel-quick. Spend 1 Resolve to slip
away.
Fear of Fire. It shuns torches.
All of them.
"""
RUN_TOGETHER = (
    "Marsh Reaver\nSly, PatientATTRIBUTE LEVEL5ENDURANCE22MIGHT2RESOLVE4PARRY—ARMOUR3COMBAT "
    "PROFICIENCIES: Boat-hook 3 (4/16, Seize, Break Shield),  Reed Bow 2 (3/14)FELL ABILITIES: "
    "Eel-quick. Spend 1 Resolve to slip away. Fear of Fire. It shuns torches. All of them."
)
MARKDOWN = """\
## Marsh Reaver
*Sly, Patient*

| Attribute Level | Endurance | Might | Resolve | Parry | Armour |
|:---:|---|---|---|---|---|
| 5 | 22 | 2 | 4 | - | 3d |

**Attacks**
- Boat-hook 3 (4/16, seize, break shield)
- Reed Bow 2 (3/14)

**Fell abilities**
- **Eel-quick:** Spend 1 Resolve to slip away.
- **Fear of Fire:** It shuns torches. All of them.
"""
SPANISH = """\
Marsh Reaver
Sly, Patient
Nivel de atributo: 5, Aguante: 22, Poder: 2, Resolucion: 4, Parada: +0, Armadura: 3
Competencias de combate: Boat-hook 3 (4/16, agarrar, romper escudo); Reed Bow 2 (3/14)
Aptitudes siniestras:
Eel-quick. Spend 1 Resolve to slip away.
Fear of Fire. It shuns torches. All of them.
"""
YAML = """\
name: Marsh Reaver
distinctive_features:
  - Sly
  - Patient
attribute_level: 5
endurance: 22
might: 2
resolve: 4
parry: "-"
armour: 3d
combat_proficiencies:
  - name: Boat-hook
    rating: 3
    damage: 4
    injury: 16
    special: [Seize, Break shield]
  - Reed Bow 2 (3/14)
fell_abilities:
  - name: Eel-quick
    description: Spend 1 Resolve to slip away.
  - Fear of Fire: It shuns torches. All of them.
"""


def arrivals(text, table=None, encoding="utf-8", by="gm"):
    table = table or Company()
    return asyncio.run(rehearse(table.games, table.campaign, text.encode(encoding), actor=by))


def refusal(text, **how):
    with pytest.raises(WordedRejection) as refused:
        arrivals(text, **how)
    return refused.value.error.message


@pytest.mark.parametrize(
    "text",
    [
        LABEL_OVER_NUMBER,
        RUN_TOGETHER,
        MARKDOWN,
        SPANISH,
        SPANISH.replace("Competencias de combate: ", "").replace("agarrar,", "agarrar y"),
        LABEL_OVER_NUMBER.replace("COMBAT PROFICIENCIES", "Combat pro\ufb01ciency"),
        YAML,
        f"Seen by the ford.\n\n```tor2e-adversary\n{YAML}```\n",
        f"---\n{YAML}---\n# Marsh Reaver\nSeen by the ford.\n",
        json.dumps(REAVER),
    ],
    ids=range(10),
)
def test_every_layout_gives_the_same_adversary_however_it_was_saved(text):
    for saved, encoding in ((text, "utf-8"), (text.replace("\n", " \r\n"), "utf-16")):
        found = arrivals(saved, encoding=encoding)
        assert ([each.command for each in found.sheets], found.not_understood) == ([REAVER], [])


def test_it_is_shown_before_it_is_accepted_and_known_when_it_comes_again():
    table = Company()
    [arrival] = arrivals(YAML, table).sheets
    rows = {row.label: row.value for panel in arrival.display.panels for row in panel.rows}
    assert (rows["Resolve"], rows["Reed Bow"]) == ("4", "2d, damage 3, injury 14, ranged")
    assert table.company()["adversaries"] == []
    table.when(arrival.command)
    assert arrivals(MARKDOWN, table).sheets[0].command is None
    assert save(table.games, table.campaign, None, OPERATOR).sheets == [REAVER]
    assert "only a game master" in refusal(YAML, by="ana")


@pytest.mark.parametrize("text", [YAML, LABEL_OVER_NUMBER])
def test_a_line_of_dashes_parts_several(text):
    found = arrivals(f"{text}---\n{text.replace('22', '30')}")
    assert [each.id for each in found.sheets] == ["marsh-reaver", "marsh-reaver-2"]


def test_names_and_sentences_stay_as_they_were_typed():
    top = "Guard\nLevel 3, Endurance 12, Hate 3\n"
    attacks = "Attacks: Sword (2h) 3 (4/16), 2-handed axe 2 (7/20), Elbow 2 (1/-)\n"
    found = arrivals(f"{top}{attacks}Fell abilities: Spite. All attacks: ½ damage.")
    sheet = found.sheets[0].command
    assert [(each["name"], "ranged" in each) for each in sheet["weapons"]] == [
        ("Sword (2h)", False),
        ("2-handed axe", False),
        ("Elbow", False),
    ]
    assert (sheet["abilities"][0]["text"], found.not_understood) == ("All attacks: ½ damage.", [])
    assert "abilities" not in arrivals(f"{top}Fell abilities: None.").sheets[0].command


def test_what_is_not_understood_is_listed_and_kept_in_the_notes():
    found = arrivals(SPANISH.replace("agarrar", "veneno").replace("Poder: 2", "Poder: 2, Miedo: 3"))
    assert found.not_understood == ["Miedo: 3", "Boat-hook: veneno"]
    assert found.sheets[0].command["notes"].splitlines()[1:] == found.not_understood


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bring rope.", "neither a saved sheet nor an adversary"),
        (LABEL_OVER_NUMBER * 2, "three dashes"),
        (LABEL_OVER_NUMBER.replace("ENDURANCE\n22\n", ""), "'endurance' is missing"),
        (SPANISH.replace("Aguante: 22", "Aguante: 22.5"), "not '22.5'"),
        (SPANISH.replace("Parada: +0", "Parada: -2"), "'parry' must be a whole number"),
        (YAML.replace("might: 2", "might: two"), "'might' must be a whole number, not 'two'"),
        (YAML.replace("might: 2", "might: 2\nmight: 3"), "'might' is listed twice"),
        (YAML.replace("    damage: 4", "   damage: 4"), "at line 14"),
        (YAML.replace("might: 2", "might: &m 2\nhate: *m"), "at line 7"),
        (YAML + "#" * 70_000, "64 KiB"),
        (LABEL_OVER_NUMBER + "Spite. It bites.\n" * 3000, "at most 40 items"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_an_export_of_foundry_comes_in_whole():
    actor = item("adversary", "Wight", attributeLevel=6, might=1, parry="+1")
    actor["system"] |= {"endurance": {"value": 3, "max": 24}, "hate": {"value": 0, "max": 6}}
    actor["items"] = [
        item("weapon", "Cold touch", skill=3, damage=5, injury=12, notes="-"),
        item("armour", "Shroud", protection=2),
        item("fell-ability", "Chill", cost=1, description="<p>Frost &amp; <b>dread</b>.</p>"),
    ]
    sheet = arrivals(json.dumps(actor)).sheets[0].command
    numbers = [sheet[each] for each in ("attribute_level", "endurance", "hate", "parry", "armour")]
    assert (numbers, sheet["weapons"][0]["rank"]) == ([6, 24, 6, 1, 2], 3)
    assert sheet["abilities"] == [
        {"id": "chill", "name": "Chill", "text": "Frost & dread.", "cost": 1}
    ]
