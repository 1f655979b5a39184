"""The kinds of value that the game's commands share, each with its limits."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Blind, CharacterId
from rollbook_events.command_line import SELDOM
from rollbook_events.discretion import MODIFIER
from rollbook_events.one_ring_2e.terms import ROLLABLES, SKILLS
from rollbook_events.ring.fields import HeroCommand, Modifier, Overrule

Rollable = Annotated[str, ROLLABLES.meta("A skill, a proficiency, valour, wisdom or protection.")]
Skill = Annotated[str, SKILLS.meta("The skill.")]
ExtraDice = Annotated[
    int, MODIFIER, Meta(ge=-12, le=12, description="Success dice gained, or lost if negative.")
]
Favoured = Annotated[bool, MODIFIER, Meta(description="Roll two feat dice, and keep the better.")]
IllFavoured = Annotated[
    bool, Meta(description="Roll two feat dice, and keep the worse, as for a flaw.")
]


class RollCommand(HeroCommand, frozen=True, kw_only=True):
    """A command in which the hero rolls."""

    hope: Annotated[bool, Meta(description="Spend 1 Hope before the roll, for a die more.")] = False
    inspired: Annotated[
        bool, MODIFIER, Meta(description="A distinctive feature fits, so Hope gives two dice.")
    ] = False
    support: Annotated[
        CharacterId | None, Meta(description="The companion who spends 1 Hope to help.")
    ] = None
    useful_item: Annotated[
        bool, Meta(description="Use the hero's useful item for this skill, for a die more.")
    ] = False
    magical: Annotated[bool, SELDOM, Meta(description="Spend 1 Hope for a magical success.")] = (
        False
    )
    favoured: Favoured = False
    ill_favoured: IllFavoured = False
    extra_dice: ExtraDice = 0
    modifier: Modifier = 0
    overrule: Overrule = False
    blind: Blind = False
