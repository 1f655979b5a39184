"""Effects: which of a hero's or a foe's apply to an occasion, and which of them it uses up."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct


class AnyEffect(Protocol):
    """What an effect has in either edition."""

    @property
    def skill(self) -> str | None: ...
    @property
    def applies_to(self) -> str | None: ...
    @property
    def when(self) -> str | None: ...
    @property
    def extra_dice(self) -> int: ...
    @property
    def modifier(self) -> int: ...
    @property
    def feat_dice(self) -> str | None: ...


E = TypeVar("E", bound=AnyEffect)
E_co = TypeVar("E_co", bound=AnyEffect, covariant=True)


class AnyAbility(Protocol[E_co]):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def cost(self) -> int: ...
    @property
    def effects(self) -> Sequence[E_co]: ...


class Gifts(Protocol[E_co]):
    """A hero's or an adversary's sheet."""

    @property
    def effects(self) -> Sequence[E_co]: ...
    @property
    def abilities(self) -> Sequence[AnyAbility[E_co]]: ...


class Readied(Struct, Generic[E], frozen=True):
    """An effect of an ability that has been used, until its occasion comes or the scene ends."""

    ability: str
    effect: E


class Bearer(Protocol[E]):
    """A hero or a foe."""

    name: str
    readied: list[Readied[E]]

    @property
    def sheet(self) -> Gifts[E]: ...


class Occasion(NamedTuple):
    """What is being worked out. The aspect `None` is the roll of any of `skills`."""

    aspects: tuple[str | None, ...]
    skills: tuple[str, ...] = ()

    def calls_for(self, effect: AnyEffect) -> bool:
        return effect.applies_to in self.aspects and (
            effect.skill is None or effect.skill in self.skills
        )


PARRY = Occasion(("parry",))


def in_force(bearer: Bearer[E], occasion: Occasion) -> list[E]:
    sheet, aspects = bearer.sheet, occasion.aspects
    if not (sheet.effects or sheet.abilities or bearer.readied):
        return []
    # A hero's burden is worked out several times a roll, so most effects meet only one test.
    always = [
        effect
        for ability in sheet.abilities
        for effect in ability.effects
        if effect.applies_to in aspects and effect.when == "always"
    ]
    own = [effect for effect in sheet.effects if effect.applies_to in aspects]
    readied = (each.effect for each in bearer.readied)
    return list(filter(occasion.calls_for, (*own, *always, *readied)))


def modifier(bearer: Bearer[E], occasion: Occasion) -> int:
    return sum([effect.modifier for effect in in_force(bearer, occasion)])


def used_up(bearer: Bearer[E], occasion: Occasion | None) -> tuple[int, ...]:
    """The places of the readied effects that serve on an occasion. With none, of them all."""
    return tuple(
        place
        for place, each in enumerate(bearer.readied)
        if occasion is None or occasion.calls_for(each.effect)
    )


def unready(bearer: Bearer[E], places: Sequence[int]) -> None:
    bearer.readied = [each for at, each in enumerate(bearer.readied) if at not in places]
