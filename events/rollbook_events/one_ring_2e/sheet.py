"""What a hero's sheet is made of."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Id, Name, Phrase
from rollbook_events.one_ring_2e.fields import ExtraDice, Rollable, Skill
from rollbook_events.one_ring_2e.gear import Armour, Shield, Weapons
from rollbook_events.one_ring_2e.terms import (
    ASPECTS,
    ATTRIBUTES,
    LIVINGS,
    PROFICIENCIES,
    SKILLS,
    VIRTUES,
)
from rollbook_events.ring import sheet as shared
from rollbook_events.ring.dice import FeatDice
from rollbook_events.ring.fields import MAX_LINES, Part, Rank, Small, keyed_by
from rollbook_events.ring.sheet import ABILITY_KINDS, Timing

MAX_AGE = 100_000


class Effect(Part, frozen=True):
    """A change to the rolls of one skill, or to something else that it applies to."""

    skill: Rollable | None = None
    applies_to: (
        Annotated[str, ASPECTS.meta("What it changes. With a skill too, only for that skill.")]
        | None
    ) = None
    extra_dice: ExtraDice = 0
    modifier: Annotated[int, Meta(ge=-100, le=100, description="A flat number to add.")] = 0
    feat_dice: FeatDice | None = None
    inspires: Annotated[bool, Meta(description="Hope gives the roll two dice.")] = False
    magical: Annotated[bool, Meta(description="It permits a magical success.")] = False
    when: Timing | None = None
    name: Annotated[Name | None, Meta(description="What grants it.")] = None


class Ability(Part, frozen=True):
    """A virtue, a reward, a blessing, a curse, or an adversary's power."""

    id: Annotated[Id, Meta(description="What commands call it.")]
    name: Annotated[Name, Meta(description="The name to show.")]
    kind: Annotated[str, ABILITY_KINDS.meta("What sort of ability it is.")] | None = None
    text: Annotated[Phrase | None, Meta(description="What it does, in your own words.")] = None
    cost: Annotated[Small, Meta(description="The Hope, or an adversary's Hate, to use it.")] = 0
    effects: Annotated[
        tuple[Effect, ...], Meta(max_length=5, description="What the rules apply for it.")
    ] = ()


class UsefulItem(Part, frozen=True):
    """A thing that may give one skill a die more, outside combat."""

    name: Annotated[Name, Meta(description="The name to show.")]
    skill: Skill


def _lines(description: str) -> Meta:
    return Meta(max_length=MAX_LINES, description=description)


Attributes = Annotated[
    dict[str, Annotated[int, Meta(ge=0, le=16)]], keyed_by(ATTRIBUTES, "Strength, Heart and Wits.")
]
Skills = Annotated[dict[str, Rank], keyed_by(SKILLS, "Ranks in the skills.")]
Proficiencies = Annotated[dict[str, Rank], keyed_by(PROFICIENCIES, "Ranks with each sort of arms.")]
FavouredSkills = Annotated[tuple[Rollable, ...], _lines("Skills whose rolls are favoured.")]
Parry = Annotated[Small, Meta(description="Parry, without a shield.")]
BodyArmour = Annotated[Armour | None, Meta(description="The armour worn.")]
Helm = Annotated[Armour | None, Meta(description="The helm worn.")]
HeldShield = Annotated[Shield | None, Meta(description="The shield borne.")]
Traits = Annotated[tuple[Name, ...], _lines("Distinctive features.")]
Virtues = Annotated[
    tuple[Annotated[str, VIRTUES.meta("The virtue.")], ...],
    _lines("Common virtues. The sheet's Endurance, Hope and Parry already count them."),
]
Prowess = Annotated[
    tuple[Annotated[str, ATTRIBUTES.meta("The attribute.")], ...],
    _lines("For each time that prowess was taken, the attribute whose target number it lowers."),
]
ShadowPath = Annotated[
    tuple[Name, ...], _lines("The flaws that bouts of madness will bring, in their order.")
]
UsefulItems = Annotated[tuple[UsefulItem, ...], _lines("Things that help a skill.")]
Effects = Annotated[tuple[Effect, ...], _lines("Effects that always apply.")]
Abilities = Annotated[
    tuple[Ability, ...], _lines("Virtues, rewards, blessings, curses and powers.")
]
LivingWord = Annotated[str, LIVINGS.meta("What the hero can afford, unless Treasure lifts it.")]
Age = Annotated[Annotated[int, Meta(ge=0, le=MAX_AGE)] | None, Meta(description="In years.")]


class Sheet(Part, frozen=True, kw_only=True, omit_defaults=False):
    """All of a hero that play does not wear down. It is replaced, never changed in place."""

    name: shared.HeroName
    attributes: Attributes
    endurance: shared.Endurance
    hope: shared.Hope
    parry: Parry
    culture: shared.Culture = None
    calling: shared.Calling = None
    age: Age = None
    skills: Skills = {}
    favoured_skills: FavouredSkills = ()
    proficiencies: Proficiencies = {}
    valour: shared.Valour = 1
    wisdom: shared.Wisdom = 1
    weapons: Weapons = ()
    armour: BodyArmour = None
    helm: Helm = None
    shield: HeldShield = None
    traits: Traits = ()
    virtues: Virtues = ()
    prowess: Prowess = ()
    abilities: Abilities = ()
    effects: Effects = ()
    useful_items: UsefulItems = ()
    shadow_path: ShadowPath = ()
    flaws: shared.Flaws = ()
    standard_of_living: LivingWord = "frugal"
    inventory: shared.Inventory = ()
    notes: shared.Notes | None = None
