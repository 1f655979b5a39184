"""The game's words, each with its Spanish spellings."""

from typing import Literal

from rollbook_events import Terms

Attribute = Literal["body", "heart", "wits"]
ATTRIBUTES = Terms[Attribute](
    "attribute", {"body": ["Cuerpo"], "heart": ["Corazón"], "wits": ["Mente"]}
)

SKILL_GROUPS = {
    "personality": {"awe": "Impresionar", "inspire": "Inspirar", "persuade": "Persuadir"},
    "movement": {"athletics": "Atletismo", "travel": "Viajar", "stealth": "Sigilo"},
    "perception": {"awareness": "Alerta", "insight": "Perspicacia", "search": "Buscar"},
    "survival": {"explore": "Explorar", "healing": "Curar", "hunting": "Cazar"},
    "custom": {"song": "Cantar", "courtesy": "Cortesía", "riddle": "Acertijos"},
    "vocation": {"craft": "Oficio", "battle": "Guerrear", "lore": "Saber"},
}
"""Each group holds a skill of Body, one of Heart and one of Wits, in that order."""

_COMMON = {skill: [word] for group in SKILL_GROUPS.values() for skill, word in group.items()}
_MEASURES = {"valour": ["Valor"], "wisdom": ["Sabiduría"]}

SKILLS = Terms[str]("skill", _COMMON)
MEASURES = Terms[str]("measure", _MEASURES)
ROLLABLES = Terms[str]("skill", _COMMON | _MEASURES | {"protection": ["Protección"]})
"""All that a hero can roll, weapons aside."""

_GROUPS = {
    "personality": ["personalidad"],
    "movement": ["movimiento"],
    "perception": ["percepción"],
    "survival": ["supervivencia"],
    "custom": ["costumbres"],
    "vocation": ["vocación"],
}
GROUPS = Terms[str]("group", _GROUPS)
FOE_SKILLS = Terms[str]("skill", _GROUPS | _COMMON)
"""An adversary's rank in a group serves for each of its three skills."""

Aspect = Literal["fear", "corruption", "attack", "damage", "parry", "fatigue"]
ASPECTS = Terms[Aspect](
    "aspect",
    {
        "fear": ["miedo"],
        "corruption": ["corrupción"],
        "attack": ["ataque"],
        "damage": ["daño"],
        "parry": ["Parada"],
        "fatigue": ["umbral de cansancio", "cansancio"],
    },
)
"""What an effect can change, other than a skill."""


CalledEffect = Literal["pierce", "disarm", "break_shield", "poison"]
CALLED_EFFECTS = Terms[CalledEffect](
    "called_effect",
    {
        "pierce": ["perforar"],
        "disarm": ["desarmar"],
        "break_shield": ["romper el escudo"],
        "poison": ["envenenar"],
    },
)


Order = Literal["ask", "always", "never"]
ORDERS = Terms[Order]("order", {"ask": ["preguntar"], "always": ["siempre"], "never": ["nunca"]})

Living = Literal["poor", "frugal", "martial", "prosperous", "rich"]
LIVINGS = Terms[Living](
    "standard_of_living",
    {
        "poor": ["Pobre"],
        "frugal": [],
        "martial": ["Marcial"],
        "prosperous": ["Próspero"],
        "rich": ["Rico"],
    },
)


Score = Literal[
    "endurance",
    "hope",
    "shadow",
    "permanent_shadow",
    "travel_fatigue",
    "treasure",
    "treasure_at_home",
    "standing",
    "advancement",
    "experience",
]

Affliction = Literal[
    "wounded", "poisoned", "sick", "afraid", "weary", "miserable", "unconscious", "dying", "dead"
]
AFFLICTIONS = Terms[Affliction](
    "condition",
    {
        "wounded": ["herido", "herida"],
        "poisoned": ["envenenado", "envenenada"],
        "sick": ["enfermo", "enferma"],
        "afraid": ["asustado", "asustada"],
        "weary": ["cansado", "cansada"],
        "miserable": ["desanimado", "desanimada"],
        "unconscious": ["inconsciente"],
        "dying": ["moribundo", "moribunda"],
        "dead": ["muerto", "muerta"],
    },
)

Dread = Literal["fear", "corruption"]
DREADS = Terms[Dread]("test", {"fear": ["miedo"], "corruption": ["corrupción"]})

TraitUse = Literal["success", "roll", "advancement"]
TRAIT_USES = Terms[TraitUse](
    "use", {"success": ["éxito"], "roll": ["tirada"], "advancement": ["avance"]}
)

Lodging = Literal["road", "camp", "shelter", "sanctuary"]
LODGINGS = Terms[Lodging](
    "lodging",
    {
        "road": ["camino"],
        "camp": ["campamento"],
        "shelter": ["refugio"],
        "sanctuary": ["santuario"],
    },
)

Terrain = Literal["very_easy", "easy", "moderate", "hard", "severe", "daunting"]
TERRAINS = Terms[Terrain](
    "terrain",
    {
        "very_easy": ["muy fácil"],
        "easy": ["fácil"],
        "moderate": ["moderado"],
        "hard": ["difícil"],
        "severe": ["severo"],
        "daunting": ["desalentador"],
    },
)

Transport = Literal["foot", "horse", "boat_downstream", "boat_upstream"]
TRANSPORTS = Terms[Transport](
    "transport",
    {
        "foot": ["a pie", "pie"],
        "horse": ["a caballo", "caballo"],
        "boat_downstream": ["río abajo"],
        "boat_upstream": ["río arriba"],
    },
)

Region = Literal["free", "border", "wild", "shadow", "dark"]
REGIONS = Terms[Region](
    "region",
    {
        "free": ["libre"],
        "border": ["fronteriza", "frontera"],
        "wild": ["salvaje"],
        "shadow": ["sombra", "sombría"],
        "dark": ["oscura"],
    },
)

Role = Literal["guide", "scout", "huntsman", "lookout"]
_ROLES: dict[Role, list[str]] = {
    "guide": ["guía"],
    "scout": ["explorador", "exploradora"],
    "huntsman": ["cazador", "cazadora"],
    "lookout": ["vigía"],
}
ROLES = Terms[Role]("role", _ROLES)

Target = Literal[Role, "everyone"]
TARGETS = Terms[Literal[Target, "roll"]](
    "role", dict([*_ROLES.items(), ("everyone", ["todos"]), ("roll", ["tirada"])])
)

Consequence = Literal[
    "weary",
    "miserable",
    "travel_fatigue",
    "wound",
    "shadow",
    "endurance",
    "hope",
    "harder",
    "combat",
]
CONSEQUENCES = Terms[Consequence](
    "consequence",
    {
        "weary": ["cansado"],
        "miserable": ["desanimado"],
        "travel_fatigue": ["fatigue", "fatiga", "fatiga de viaje"],
        "wound": ["herida"],
        "shadow": ["Sombra"],
        "endurance": ["Aguante"],
        "hope": ["Esperanza"],
        "harder": ["más difícil"],
        "combat": ["combate"],
    },
)

Stance = Literal["forward", "open", "defensive", "rearward"]
STANCES = Terms[Stance](
    "stance",
    {
        "forward": ["vanguardia"],
        "open": ["abierta"],
        "defensive": ["defensiva"],
        "rearward": ["retaguardia"],
    },
)

Task = Literal["intimidate", "rally", "prepare_shot", "escape", "pass"]
TASKS = Terms[Task](
    "task",
    {
        "intimidate": ["intimidar"],
        "rally": ["reagrupar"],
        "prepare_shot": ["preparar disparo"],
        "escape": ["huir", "escapar"],
        "pass": ["pasar"],
    },
)

Undertaking = Literal[
    "heal_corruption",
    "raise_standing",
    "raise_standard_of_living",
    "open_sanctuary",
    "meet_patron",
    "change_trait",
    "other",
]
UNDERTAKINGS = Terms[Undertaking](
    "undertaking",
    {
        "heal_corruption": ["curar la corrupción", "curar corrupción"],
        "raise_standing": ["subir el estatus"],
        "raise_standard_of_living": ["subir el nivel de vida"],
        "open_sanctuary": ["abrir un santuario"],
        "meet_patron": ["visitar a un patrón"],
        "change_trait": ["cambiar un rasgo"],
        "other": ["otra"],
    },
)

Venture = Literal["journey", "combat", "encounter"]
