"""The commands of combat."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import CharacterId, Command, Name
from rollbook_events.one_ring_2e.combat_terms import (
    FOE_SPECIALS,
    ICON_ORDERS,
    KNOCKBACK_ORDERS,
    ORDERS,
    SPECIALS,
    STANCES,
    TASKS,
)
from rollbook_events.one_ring_2e.fields import ExtraDice, RollCommand
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.ring import combat as shared
from rollbook_events.ring import conditions
from rollbook_events.ring.combat import FoeAttacked, FoeId, Grip, HeroAttacked, TheFoe, WeaponUsed
from rollbook_events.ring.dice import FeatDice
from rollbook_events.ring.fields import HeroCommand, Heroes, Modifier, Overrule, StatedNumber, Word

Icons = Annotated[
    str, ICON_ORDERS.meta("What icons buy where it does any good. The rest are heavy blows.")
]
SpendsHate = Annotated[bool, Meta(description="Spend 1 Hate or Resolve, for a die more.")]
TaskSkill = Annotated[str, SKILLS.meta("The skill, if the task has several. By default, the best.")]


class BeginCombat(shared.BeginCombat, tag="one_ring_2e.begin_combat", frozen=True):
    """Begin a combat. Whoever is surprised loses their volleys and their first round."""

    skill: (
        Annotated[str, SKILLS.meta("The skill for an ambush, if not awareness or stealth.")] | None
    ) = None


class Reinforce(shared.Reinforce, tag="one_ring_2e.reinforce", frozen=True): ...


class Warn(shared.Warn, tag="one_ring_2e.warn", frozen=True): ...


class TakeStance(shared.TakeStance, tag="one_ring_2e.take_stance", frozen=True):
    stance: Annotated[str, STANCES.meta("The stance.")]


class Engage(shared.Engage, tag="one_ring_2e.engage", frozen=True): ...


class Attack(RollCommand, tag="one_ring_2e.attack", frozen=True):
    """Attack a foe: with an opening volley, or on the hero's turn."""

    foe: FoeAttacked = None
    weapon: WeaponUsed = None
    hands: Grip = None
    icons: Icons | None = None


class SpecialDamage(HeroCommand, tag="one_ring_2e.special_damage", frozen=True):
    """Spend the icons of the hero's hit. Any that are left over are heavy blows."""

    on: Annotated[
        tuple[Annotated[str, SPECIALS.meta("A kind of special damage.")], ...],
        Meta(max_length=12, description="What each icon buys."),
    ] = ()


class Choose(HeroCommand, tag="one_ring_2e.choose", frozen=True):
    """Say whether the hero is knocked back: half the loss, for their next main action."""

    accept: Annotated[bool, Meta(description="Yes or no.")]


class SetOrders(HeroCommand, tag="one_ring_2e.set_orders", frozen=True):
    """Answer once what every fight would ask. An order that is left out stays as it is."""

    icons: Icons | None = None
    knockback: (
        Annotated[
            str, KNOCKBACK_ORDERS.meta("At need: if it keeps the hero from weariness or a fall.")
        ]
        | None
    ) = None
    protection: (
        Annotated[str, ORDERS.meta("Whether to spend Hope on a Protection roll.")] | None
    ) = None


class CombatTask(RollCommand, tag="one_ring_2e.combat_task", frozen=True):
    """Use the hero's turn for something other than an attack."""

    task: Annotated[str, TASKS.meta("What the hero does.")]
    skill: TaskSkill | None = None
    foe: Annotated[
        FoeId | None, Meta(description="Whom to get away from. By default, one engaged.")
    ] = None
    item: Annotated[
        Word | None, Meta(description="What to pick up. By default, what was dropped first.")
    ] = None


class Protect(RollCommand, tag="one_ring_2e.protect", frozen=True):
    """Use a defensive hero's turn to take dice from the next attack on a companion."""

    companion: Annotated[CharacterId, Meta(description="Whom to protect.")]
    skill: TaskSkill | None = None


class DropHelm(HeroCommand, tag="one_ring_2e.drop_helm", frozen=True):
    """Drop the helm or other gear, to lighten the Load. Only picking it up takes a turn."""

    item: Annotated[Word, Meta(description="The helm, the shield or a weapon's id.")] = "helm"


class Complicate(Command, tag="one_ring_2e.complicate", frozen=True):
    """Give heroes' attacks a complication or an advantage for the rest of the fight."""

    text: Annotated[Name, Meta(description="What it is, such as darkness.")]
    extra_dice: Annotated[
        int, Meta(ge=-2, le=2, description="Dice lost if negative, or gained. 0 lifts it.")
    ] = -1
    heroes: Annotated[Heroes, Meta(description="Whom it touches. By default, all who fight.")] = ()


class FoeAttack(Command, tag="one_ring_2e.foe_attack", frozen=True):
    """Have a foe attack. Against an unconscious hero, it kills."""

    foe: TheFoe
    hero: HeroAttacked = None
    weapon: WeaponUsed = None
    hate: SpendsHate = False
    icons: (
        Annotated[str, FOE_SPECIALS.meta("What icons buy first. By default, the worst it can do.")]
        | None
    ) = None
    modifier: Modifier = 0
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None
    overrule: Overrule = False


class FoeRoll(Command, tag="one_ring_2e.foe_roll", frozen=True):
    """Roll for a foe, or outside a combat for an adversary. Protection pays the roll it owes."""

    foe: Annotated[FoeId, Meta(description="A foe in the combat, or an adversary's sheet.")]
    skill: Annotated[Word, Meta(description="Protection, or a weapon's id.")]
    tn: StatedNumber = None
    hate: SpendsHate = False
    modifier: Modifier = 0
    extra_dice: ExtraDice = 0
    feat_dice: FeatDice | None = None


class FoeAbility(shared.FoeAbility, tag="one_ring_2e.foe_ability", frozen=True): ...


class AdjustFoe(shared.AdjustFoe, tag="one_ring_2e.adjust_foe", frozen=True): ...


class LayCondition(conditions.LayCondition, tag="one_ring_2e.lay_condition", frozen=True): ...


class MoveOn(Command, tag="one_ring_2e.move_on", frozen=True):
    """Go on to the next step of the combat. Whoever was to act does nothing."""


class PlayRound(shared.PlayRound, tag="one_ring_2e.play_round", frozen=True): ...


class EndCombat(shared.EndCombat, tag="one_ring_2e.end_combat", frozen=True): ...
