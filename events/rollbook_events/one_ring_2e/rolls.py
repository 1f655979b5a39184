"""Rolls, a companion's support, and what icons buy."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Blind, CharacterId, Command, Event
from rollbook_events.command_line import SELDOM
from rollbook_events.one_ring_2e.fields import (
    ExtraDice,
    Favoured,
    IllFavoured,
    Rollable,
    RollCommand,
    Skill,
)
from rollbook_events.one_ring_2e.purposes import Purpose
from rollbook_events.one_ring_2e.terms import BOONS, SOURCES, Boon
from rollbook_events.ring.dice import Keep, Outcome
from rollbook_events.ring.fields import HeroCommand, Heroes, StatedNumber

Uncounted = Annotated[
    bool, SELDOM, Meta(description="It is no attempt in the council or the endeavour.")
]


class Roll(RollCommand, tag="one_ring_2e.roll", frozen=True):
    """Roll a skill. If the hero owes a roll of it, this is that roll.

    The skill `*` stands for that of the oldest secret roll which the hero owes.
    """

    skill: Rollable
    tn: StatedNumber = None
    uncounted: Uncounted = False


class CallRoll(Command, tag="one_ring_2e.call_roll", frozen=True):
    """Ask heroes for a roll, or for a Shadow test."""

    skill: Rollable | None = None
    tn: StatedNumber = None
    heroes: Annotated[Heroes, Meta(description="Who rolls. By default, all who can.")] = ()
    test: (
        Annotated[str, SOURCES.meta("Dread tests Valour. Greed and sorcery test Wisdom.")] | None
    ) = None
    shadow: Annotated[int, Meta(ge=1, le=100, description="The Shadow that is at stake.")] = 1
    extra_dice: ExtraDice = 0
    favoured: Favoured = False
    ill_favoured: IllFavoured = False
    uncounted: Uncounted = False
    blind: Blind = False


class Support(HeroCommand, tag="one_ring_2e.support", frozen=True):
    """Offer 1 Hope for a companion's roll. It is spent only if they take the offer up."""

    companion: Annotated[
        CharacterId | None, Meta(description="Who is helped. Leave it out to take an offer back.")
    ] = None
    skill: Annotated[
        Skill | None, Meta(description="What the hero helps with, if not the skill rolled.")
    ] = None


class SpendIcon(HeroCommand, tag="one_ring_2e.spend_icon", frozen=True):
    """Spend an icon of the hero's latest skill roll. Its degree stays as it was."""

    on: Annotated[str, BOONS.meta("What the icon buys.")]
    companion: Annotated[CharacterId | None, Meta(description="Whose failure it undoes.")] = None


class Rolled(Event, tag="one_ring_2e.rolled", frozen=True, kw_only=True):
    """A hero rolled. `feat` is the face that was kept: 11 is the Eye, and 12 the rune.

    A magical success has no feat die. `keep` says whether the roll was favoured or ill-favoured.
    """

    hero: str
    skill: str
    feat: int | None
    faces: tuple[int, ...]
    tn: int
    total: int
    outcome: Outcome
    discarded: int | None = None
    keep: Keep | None = None
    modifier: int = 0
    weary: bool = False
    miserable: bool = False
    hope: bool = False
    inspired: bool = False
    support: str | None = None
    useful_item: str | None = None
    purpose: Purpose | None = None
    unseen: bool = False
    """Whether it was secret or blind."""


class SupportOffered(Event, tag="one_ring_2e.support_offered", frozen=True):
    """A hero now stands ready to support this companion, or nobody."""

    hero: str
    companion: str | None
    skill: str | None = None


class IconSpent(Event, tag="one_ring_2e.icon_spent", frozen=True):
    """An icon of a hero's latest roll bought this."""

    hero: str
    on: Boon
    companion: str | None = None
