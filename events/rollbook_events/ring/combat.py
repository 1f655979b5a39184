"""The commands of combat that both editions have."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rollbook_events import CharacterId, Id, Name, Terms, refers_to
from rollbook_events.ring.editions import SharedCommand
from rollbook_events.ring.fields import (
    Change,
    HeroCommand,
    Heroes,
    Overrule,
    Part,
    Reason,
    StatedNumber,
    Word,
)

MAX_FOES = 60

Side = Literal["company", "enemy"]

Opening = Literal["defending", "attacking", "contested", "ambushed", "ambushing"]
OPENINGS = Terms[Opening](
    "opening",
    {
        "defending": ["defendiendo"],
        "attacking": ["atacando"],
        "contested": ["disputada"],
        "ambushed": ["emboscados"],
        "ambushing": ["emboscando"],
    },
)

FoeId = Annotated[Id, refers_to("foe")]
TheFoe = Annotated[FoeId, Meta(description="The foe.")]
FoeAttacked = Annotated[FoeId | None, Meta(description="The target. By default, one engaged.")]
HeroAttacked = Annotated[
    CharacterId | None, Meta(description="The target. By default, one engaged.")
]
WeaponUsed = Annotated[Word | None, Meta(description="The weapon. By default, the first to suit.")]
Grip = Annotated[
    Annotated[int, Meta(ge=1, le=2)] | None,
    Meta(description="Two hands mean no shield. By default, two for whoever has none."),
]
CarryOn = Annotated[
    bool, Meta(description="If a hero's answer holds the foes up, play the rest once it comes.")
]


class Band(Part, frozen=True):
    """So many foes of one kind. Several are numbered: `wolf-1`, `wolf-2`."""

    adversary: Annotated[Id, refers_to("adversary"), Meta(description="Their sheet.")]
    count: Annotated[int, Meta(ge=1, le=MAX_FOES, description="How many.")] = 1


Bands = Annotated[tuple[Band, ...], Meta(max_length=MAX_FOES, description="The enemy.")]


class BeginCombat(SharedCommand, frozen=True):
    foes: Annotated[Bands, Meta(min_length=1)]
    opening: Annotated[str, OPENINGS.meta("How the company enters the fight.")] = "defending"
    heroes: Annotated[Heroes, Meta(description="Who fights. By default, the company.")] = ()
    skill: str | None = None
    tn: StatedNumber = None
    volleys: Annotated[int, Meta(ge=0, le=3, description="The opening volleys.")] = 1


class Reinforce(SharedCommand, frozen=True):
    """Bring more foes or heroes into the combat."""

    foes: Bands = ()
    heroes: Annotated[Heroes, Meta(description="Heroes who join, or come back.")] = ()


class Warn(HeroCommand, SharedCommand, frozen=True):
    """Warn a companion who did not notice the ambush."""

    companion: Annotated[CharacterId, Meta(description="Who is warned.")]


class TakeStance(HeroCommand, SharedCommand, frozen=True):
    """Choose a stance. Once someone has acted in a round, it is for the next."""

    stance: str
    overrule: Overrule = False


class Engage(SharedCommand, frozen=True):
    """Say which heroes a foe is in close combat with."""

    foe: TheFoe
    heroes: Annotated[Heroes, Meta(description="The heroes. With none, it stands apart.")] = ()


class FoeAbility(SharedCommand, frozen=True):
    """Have a foe use an ability, and pay its cost in Hate. It takes no turn."""

    foe: TheFoe
    ability: Annotated[Name, Meta(description="The ability's id or name.")]


class AdjustFoe(SharedCommand, frozen=True):
    """Apply to a foe what the rules do not: Hate spent on a power, a flight, a surrender."""

    is_adjustment: ClassVar[bool] = True

    foe: TheFoe
    reason: Reason
    endurance: Annotated[Change, Meta(description="The change to Endurance.")] = 0
    hate: Annotated[Change, Meta(description="The change to Hate.")] = 0
    leaves: Annotated[bool, Meta(description="It is out of the fight.")] = False


class PlayRound(SharedCommand, frozen=True):
    """Play out the opening or the round: whoever has yet to act makes their usual attack."""

    foes_only: Annotated[bool, Meta(description="Play the foes, and wait for the heroes.")] = False
    accept: Annotated[bool, Meta(description="Say yes to Hope and knockback, not no.")] = False
    carry_on: CarryOn = False


class EndCombat(SharedCommand, frozen=True):
    """End the combat, however it stands."""
