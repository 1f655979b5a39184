"""The words of combat, each with its Spanish spellings."""

from typing import Literal

from rollbook_events import Terms

Stance = Literal["forward", "open", "defensive", "skirmish", "rearward"]
STANCES = Terms[Stance](
    "stance",
    {
        "forward": ["vanguardia"],
        "open": ["abierta"],
        "defensive": ["defensiva"],
        "skirmish": ["escaramuza"],
        "rearward": ["retaguardia"],
    },
)
"""In the order of play."""

RolledTask = Literal[
    "intimidate", "rally", "protect", "prepare_shot", "gain_ground", "overcome", "gain_advantage"
]
Task = Literal[RolledTask, "pick_up", "escape", "pass"]
TASKS = Terms[Task](
    "task",
    {
        "intimidate": ["intimidar"],
        "rally": ["reagrupar"],
        "prepare_shot": ["preparar disparo"],
        "gain_ground": ["ganar terreno"],
        "overcome": ["superar una complicación"],
        "gain_advantage": ["ganar ventaja"],
        "pick_up": ["recoger"],
        "escape": ["huir", "escapar"],
        "pass": ["pasar"],
    },
)
"""To protect a companion is a command of its own."""

Special = Literal[
    "heavy_blow", "pierce", "fend_off", "shield_thrust", "break_free", "break_shield", "seize"
]
_SPELLINGS: dict[Special, list[str]] = {
    "heavy_blow": ["golpe fuerte"],
    "pierce": ["perforar"],
    "fend_off": ["rechazar"],
    "shield_thrust": ["golpe de escudo"],
    "break_free": ["liberarse"],
    "break_shield": ["romper el escudo", "romper escudo"],
    "seize": ["agarrar", "apresar"],
}


def _specials(*ids: Special) -> Terms[Special]:
    return Terms[Special]("special", {each: _SPELLINGS[each] for each in ids})


SPECIALS = _specials("heavy_blow", "pierce", "fend_off", "shield_thrust", "break_free")
FOE_SPECIALS = _specials("heavy_blow", "pierce", "break_shield", "seize")

_ASK = ["preguntar"]

IconOrder = Literal["ask", "pierce", "heavy_blow", "fend_off", "shield_thrust"]
ICON_ORDERS = Terms[IconOrder](
    "order",
    {
        "ask": _ASK,
        "pierce": _SPELLINGS["pierce"],
        "heavy_blow": _SPELLINGS["heavy_blow"],
        "fend_off": _SPELLINGS["fend_off"],
        "shield_thrust": _SPELLINGS["shield_thrust"],
    },
)

Order = Literal["ask", "always", "never"]
ORDERS = Terms[Order]("order", {"ask": _ASK, "always": ["siempre"], "never": ["nunca"]})

KnockbackOrder = Literal[Order, "at_need"]
KNOCKBACK_ORDERS = Terms[KnockbackOrder](
    "order", {"ask": _ASK, "always": ["siempre"], "at_need": ["si hace falta"], "never": ["nunca"]}
)
