"""The commands of combat."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta, structs

from rollbook_events import CharacterId, Command, Id, Name
from rollbook_events.one_ring.fields import NEW_IN_2, ExtraDice, RollCommand
from rollbook_events.one_ring.sheet import Abilities, Effects, Notes, RangedBonus, Weapons
from rollbook_events.one_ring.terms import FOE_SKILLS, SKILLS, STANCES, TASKS
from rollbook_events.revisions import added_in
from rollbook_events.ring import combat as shared
from rollbook_events.ring.combat import (
    CarryOn,
    FoeAttacked,
    FoeId,
    Grip,
    HeroAttacked,
    TheFoe,
    WeaponUsed,
)
from rollbook_events.ring.dice import FeatDice
from rollbook_events.ring.fields import (
    MAX_LINES,
    HeroCommand,
    Modifier,
    Overrule,
    Positive,
    Rank,
    Small,
    StatedNumber,
    Word,
    keyed_by,
    respelt,
)

CalledShot = Annotated[bool, Meta(description="It hits only with a six, to special effect.")]
Hands = Annotated[Grip, NEW_IN_2]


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


class BeginCombat(shared.BeginCombat, tag="one_ring.begin_combat", frozen=True):
    """Begin a combat. Whoever defends has the initiative."""

    skill: (
        Annotated[str, SKILLS.meta("The skill for an ambush, if not awareness or stealth.")] | None
    ) = None


class Reinforce(shared.Reinforce, tag="one_ring.reinforce", frozen=True): ...


class Warn(shared.Warn, tag="one_ring.warn", frozen=True): ...


class TakeStance(shared.TakeStance, tag="one_ring.take_stance", frozen=True):
    stance: Annotated[str, STANCES.meta("The stance.")]


class Engage(shared.Engage, tag="one_ring.engage", frozen=True): ...


class Attack(RollCommand, tag="one_ring.attack", frozen=True):
    """Attack a foe: with an opening volley, or on the hero's turn."""

    foe: FoeAttacked = None
    weapon: WeaponUsed = None
    called_shot: CalledShot = False
    hands: Hands = None


class FoeAttack(Command, tag="one_ring.foe_attack", frozen=True):
    """Have a foe attack. Against an unconscious hero whom nobody protects, it kills."""

    foe: TheFoe
    hero: HeroAttacked = None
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


class AdjustFoe(shared.AdjustFoe, tag="one_ring.adjust_foe", frozen=True): ...


class PlayRound(shared.PlayRound, tag="one_ring.play_round", frozen=True):
    carry_on: Annotated[CarryOn, added_in(3)] = False


class EndCombat(shared.EndCombat, tag="one_ring.end_combat", frozen=True): ...
