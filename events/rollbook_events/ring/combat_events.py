"""The events of combat that both editions have.

The public ones carry a foe's name and changes, never what it has left.
"""

from msgspec import Struct

from rollbook_events.ring.combat import Opening, Side
from rollbook_events.ring.editions import SharedEvent


class Adversary(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the sheet of a kind of foe has in either edition."""

    name: str
    attribute_level: int
    endurance: int
    hate: int
    parry: int

    @property
    def drive(self) -> int:
        """The points that a foe starts with, and spends."""
        return self.hate


class CombatBegan(SharedEvent, frozen=True):
    """A combat began. Those who fight follow."""

    opening: Opening
    volleys: int


class HeroesJoined(SharedEvent, frozen=True):
    """These heroes entered the combat."""

    heroes: tuple[str, ...]


class FoesJoined(SharedEvent, frozen=True):
    """Foes of one kind entered the combat, with these ids and names."""

    adversary: str
    foes: tuple[str, ...]
    names: tuple[str, ...]


class AmbushTested(SharedEvent, frozen=True):
    """A hero passed or failed in an ambush, and can make up for so many companions."""

    hero: str
    passed: bool
    helps: int


class CompanionHelped(SharedEvent, frozen=True):
    """A hero made up for a companion's failure in an ambush."""

    hero: str
    companion: str
    ambushing: bool


class RoundBegan(SharedEvent, frozen=True):
    """A round began. Rounds count from 1."""

    round: int


class VolleysEnded(SharedEvent, frozen=True):
    """The opening volleys are over."""


class FoeVolleysPlayed(SharedEvent, frozen=True):
    """The enemy has loosed whatever opening volleys it had."""


class FoesHeldUp(SharedEvent, frozen=True):
    """These foes act, in that scene, as soon as a hero has answered a blow."""

    foes: list[str]
    scene: str | None


class StanceTaken(SharedEvent, frozen=True):
    """A hero took a stance, or chose one for `later`. A `forced` hero could not stay rearward."""

    hero: str
    stance: str
    later: bool = False
    forced: bool = False


class FoeEvent(SharedEvent, frozen=True):
    """Something that concerns one foe."""

    foe: str
    foe_name: str


class Engaged(FoeEvent, frozen=True):
    """A foe is now in close combat with just these heroes."""

    heroes: tuple[str, ...]


class FoeTurnTaken(FoeEvent, frozen=True):
    """A foe used its turn or a volley, on this hero or on nobody."""

    hero: str | None


class FoePierced(FoeEvent, frozen=True):
    """A foe owes a protection roll."""

    injury: int


class FoeSpared(FoeEvent, frozen=True):
    """A foe's protection roll passed without being rolled."""


class FoeChanged(FoeEvent, frozen=True):
    """A foe's scores changed by this much, or by as much as they could."""

    endurance: int = 0
    hate: int = 0
    wounds: int = 0
    reason: str | None = None


class FoeFell(FoeEvent, frozen=True):
    """A foe is out of the fight: it fell, or it `left`."""

    left: bool = False


class HeroEscaped(SharedEvent, frozen=True):
    """A hero left the fight."""

    hero: str


class CombatEnded(SharedEvent, frozen=True):
    """The combat is over. With no `victor`, it was broken off."""

    victor: Side | None
    rounds: int


class DamageRolled(FoeEvent, frozen=True):
    """An effect added these success dice to the damage of the hit that follows."""

    hero: str
    by: Side
    faces: tuple[int, ...]


class GripChanged(FoeEvent, frozen=True):
    """The attacker now fights with so many hands. With two they have no shield."""

    hero: str
    by: Side
    hands: int


class FoeAbilityUsed(FoeEvent, frozen=True):
    """A foe used an ability, and readied the effects that it has on use. The payment follows."""

    ability: str
    ability_name: str
