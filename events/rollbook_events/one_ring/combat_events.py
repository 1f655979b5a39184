"""The events of combat. The public ones carry a foe's name and changes, never what it has left."""

from typing import Literal

from rollbook_events import Event
from rollbook_events.one_ring.sheet import Ability, Effect, Weapon
from rollbook_events.one_ring.terms import CalledEffect, Stance
from rollbook_events.ring import combat_events as shared
from rollbook_events.ring.combat import Side
from rollbook_events.ring.combat_events import FoeEvent
from rollbook_events.ring.dice import Outcome


class Adversary(shared.Adversary, frozen=True, kw_only=True, omit_defaults=True):
    """The sheet of a kind of foe."""

    shield: int
    armour: int
    helm: int
    weapons: tuple[Weapon, ...]
    damage_bonus: int | None
    battle: int
    wounds: int
    tough: bool
    effects: tuple[Effect, ...]
    skills: dict[str, int] = {}
    favoured_skills: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    ranged_damage_bonus: int | None = None
    notes: str | None = None


class AdversaryDefined(Event, tag="one_ring.adversary_defined", frozen=True):
    """An adversary has this sheet. Foes already in a combat keep the one that they came with."""

    adversary: str
    sheet: Adversary


class CombatBegan(shared.CombatBegan, tag="one_ring.combat_began", frozen=True): ...


class HeroesJoined(shared.HeroesJoined, tag="one_ring.heroes_joined", frozen=True): ...


class FoesJoined(shared.FoesJoined, tag="one_ring.foes_joined", frozen=True): ...


class AmbushTested(shared.AmbushTested, tag="one_ring.ambush_tested", frozen=True): ...


class CompanionHelped(shared.CompanionHelped, tag="one_ring.companion_helped", frozen=True): ...


class InitiativeSettled(Event, tag="one_ring.initiative_settled", frozen=True):
    """This side acts first. Whoever is surprised has no volley, and does not see one coming."""

    side: Side
    surprised: tuple[str, ...] = ()
    enemy_surprised: bool = False


class RoundBegan(shared.RoundBegan, tag="one_ring.round_began", frozen=True): ...


class VolleysEnded(shared.VolleysEnded, tag="one_ring.volleys_ended", frozen=True):
    """The opening volleys, all loosed together, come down."""


class FoeVolleysPlayed(shared.FoeVolleysPlayed, tag="one_ring.foe_volleys_played", frozen=True): ...


class FoesHeldUp(shared.FoesHeldUp, tag="one_ring.foes_held_up", frozen=True): ...


class StanceTaken(shared.StanceTaken, tag="one_ring.stance_taken", frozen=True):
    stance: Stance


class Engaged(shared.Engaged, tag="one_ring.engaged", frozen=True): ...


class TurnTaken(Event, tag="one_ring.turn_taken", frozen=True):
    """A hero used their turn or a volley. What they did follows, unless it was nothing."""

    hero: str
    deed: Literal[
        "attack", "intimidate", "rally", "prepare_shot", "escape", "pass", "recover", "rearm"
    ]


class FoeTurnTaken(shared.FoeTurnTaken, tag="one_ring.foe_turn_taken", frozen=True): ...


class FoeRolled(FoeEvent, tag="one_ring.foe_rolled", frozen=True, kw_only=True):
    """A foe rolled. For it the Eye (11) is the best face, and the rune (12) the worst."""

    kind: Literal["attack", "protection", "initiative", "skill"]
    skill: str
    feat: int
    faces: tuple[int, ...]
    total: int
    tn: int | None
    outcome: Outcome | None
    hero: str | None = None
    discarded: int | None = None
    modifier: int = 0
    weary: bool = False
    called: bool = False


class Hit(FoeEvent, tag="one_ring.hit", frozen=True):
    """An attack by one side hit. It lands at once, or with the rest of the volleys.

    A piercing blow has an `injury`, and a called shot may have an `effect` for the game master.
    Its `called_effect` is for the rules. After `table_dice` the protection roll is owed.
    """

    hero: str
    by: Side
    damage: int
    injury: int | None = None
    effect: str | None = None
    called_effect: CalledEffect | None = None
    table_dice: bool = False


class DamageRolled(shared.DamageRolled, tag="one_ring.damage_rolled", frozen=True): ...


class GripChanged(shared.GripChanged, tag="one_ring.grip_changed", frozen=True): ...


class Disarmed(FoeEvent, tag="one_ring.disarmed", frozen=True):
    """A called shot by one side disarmed its target, whose next turn goes on the weapon."""

    hero: str
    by: Side


class FoeRearmed(FoeEvent, tag="one_ring.foe_rearmed", frozen=True):
    """A foe spent its turn recovering its weapon."""


class ShieldBroken(FoeEvent, tag="one_ring.shield_broken", frozen=True):
    """A called shot by one side broke its target's shield, if there was one."""

    hero: str
    by: Side


class CalledShotInvited(Event, tag="one_ring.called_shot_invited", frozen=True):
    """A hero missed with the Eye, and by a house rule the next attack on them is a called shot."""

    hero: str


class BlowLanded(Event, tag="one_ring.blow_landed", frozen=True):
    """The oldest hit landed. A hero who was `knocked_back` loses their next turn."""

    hero: str
    knocked_back: bool = False


class Fumbled(FoeEvent, tag="one_ring.fumbled", frozen=True):
    """A called shot by one side went so badly that the attacker is open to the next blow."""

    hero: str
    by: Side


class FoePierced(shared.FoePierced, tag="one_ring.foe_pierced", frozen=True): ...


class FoeSpared(shared.FoeSpared, tag="one_ring.foe_spared", frozen=True): ...


class FoeChanged(shared.FoeChanged, tag="one_ring.foe_changed", frozen=True): ...


class FoeFell(shared.FoeFell, tag="one_ring.foe_fell", frozen=True): ...


class GuardSet(Event, tag="one_ring.guard_set", frozen=True):
    """A hero stands ready to protect this companion, or nobody."""

    hero: str
    companion: str | None


class AttackIntercepted(Event, tag="one_ring.attack_intercepted", frozen=True):
    """A hero took an attack that was aimed at a companion."""

    hero: str
    companion: str


class HelmDropped(Event, tag="one_ring.helm_dropped", frozen=True):
    """A hero is without their helm, and so much lighter, until the combat ends."""

    hero: str
    relief: int


class HeroEscaped(shared.HeroEscaped, tag="one_ring.hero_escaped", frozen=True): ...


class CombatEnded(shared.CombatEnded, tag="one_ring.combat_ended", frozen=True): ...
