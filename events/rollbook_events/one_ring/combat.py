"""The commands of combat."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta, structs

from rollbook_events import CharacterId, Command, Id, Name, refers_to
from rollbook_events.one_ring.fields import NEW_IN_2, ExtraDice, FeatDice, RollCommand
from rollbook_events.one_ring.sheet import Abilities, Effects, Notes, RangedBonus, Weapons
from rollbook_events.one_ring.terms import FOE_SKILLS, OPENINGS, SKILLS, STANCES, TASKS
from rollbook_events.revisions import added_in
from rollbook_events.ring.fields import (
    MAX_LINES,
    Change,
    HeroCommand,
    Heroes,
    Modifier,
    Overrule,
    Part,
    Positive,
    Rank,
    Reason,
    Small,
    StatedNumber,
    Word,
    keyed_by,
    respelt,
)

MAX_FOES = 60

FoeId = Annotated[Id, refers_to("foe")]
TheFoe = Annotated[FoeId, Meta(description="The foe.")]
WeaponUsed = Annotated[Word | None, Meta(description="The weapon. By default, the first to suit.")]
CalledShot = Annotated[bool, Meta(description="It hits only with a six, to special effect.")]
Hands = Annotated[
    Annotated[int, Meta(ge=1, le=2)] | None,
    NEW_IN_2,
    Meta(description="Two hands mean no shield. By default, two for whoever has none."),
]


class Band(Part, frozen=True):
    """So many foes of one kind. Several are numbered: `wolf-1`, `wolf-2`."""

    adversary: Annotated[Id, refers_to("adversary"), Meta(description="Their sheet.")]
    count: Annotated[int, Meta(ge=1, le=MAX_FOES, description="How many.")] = 1


Bands = Annotated[tuple[Band, ...], Meta(max_length=MAX_FOES, description="The enemy.")]


class DefineAdversary(Command, tag="one_ring.define_adversary", frozen=True):
    """Write or rewrite an adversary's sheet, for any number of combats. It is always secret."""

    adversary: Annotated[Id, Meta(description="The sheet's id.")]
    name: Annotated[Name, Meta(description="What the players hear it called.")]
    attribute_level: Annotated[Small, Meta(description="Its one attribute.")]
    endurance: Annotated[Positive, Meta(description="Endurance when whole.")]
    hate: Annotated[Small, Meta(description="With none left, it is weary.")]
    parry: Annotated[Small, Meta(description="Added to the number needed to hit it.")] = 0
    shield: Annotated[Small, Meta(description="What its shield adds to Parry.")] = 0
    armour: Annotated[Rank, Meta(description="Success dice on its protection roll.")] = 0
    helm: Annotated[Small, Meta(description="Added to its protection roll.")] = 0
    weapons: Weapons = ()
    damage_bonus: Annotated[
        Small | None, Meta(description="The damage bonus, if it is not the attribute level.")
    ] = None
    battle: Annotated[Rank, Meta(description="Its rank in an opposed roll for initiative.")] = 0
    wounds: Annotated[Positive, Meta(description="The wounds that fell it.")] = 1
    tough: Annotated[bool, Meta(description="At Endurance 0 it fights on until wounded.")] = False
    effects: Effects = ()
    skills: Annotated[
        dict[str, Rank], NEW_IN_2, keyed_by(FOE_SKILLS, "Ranks in skills, or in whole groups.")
    ] = {}
    favoured_skills: Annotated[
        tuple[Word, ...],
        NEW_IN_2,
        Meta(
            max_length=MAX_LINES,
            description="The skills, groups, weapons and armour that add the attribute level.",
        ),
    ] = ()
    abilities: Annotated[Abilities, NEW_IN_2] = ()
    ranged_damage_bonus: RangedBonus = None
    notes: Notes = None

    def tidied(self) -> Self:
        return structs.replace(self, skills=respelt(self.skills, FOE_SKILLS))


class BeginCombat(Command, tag="one_ring.begin_combat", frozen=True):
    """Begin a combat. Whoever defends has the initiative."""

    foes: Annotated[Bands, Meta(min_length=1)]
    opening: Annotated[str, OPENINGS.meta("How the company enters the fight.")] = "defending"
    heroes: Annotated[Heroes, Meta(description="Who fights. By default, the company.")] = ()
    skill: (
        Annotated[str, SKILLS.meta("The skill for an ambush, if not awareness or stealth.")] | None
    ) = None
    tn: StatedNumber = None
    volleys: Annotated[int, Meta(ge=0, le=3, description="The opening volleys.")] = 1


class Reinforce(Command, tag="one_ring.reinforce", frozen=True):
    """Bring more foes or heroes into the combat."""

    foes: Bands = ()
    heroes: Annotated[Heroes, Meta(description="Heroes who join, or come back.")] = ()


class Warn(HeroCommand, tag="one_ring.warn", frozen=True):
    """Warn a companion who did not notice the ambush."""

    companion: Annotated[CharacterId, Meta(description="Who is warned.")]


class TakeStance(HeroCommand, tag="one_ring.take_stance", frozen=True):
    """Choose a stance. Once someone has acted in a round, it is for the next."""

    stance: Annotated[str, STANCES.meta("The stance.")]
    overrule: Overrule = False


class Engage(Command, tag="one_ring.engage", frozen=True):
    """Say which heroes a foe is in close combat with."""

    foe: TheFoe
    heroes: Annotated[Heroes, Meta(description="The heroes. With none, it stands apart.")] = ()


class Attack(RollCommand, tag="one_ring.attack", frozen=True):
    """Attack a foe: with an opening volley, or on the hero's turn."""

    foe: Annotated[FoeId | None, Meta(description="The target. By default, one engaged.")] = None
    weapon: WeaponUsed = None
    called_shot: CalledShot = False
    hands: Hands = None


class FoeAttack(Command, tag="one_ring.foe_attack", frozen=True):
    """Have a foe attack. Against an unconscious hero whom nobody protects, it kills."""

    foe: TheFoe
    hero: Annotated[
        CharacterId | None, Meta(description="The target. By default, one engaged.")
    ] = None
    weapon: WeaponUsed = None
    called_shot: CalledShot = False
    modifier: Modifier = 0
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None
    overrule: Overrule = False
    hands: Hands = None


class FoeRoll(Command, tag="one_ring.foe_roll", frozen=True):
    """Roll for a foe, or outside a combat for an adversary. Protection pays the roll it owes."""

    added_in: ClassVar[int] = 2

    foe: Annotated[FoeId, Meta(description="A foe in the combat, or an adversary's sheet.")]
    skill: Annotated[Word, Meta(description="A skill, a group, protection or a weapon's id.")]
    tn: StatedNumber = None
    modifier: Modifier = 0
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None


class CombatTask(RollCommand, tag="one_ring.combat_task", frozen=True):
    """Use the hero's turn for something other than an attack."""

    task: Annotated[str, TASKS.meta("What the hero does.")]
    skill: (
        Annotated[str, SKILLS.meta("To intimidate or rally. By default, the better of the two.")]
        | None
    ) = None
    foe: Annotated[
        FoeId | None, Meta(description="Whom to intimidate. By default, all share the loss.")
    ] = None


class Protect(HeroCommand, tag="one_ring.protect", frozen=True):
    """Stand ready to spend Hope and take the next attack on a companion. It costs no turn."""

    companion: Annotated[
        CharacterId | None, Meta(description="Whom to protect. Leave it out to stop.")
    ] = None


class DropHelm(HeroCommand, tag="one_ring.drop_helm", frozen=True):
    """Throw off the helm until the combat ends."""


class AdjustFoe(Command, tag="one_ring.adjust_foe", frozen=True):
    """Apply to a foe what the rules do not: Hate spent on a power, a flight, a surrender."""

    is_adjustment: ClassVar[bool] = True

    foe: TheFoe
    reason: Reason
    endurance: Annotated[Change, Meta(description="The change to Endurance.")] = 0
    hate: Annotated[Change, Meta(description="The change to Hate.")] = 0
    leaves: Annotated[bool, Meta(description="It is out of the fight.")] = False


class PlayRound(Command, tag="one_ring.play_round", frozen=True):
    """Play out the opening or the round: whoever has yet to act makes their usual attack."""

    foes_only: Annotated[bool, Meta(description="Play the foes, and wait for the heroes.")] = False
    accept: Annotated[bool, Meta(description="Say yes to Hope and knockback, not no.")] = False
    carry_on: Annotated[
        bool,
        added_in(3),
        Meta(description="If a hero's answer holds the foes up, play the rest once it comes."),
    ] = False


class EndCombat(Command, tag="one_ring.end_combat", frozen=True):
    """End the combat, however it stands."""
