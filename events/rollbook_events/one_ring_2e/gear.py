"""War gear, and the tables that give its numbers."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from rollbook_events import HouseRules, Id, Terms
from rollbook_events.ring.fields import MAX_WEAPONS, Part, Rank, ShownName, Small, Word

Proficiency = Literal["axes", "bows", "spears", "swords", "brawling"]
WEAPON_GROUPS = Terms[Proficiency](
    "proficiency",
    {
        "axes": ["hachas"],
        "bows": ["arcos"],
        "spears": ["lanzas"],
        "swords": ["espadas"],
        "brawling": ["pelea"],
    },
)

Reward = Literal["close_fitting", "cunning_make", "fell", "grievous", "keen", "reinforced"]
REWARDS = Terms[Reward](
    "reward",
    {
        "close_fitting": ["ajustada"],
        "cunning_make": ["de hábil factura"],
        "fell": ["cruel"],
        "grievous": ["dolorosa"],
        "keen": ["afilada"],
        "reinforced": ["reforzado"],
    },
)

Living = Literal["poor", "frugal", "common", "prosperous", "rich", "very_rich"]

Kind = Annotated[
    Word | None, Meta(description="Its row in the table of gear, which gives what is left out.")
]
Load = Annotated[Small | None, Meta(description="What it adds to Load.")]
Rewards = Annotated[
    tuple[Annotated[str, REWARDS.meta("A reward.")], ...],
    Meta(max_length=6, description="Its rewards. The rules add them to its numbers."),
]
Carried = Annotated[
    bool, Meta(description="Gear that is not carried weighs nothing and does nothing.")
]


class Gear(Part, frozen=True, kw_only=True):
    """On a sheet, every number that its kind has is filled in."""

    kind: Kind = None
    name: ShownName = None
    load: Load = None
    rewards: Rewards = ()
    carried: Carried = True
    magical: Annotated[bool, Meta(description="It is famous or enchanted.")] = False


class Weapon(Gear, frozen=True):
    """A weapon. An id such as `long-sword` is enough, if the table of gear has it."""

    id: Annotated[Id, Meta(description="What attacks call it.")]
    proficiency: Annotated[str, WEAPON_GROUPS.meta("What is rolled to attack with it.")] | None = (
        None
    )
    damage: Annotated[Small | None, Meta(description="The Endurance that a hit costs.")] = None
    injury: Annotated[
        Small | None, Meta(description="The Protection roll's number. With 0 it never pierces.")
    ] = None
    injury_two_handed: Annotated[
        Small | None, Meta(description="Its Injury in two hands, if it can be held either way.")
    ] = None
    needs_two_hands: Annotated[
        bool | None, Meta(description="It is never held in one hand, so never with a shield.")
    ] = None
    ranged: Annotated[bool | None, Meta(description="It only shoots, as a bow does.")] = None
    throwable: Annotated[bool | None, Meta(description="It can also be thrown.")] = None


class Armour(Gear, frozen=True):
    """Body armour or a helm."""

    protection: Annotated[Rank | None, Meta(description="Success dice on a Protection roll.")] = (
        None
    )


class Shield(Gear, frozen=True):
    parry: Annotated[Small | None, Meta(description="Added to Parry.")] = None


Weapons = Annotated[
    tuple[Weapon, ...],
    Meta(max_length=MAX_WEAPONS, description="The weapons, the usual one first."),
]


class WeaponRow(Part, frozen=True, omit_defaults=False):
    proficiency: Proficiency
    damage: Small
    injury: Small
    load: Small
    injury_two_handed: Small | None = None
    needs_two_hands: bool = False
    ranged: bool = False
    throwable: bool = False


class ArmourRow(Part, frozen=True, omit_defaults=False):
    protection: Rank
    load: Small
    standard_of_living: Living = "poor"


class ShieldRow(Part, frozen=True, omit_defaults=False):
    parry: Small
    load: Small
    standard_of_living: Living = "poor"


def rows(**rows: object) -> Any:
    """The default of a house rule that is a table."""
    return field(default_factory=rows.copy)


class GearRules(HouseRules, frozen=True, kw_only=True):
    weapon_table: Annotated[dict[Id, WeaponRow], Meta(description="The kinds of weapon.")] = rows(
        unarmed=WeaponRow("brawling", 1, 0, 0),
        dagger=WeaponRow("brawling", 2, 14, 0),
        cudgel=WeaponRow("brawling", 3, 12, 0),
        club=WeaponRow("brawling", 4, 14, 1),
        short_sword=WeaponRow("swords", 3, 16, 1),
        sword=WeaponRow("swords", 4, 16, 2),
        long_sword=WeaponRow("swords", 5, 16, 3, injury_two_handed=18),
        short_spear=WeaponRow("spears", 3, 14, 2, throwable=True),
        spear=WeaponRow("spears", 4, 14, 3, injury_two_handed=16, throwable=True),
        great_spear=WeaponRow("spears", 5, 16, 4, needs_two_hands=True),
        axe=WeaponRow("axes", 5, 18, 2),
        long_hafted_axe=WeaponRow("axes", 6, 18, 3, injury_two_handed=20),
        great_axe=WeaponRow("axes", 7, 20, 4, needs_two_hands=True),
        mattock=WeaponRow("axes", 7, 18, 3, needs_two_hands=True),
        bow=WeaponRow("bows", 3, 14, 2, ranged=True),
        great_bow=WeaponRow("bows", 4, 16, 4, ranged=True),
    )
    armour_table: Annotated[
        dict[Id, ArmourRow], Meta(description="The kinds of armour, and the helm.")
    ] = rows(
        leather_shirt=ArmourRow(1, 3),
        leather_corslet=ArmourRow(2, 6),
        mail_shirt=ArmourRow(3, 9, "common"),
        coat_of_mail=ArmourRow(4, 12, "prosperous"),
        helm=ArmourRow(1, 4),
    )
    shield_table: Annotated[dict[Id, ShieldRow], Meta(description="The kinds of shield.")] = rows(
        buckler=ShieldRow(1, 2),
        shield=ShieldRow(2, 4, "common"),
        great_shield=ShieldRow(3, 6, "prosperous"),
    )
    reward_bonus: Annotated[
        dict[Reward, Small], Meta(description="What each reward changes its number by.")
    ] = rows(close_fitting=2, cunning_make=2, fell=2, grievous=1, keen=1, reinforced=1)
