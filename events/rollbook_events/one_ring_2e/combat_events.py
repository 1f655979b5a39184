"""The events of combat. The public ones carry a foe's name and changes, never what it has left."""

from typing import Literal

from msgspec import Struct

from rollbook_events import Event
from rollbook_events.one_ring_2e.combat_terms import (
    IconOrder,
    KnockbackOrder,
    Order,
    Special,
    Stance,
    Task,
)
from rollbook_events.one_ring_2e.gear import Proficiency
from rollbook_events.ring import combat_events as shared
from rollbook_events.ring import conditions
from rollbook_events.ring.combat import Side
from rollbook_events.ring.combat_events import FoeEvent
from rollbook_events.ring.dice import Keep, Outcome


class Orders(Struct, frozen=True):
    """A hero's answers to what every fight asks. `protection` is whether to spend Hope on it."""

    icons: IconOrder = "ask"
    knockback: KnockbackOrder = "ask"
    protection: Order = "ask"


class Swing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A hit whose icons are still to spend. `feat` is what the die counts as: 12 for the best face.

    After `table_dice`, any Protection roll is owed rather than made.
    """

    foe: str
    foe_name: str
    hero: str
    damage: int
    injury: int | None
    feat: int
    pierces_on: int
    icons: int
    proficiency: Proficiency | None = None
    afar: bool = False
    two_handed: bool = False
    table_dice: bool = False


class Blow(Struct, frozen=True, omit_defaults=True):
    """What a hit does. A piercing blow has an `injury`."""

    damage: int
    injury: int | None = None
    table_dice: bool = False


class OrdersSet(Event, tag="one_ring_2e.orders_set", frozen=True):
    """A hero now has these standing orders."""

    hero: str
    orders: Orders


class CombatBegan(shared.CombatBegan, tag="one_ring_2e.combat_began", frozen=True): ...


class HeroesJoined(shared.HeroesJoined, tag="one_ring_2e.heroes_joined", frozen=True): ...


class FoesJoined(shared.FoesJoined, tag="one_ring_2e.foes_joined", frozen=True): ...


class AmbushTested(shared.AmbushTested, tag="one_ring_2e.ambush_tested", frozen=True): ...


class CompanionHelped(shared.CompanionHelped, tag="one_ring_2e.companion_helped", frozen=True): ...


class FoeVolleysPlayed(
    shared.FoeVolleysPlayed, tag="one_ring_2e.foe_volleys_played", frozen=True
): ...


class VolleysEnded(shared.VolleysEnded, tag="one_ring_2e.volleys_ended", frozen=True): ...


class RoundBegan(shared.RoundBegan, tag="one_ring_2e.round_began", frozen=True): ...


class Engaged(shared.Engaged, tag="one_ring_2e.engaged", frozen=True): ...


class FoeTurnTaken(shared.FoeTurnTaken, tag="one_ring_2e.foe_turn_taken", frozen=True): ...


class FoesHeldUp(shared.FoesHeldUp, tag="one_ring_2e.foes_held_up", frozen=True): ...


class GripChanged(shared.GripChanged, tag="one_ring_2e.grip_changed", frozen=True): ...


class DamageRolled(shared.DamageRolled, tag="one_ring_2e.damage_rolled", frozen=True): ...


class FoePierced(shared.FoePierced, tag="one_ring_2e.foe_pierced", frozen=True): ...


class FoeSpared(shared.FoeSpared, tag="one_ring_2e.foe_spared", frozen=True): ...


class FoeChanged(shared.FoeChanged, tag="one_ring_2e.foe_changed", frozen=True): ...


class FoeAbilityUsed(shared.FoeAbilityUsed, tag="one_ring_2e.foe_ability_used", frozen=True): ...


class FoeFell(shared.FoeFell, tag="one_ring_2e.foe_fell", frozen=True): ...


class HeroEscaped(shared.HeroEscaped, tag="one_ring_2e.hero_escaped", frozen=True): ...


class CombatEnded(shared.CombatEnded, tag="one_ring_2e.combat_ended", frozen=True): ...


class StanceTaken(shared.StanceTaken, tag="one_ring_2e.stance_taken", frozen=True):
    stance: Stance


class SurpriseSettled(Event, tag="one_ring_2e.surprise_settled", frozen=True):
    """The fight opens. Whoever is surprised loses their volleys and their first round."""

    surprised: tuple[str, ...] = ()
    enemy_surprised: bool = False


class VolleyBegan(Event, tag="one_ring_2e.volley_began", frozen=True):
    """Another opening volley began. Volleys count from 1."""

    volley: int


class TurnTaken(Event, tag="one_ring_2e.turn_taken", frozen=True):
    """A hero used their main action or a volley. What they did follows, unless it was nothing."""

    hero: str
    deed: Literal[Task, "attack", "recover", "surprised"]


class FoeRolled(FoeEvent, tag="one_ring_2e.foe_rolled", frozen=True, kw_only=True):
    """A foe rolled. For it the Eye (11) is the best face, and the rune (12) the worst."""

    kind: Literal["attack", "protection", "skill"]
    skill: str
    feat: int
    faces: tuple[int, ...]
    total: int
    tn: int
    outcome: Outcome
    hero: str | None = None
    discarded: int | None = None
    keep: Keep | None = None
    modifier: int = 0
    weary: bool = False


class FoeEffectsSpent(Event, tag="one_ring_2e.foe_effects_spent", frozen=True):
    """A foe's readied effects served: those at these places, from 0."""

    foe: str
    places: tuple[int, ...]


class IconsOffered(Event, tag="one_ring_2e.icons_offered", frozen=True):
    """A hero's hit waits for them to spend its icons."""

    swing: Swing


class IconsSpent(FoeEvent, tag="one_ring_2e.icons_spent", frozen=True):
    """The icons of a hit by one side bought these. `parry` is what fending off adds this round."""

    hero: str
    by: Side
    on: tuple[Special, ...]
    parry: int = 0


class Hit(FoeEvent, tag="one_ring_2e.hit", frozen=True):
    """An attack by one side hit. A piercing blow has an `injury`."""

    hero: str
    by: Side
    damage: int
    injury: int | None = None


class KnockbackOffered(Event, tag="one_ring_2e.knockback_offered", frozen=True):
    """A blow waits for a hero to say whether they are knocked back."""

    hero: str
    blow: Blow
    halved: int


class KnockbackSettled(Event, tag="one_ring_2e.knockback_settled", frozen=True):
    """A hero stood firm, or was `knocked_back` and loses their next main action."""

    hero: str
    knocked_back: bool


class FoesIntimidated(Event, tag="one_ring_2e.foes_intimidated", frozen=True):
    """These foes are weary for their next attack."""

    foes: tuple[str, ...]
    names: tuple[str, ...]


class ComradesRallied(Event, tag="one_ring_2e.comrades_rallied", frozen=True):
    """Attacks from these stances gain a die in the next round."""

    stances: tuple[Stance, ...]


class CompanionProtected(Event, tag="one_ring_2e.companion_protected", frozen=True):
    """The next attack on the companion loses these dice."""

    companion: str
    dice: int


class ShotPrepared(Event, tag="one_ring_2e.shot_prepared", frozen=True):
    """The hero's next ranged attack gains these dice."""

    hero: str
    dice: int


class CircumstanceSet(Event, tag="one_ring_2e.circumstance_set", frozen=True):
    """These heroes' attacks gain or lose so many dice by it. With 0, it is lifted."""

    text: str
    dice: int
    heroes: tuple[str, ...]


class ComplicationOvercome(Event, tag="one_ring_2e.complication_overcome", frozen=True):
    """A complication spares the hero's next attack, or if `lasting` all of them."""

    hero: str
    text: str
    lasting: bool


class AdvantageGained(Event, tag="one_ring_2e.advantage_gained", frozen=True):
    """The hero's next attack gains a die, or if `lasting` all of them do."""

    hero: str
    lasting: bool


class GearDropped(Event, tag="one_ring_2e.gear_dropped", frozen=True):
    """A hero dropped a piece of gear in a fight, or `picked_up` one that they had."""

    hero: str
    item: str
    picked_up: bool = False


class ConditionLaid(conditions.ConditionLaid, tag="one_ring_2e.condition_laid", frozen=True): ...
