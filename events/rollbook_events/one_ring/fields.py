"""The kinds of value that the game's commands share, each with its limits."""

from typing import Annotated

from msgspec import Meta

from rollbook_events import Blind, added_in
from rollbook_events.discretion import MODIFIER, modifier_if
from rollbook_events.one_ring.terms import ROLLABLES
from rollbook_events.ring.dice import KEEPS, FeatDice
from rollbook_events.ring.fields import HeroCommand, Modifier, Overrule, Rank

MARKS_A_GROUP = 3

NEW_IN_2 = added_in(2)

Rollable = Annotated[
    str, ROLLABLES.meta("A skill, valour, wisdom, protection, or the id of one of the weapons.")
]
ExtraDice = Annotated[Rank, MODIFIER, Meta(description="Success dice to add.")]
_IF_BETTER = modifier_if(lambda word: KEEPS.find(word) == "better")


class RollCommand(HeroCommand, frozen=True, kw_only=True):
    """A command in which the hero rolls."""

    modifier: Modifier = 0
    extra_dice: ExtraDice = 0
    feat_dice: Annotated[FeatDice | None, _IF_BETTER] = None
    bonus_dice: Annotated[
        Rank, Meta(description="Bonus dice to spend, from the preliminary roll.")
    ] = 0
    for_focus: Annotated[
        bool, Meta(description="The roll saves or protects the focus: Hope spent on it returns.")
    ] = False
    overrule: Overrule = False
    blind: Blind = False
