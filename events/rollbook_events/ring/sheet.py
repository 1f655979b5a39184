"""What a hero's sheet is made of in either edition."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook_events import MemberId, Name, Phrase, Terms
from rollbook_events.ring.fields import MAX_LINES, Positive, Rank

TIMINGS = Terms[Literal["always", "used"]]("timing", {"always": ["siempre"], "used": ["al usarla"]})

ABILITY_KINDS = Terms[str](
    "kind",
    {
        "virtue": ["virtud"],
        "reward": ["recompensa"],
        "blessing": ["bendición"],
        "curse": ["maldición"],
        "power": ["poder"],
    },
)

Piece = Literal["armour", "helm", "shield"]
PIECES = Terms[Piece](
    "item", {"armour": ["armadura", "armor"], "helm": ["yelmo", "casco"], "shield": ["escudo"]}
)

HeroName = Annotated[Name, Meta(description="The hero's name.")]
Player = Annotated[MemberId | None, Meta(description="The member who plays the hero.")]
Culture = Annotated[Name | None, Meta(description="The hero's people.")]
Calling = Annotated[Name | None, Meta(description="What drove the hero to adventure.")]
Endurance = Annotated[Positive, Meta(description="Endurance when whole.")]
Hope = Annotated[Positive, Meta(description="Hope when whole.")]
Valour = Annotated[Rank, Meta(description="The rank in Valour.")]
Wisdom = Annotated[Rank, Meta(description="The rank in Wisdom.")]
Flaws = Annotated[
    tuple[Name, ...], Meta(max_length=MAX_LINES, description="What bouts of madness have left.")
]
Inventory = Annotated[
    tuple[Phrase, ...], Meta(max_length=100, description="Belongings that the rules do not weigh.")
]
Notes = Annotated[str, Meta(max_length=30_000, description="Anything else worth keeping.")]
Timing = Annotated[str, TIMINGS.meta("By default, on use if its ability has a cost, else always.")]
