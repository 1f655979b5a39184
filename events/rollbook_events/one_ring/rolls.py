"""Rolls, the choices that they offer, and traits."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rollbook_events import Blind, CharacterId, Command, Event, Name
from rollbook_events.one_ring.fields import NEW_IN_2, Rollable, RollCommand
from rollbook_events.one_ring.purposes import Purpose
from rollbook_events.one_ring.terms import DREADS, TRAIT_USES, TraitUse, Venture
from rollbook_events.ring.dice import Outcome
from rollbook_events.ring.fields import HeroCommand, Heroes, HeroId, Small, StatedNumber

Choice = Literal["hope", "knockback"]
Among = Literal["all", "open", "secret"]
SECRET_SKILL = "*"


class Roll(RollCommand, tag="one_ring.roll", frozen=True):
    """Roll a skill. If the hero owes a roll of it, this is that roll.

    The skill `*` stands for that of the oldest secret roll which the hero owes.
    """

    skill: Rollable
    tn: StatedNumber = None
    openly: Annotated[
        bool, NEW_IN_2, Meta(description="Pass over any roll that was called in secret.")
    ] = False


class Choose(HeroCommand, tag="one_ring.choose", frozen=True):
    """Answer the hero's oldest offer: to spend Hope, or to be knocked back."""

    accept: Annotated[bool, Meta(description="Whether to take the offer.")]


class CallRoll(Command, tag="one_ring.call_roll", frozen=True):
    """Ask heroes for a roll, or for a test of fear or corruption."""

    skill: Rollable | None = None
    tn: StatedNumber = None
    heroes: Annotated[Heroes, Meta(description="Who rolls. By default, all who can.")] = ()
    test: Annotated[str, DREADS.meta("Fear rolls Valour, and corruption Wisdom.")] | None = None
    shadow: Annotated[
        Small | None, Meta(description="The Shadow for failing a test of corruption.")
    ] = None
    blind: Blind = False


class RuleOnBlindRoll(Command, tag="one_ring.rule_on_blind_roll", frozen=True):
    """Let what hangs on a hero's oldest blind roll happen. Players see only its effects."""

    added_in: ClassVar[int] = 2

    hero: HeroId
    accept: Annotated[bool, Meta(description="With no, nothing comes of the roll.")] = True


class Settle(Command, tag="one_ring.settle", frozen=True):
    """Settle all that the table is waiting for: make the rolls, answer, resolve the hazards."""

    hero: Annotated[CharacterId | None, Meta(description="Settle only this hero's part.")] = None
    accept: Annotated[bool, Meta(description="Say yes to offers and requests, not no.")] = False
    waive: Annotated[
        bool, Meta(description="Let owed rolls pass unrolled, and dismiss hazards.")
    ] = False


class MoveOn(Command, tag="one_ring.move_on", frozen=True):
    """Skip to the next step of a combat or an encounter, or past whoever's turn it is."""


class Prepare(RollCommand, tag="one_ring.prepare", frozen=True):
    """Make the preliminary roll of the journey, combat or encounter that is beginning."""


class GiveBonusDie(HeroCommand, tag="one_ring.give_bonus_die", frozen=True):
    """Give a companion one of the hero's bonus dice."""

    companion: Annotated[CharacterId, Meta(description="Who receives it.")]


class InvokeTrait(HeroCommand, tag="one_ring.invoke_trait", frozen=True):
    """Use a trait. From a player, it waits for the game master's consent."""

    trait: Annotated[Name, Meta(description="One of the hero's traits.")]
    use: Annotated[
        str, TRAIT_USES.meta("A success with no roll, a roll, or a mark for the latest roll.")
    ] = "success"
    skill: Rollable | None = None


class RuleOnTrait(Command, tag="one_ring.rule_on_trait", frozen=True):
    """Allow or refuse the use of a trait that a player has proposed."""

    hero: HeroId
    accept: Annotated[bool, Meta(description="Whether to allow it.")]


class HeroRoll(Event, frozen=True, kw_only=True):
    """A hero's dice. `feat` is the face that was kept: 11 is the Eye, and 12 the rune."""

    hero: str
    skill: str
    feat: int
    faces: tuple[int, ...]
    tn: int
    total: int
    outcome: Outcome
    discarded: int | None = None
    modifier: int = 0
    weary: bool = False
    for_focus: bool = False
    owed: bool = False
    purpose: Purpose | None = None
    secret: bool = False
    weapon_name: str | None = None
    blind: bool = False
    among: Among = "all"


class Rolled(HeroRoll, tag="one_ring.rolled", frozen=True, kw_only=True):
    """A hero rolled. An `owed` roll settles their oldest debt of that skill.

    `among` narrows that to the debts that were called openly, or to those called in secret.
    """


class AttributeInvoked(HeroRoll, tag="one_ring.attribute_invoked", frozen=True, kw_only=True):
    """Hope added `bonus` to a failed roll, which now stands like this.

    If it was `offered`, this answers the hero's oldest offer; if not, a standing order spoke.
    """

    bonus: int
    offered: bool = False


class ChoiceOffered(Event, tag="one_ring.choice_offered", frozen=True):
    """Hope would add `points` to the latest roll; or knockback would cut a blow to `points`."""

    hero: str
    choice: Choice
    points: int


class ChoiceDeclined(Event, tag="one_ring.choice_declined", frozen=True):
    """A hero turned down their oldest offer of that kind."""

    hero: str
    choice: Choice


class MadnessStruck(Event, tag="one_ring.madness_struck", frozen=True):
    """A miserable hero rolled the Eye, and the game master plays them for a while.

    A hero who is `taken_over` stays the game master's until the bout is ended.
    """

    hero: str
    taken_over: bool = False


class BlindRollHeld(Event, tag="one_ring.blind_roll_held", frozen=True):
    """What comes of the hero's latest roll waits for the game master, whatever the dice say."""

    hero: str
    miserable: bool


class BlindRollRuled(Event, tag="one_ring.blind_roll_ruled", frozen=True):
    """The hero's oldest blind roll waits no longer. If it is `applied`, what came of it follows."""

    hero: str
    applied: bool


class RollCalled(Event, tag="one_ring.roll_called", frozen=True):
    """Each of these heroes owes a roll."""

    heroes: tuple[str, ...]
    skill: str
    tn: int
    purpose: Purpose | None = None
    secret: bool = False
    blind: bool = False


class RollWaived(Event, tag="one_ring.roll_waived", frozen=True):
    """A hero's oldest debt of that skill passed without a roll. `*` is the oldest secret one."""

    hero: str
    skill: str


class BonusDiceEarned(Event, tag="one_ring.bonus_dice_earned", frozen=True):
    """A preliminary roll earned this many bonus dice."""

    hero: str
    venture: Venture
    count: int


class BonusDiceSpent(Event, tag="one_ring.bonus_dice_spent", frozen=True):
    """Bonus dice went into the roll that follows, or to a companion."""

    hero: str
    venture: Venture
    count: int
    companion: str | None = None


class TraitProposed(Event, tag="one_ring.trait_proposed", frozen=True):
    """A player asked to use a trait. `outcome` is that of the roll which it would support."""

    hero: str
    trait: str
    use: TraitUse
    skill: str
    outcome: Outcome | None = None


class TraitRuled(Event, tag="one_ring.trait_ruled", frozen=True):
    """The game master allowed or refused the use of a trait."""

    hero: str
    trait: str
    use: TraitUse
    skill: str
    allowed: bool
