"""The kinds of value that both editions' commands share, each with its limits."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from rollbook_events import CharacterId, Command, Name, Phrase, Terms, Who, invalid
from rollbook_events.discretion import MODIFIER, OVERRULE

MAX_POINTS = 1_000_000
MAX_DAYS = 3660
MAX_WEAPONS = 20
MAX_LINES = 40

Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Rank = Annotated[int, Meta(ge=0, le=12)]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Change = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Days = Annotated[int, Meta(ge=0, le=MAX_DAYS)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]
TargetNumber = Annotated[int, Meta(ge=1, le=100)]
Heroes = Annotated[tuple[CharacterId, ...], Meta(max_length=500)]

HeroId = Annotated[CharacterId, Meta(description="The hero.")]
Reason = Annotated[Phrase, Meta(description="Why, for the record.")]
ShownName = Annotated[Name | None, Meta(description="The name to show.")]
StatedNumber = Annotated[
    TargetNumber | None, Meta(description="The target number, if not the usual one.")
]
Modifier = Annotated[int, MODIFIER, Meta(ge=-100, le=100, description="Added to the total.")]
Overrule = Annotated[
    bool, OVERRULE, Meta(description="For a game master: allow it out of turn, or past a limit.")
]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a command, checked as strictly as the command."""


class HeroCommand(Command, frozen=True):
    """A command that a player sends for a hero of their own."""

    who: ClassVar[Who] = Who.OWNER

    hero: HeroId

    def subject(self) -> str:
        return self.hero


def keyed_by(terms: Terms[Any], description: str) -> Meta:
    """Describes an object whose keys are `terms`, so that a form can list them."""
    keys = {"x-choices": list(terms.ids)}
    return Meta(description=description, extra_json_schema={"propertyNames": keys})


def respelt(ranks: Mapping[str, int], terms: Terms[Any]) -> dict[str, int]:
    """`ranks` with its keys as ids."""
    by_id: dict[str, int] = {}
    for word, rank in ranks.items():
        term = terms.read(word)
        if term in by_id:
            raise invalid("'{word}' is listed twice", word=term)
        by_id[term] = rank
    return by_id
