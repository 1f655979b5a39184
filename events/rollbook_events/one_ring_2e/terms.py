"""The game's words, each with its Spanish spellings."""

from typing import Literal

from rollbook_events import Terms
from rollbook_events.one_ring_2e.gear import Living

Attribute = Literal["strength", "heart", "wits"]
ATTRIBUTES = Terms[Attribute](
    "attribute", {"strength": ["Fuerza"], "heart": ["Corazón"], "wits": ["Mente"]}
)

_ROWS = (
    {"awe": "Impresionar", "enhearten": "Alentar", "persuade": "Persuadir"},
    {"athletics": "Atletismo", "travel": "Viajar", "stealth": "Sigilo"},
    {"awareness": "Alerta", "insight": "Perspicacia", "scan": "Inspeccionar"},
    {"hunting": "Cazar", "healing": "Curar", "explore": "Explorar"},
    {"song": "Cantar", "courtesy": "Cortesía", "riddle": "Acertijos"},
    {"craft": "Oficio", "battle": "Guerrear", "lore": "Saber"},
)
"""Each row holds a skill of Strength, one of Heart and one of Wits."""

_SKILLS = {skill: [word] for row in _ROWS for skill, word in row.items()}
_MEASURES = {"valour": ["Valor"], "wisdom": ["Sabiduría"]}
_ARMS = {"axes": ["Hachas"], "bows": ["Arcos"], "spears": ["Lanzas"], "swords": ["Espadas"]}
_OTHERS = {"brawling": ["Pelea"], "protection": ["Protección"]}

SKILLS = Terms[str]("skill", _SKILLS)
MEASURES = Terms[str]("measure", _MEASURES)
PROFICIENCIES = Terms[str]("proficiency", _ARMS)
RANKED = Terms[str]("skill", _SKILLS | _MEASURES | _ARMS)
"""All in which a hero has a rank."""
ROLLABLES = Terms[str]("skill", _SKILLS | _MEASURES | _ARMS | _OTHERS)

ATTRIBUTE_OF: dict[str, Attribute] = {
    **dict.fromkeys(ROLLABLES.ids, "strength"),
    **{skill: of for row in _ROWS for skill, of in zip(row, ATTRIBUTES.ids, strict=True)},
    "valour": "heart",
    "wisdom": "wits",
}

Aspect = Literal[
    "dread", "greed", "sorcery", "attack", "damage", "parry", "load", "fellowship", "journey"
]
ASPECTS = Terms[Aspect](
    "aspect",
    {
        "dread": ["pavor"],
        "greed": ["codicia"],
        "sorcery": ["hechicería"],
        "attack": ["ataque"],
        "damage": ["daño"],
        "parry": ["Parada"],
        "load": ["Carga"],
        "fellowship": ["comunidad"],
        "journey": ["viaje"],
    },
)
"""What an effect can change, other than a skill."""

Source = Literal["dread", "greed", "sorcery"]
SOURCES = Terms[Source](
    "test", {"dread": ["pavor"], "greed": ["codicia"], "sorcery": ["hechicería"]}
)

Virtue = Literal["confidence", "dour_handed", "hardiness", "mastery", "nimbleness", "prowess"]
VIRTUES = Terms[Virtue](
    "virtue",
    {
        "confidence": ["confianza"],
        "dour_handed": ["mano dura"],
        "hardiness": ["robustez"],
        "mastery": ["maestría"],
        "nimbleness": ["agilidad"],
        "prowess": ["pericia"],
    },
)

LIVINGS = Terms[Living](
    "standard_of_living",
    {
        "poor": ["Pobre"],
        "frugal": [],
        "common": ["Común"],
        "prosperous": ["Próspero"],
        "rich": ["Rico"],
        "very_rich": ["Muy rico"],
    },
)

Score = Literal[
    "endurance",
    "hope",
    "shadow",
    "scars",
    "fatigue",
    "treasure",
    "treasure_at_home",
    "skill_points",
    "adventure_points",
    "heir_points",
    "pack_animals",
]

Affliction = Literal["wounded", "poisoned", "weary", "miserable", "unconscious", "dying", "dead"]
AFFLICTIONS = Terms[Affliction](
    "condition",
    {
        "wounded": ["herido", "herida"],
        "poisoned": ["envenenado", "envenenada"],
        "weary": ["cansado", "cansada"],
        "miserable": ["desanimado", "desanimada"],
        "unconscious": ["inconsciente"],
        "dying": ["moribundo", "moribunda"],
        "dead": ["muerto", "muerta"],
    },
)

Severity = Literal["moderate", "severe", "grievous"]
SEVERITIES = Terms[Severity](
    "severity", {"moderate": ["moderado"], "severe": ["severo"], "grievous": ["grave"]}
)

Peril = Literal["falling", "fire", "cold", "suffocation", "poison", "other"]
PERILS = Terms[Peril](
    "source",
    {
        "falling": ["caída"],
        "fire": ["fuego"],
        "cold": ["frío"],
        "suffocation": ["asfixia"],
        "poison": ["veneno"],
        "other": ["otra"],
    },
)

Lodging = Literal["camp", "refuge"]
LODGINGS = Terms[Lodging]("lodging", {"camp": ["campamento"], "refuge": ["refugio"]})

Boon = Literal["companion", "extra_success", "information", "silence", "haste", "audience", "die"]
BOONS = Terms[Boon](
    "on",
    {
        "companion": ["deshacer el fallo de un compañero"],
        "extra_success": ["un éxito más"],
        "information": ["información"],
        "silence": ["silencio"],
        "haste": ["la mitad de tiempo"],
        "audience": ["más público"],
        "die": ["un dado para la próxima tirada"],
    },
)

Hoard = Literal["lesser", "greater", "marvellous"]
HOARDS = Terms[Hoard](
    "hoard", {"lesser": ["menor"], "greater": ["mayor"], "marvellous": ["maravilloso"]}
)
Find = Literal["one_blessing", "two_blessings", "famous_gear"]

Calling = Literal["captain", "champion", "messenger", "scholar", "treasure_hunter", "warden"]
CALLINGS = Terms[Calling](
    "calling",
    {
        "captain": ["capitán", "capitana"],
        "champion": ["campeón", "campeona"],
        "messenger": ["mensajero", "mensajera"],
        "scholar": ["erudito", "erudita"],
        "treasure_hunter": ["buscador de tesoros", "buscadora de tesoros", "cazatesoros"],
        "warden": ["guardián", "guardiana"],
    },
)

Undertaking = Literal[
    "gather_rumours",
    "meet_patron",
    "ponder_maps",
    "strengthen_fellowship",
    "study_magical_items",
    "write_a_song",
    "heal_scars",
    "raise_an_heir",
    "recount_a_story",
]
UNDERTAKINGS = Terms[Undertaking](
    "undertaking",
    {
        "gather_rumours": ["reunir rumores"],
        "meet_patron": ["visitar a un patrón"],
        "ponder_maps": ["estudiar mapas"],
        "strengthen_fellowship": ["fortalecer la comunidad"],
        "study_magical_items": ["estudiar objetos mágicos"],
        "write_a_song": ["componer una canción"],
        "heal_scars": ["sanar cicatrices"],
        "raise_an_heir": ["criar a un heredero"],
        "recount_a_story": ["contar una historia"],
    },
)

Venture = Literal["council", "combat", "journey"]
VENTURES = Terms[Venture](
    "venture", {"council": ["concilio"], "combat": ["combate"], "journey": ["viaje"]}
)
