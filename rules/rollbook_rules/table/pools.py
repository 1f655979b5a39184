"""A pool of like dice in a formula, such as `4d6kh3`, and how it is rolled."""

from itertools import islice
from typing import NamedTuple

from rollbook_events.table.events import DieRolled
from rollbook_events.table.pool_readings import FaceRange, PoolReading
from rollbook_rules.table.dice import Dice

MAX_DICE = 100
MAX_SIDES = 1000


class Selection(NamedTuple):
    """Keeping or dropping the highest or lowest dice."""

    keeps: bool
    highest: bool
    size: int

    def notation(self) -> str:
        size = "" if self.size == 1 else self.size
        return f"{'k' if self.keeps else 'd'}{'h' if self.highest else 'l'}{size}"


class Pool(NamedTuple):
    """Its dice are rerolled, explode, are limited, selected and counted, in that order."""

    size: int
    sides: int
    offset: int = 0
    """What is added to each face: -2 makes a d3 a Fate die."""
    rerolls: FaceRange | None = None
    rerolls_once: bool = False
    explodes: FaceRange | None = None
    least: int | None = None
    most: int | None = None
    selections: tuple[Selection, ...] = ()
    counts: FaceRange | None = None
    """With this, the total is how many dice pass, and not their sum."""
    digits: int = 1
    """A d66 is two d6, read as tens and units. Such a pool has no other option."""
    varies: bool = False
    """Its size was worked out, as in `(@prowl)d6`, so it may have too few dice, or none."""

    @property
    def dice(self) -> int:
        """How many dice it rolls, before any is rerolled or explodes."""
        return self.size * self.digits

    @property
    def top_face(self) -> FaceRange:
        return FaceRange(self.sides + self.offset, self.sides + self.offset)

    @property
    def name(self) -> str:
        return f"{self.size}d{'F' if self.offset else str(self.sides) * self.digits}"

    def notation(self) -> str:
        """The pool as it would be typed."""
        options = [
            self.rerolls and f"{'ro' if self.rerolls_once else 'r'}{_comparison(self.rerolls)}",
            self.least is not None and f"min{self.least}",
            self.most is not None and f"max{self.most}",
            *(each.notation() for each in self.selections),
            self.counts and _comparison(self.counts, "cs"),
            self.explodes and "!",
            self.explodes and self.explodes != self.top_face and _comparison(self.explodes, "="),
        ]
        # Only a size in brackets may be too small for what the pool keeps.
        keeps_too_many = any(each.size > self.size for each in self.selections)
        is_short = keeps_too_many or not self.kept_ranks(self.size)
        name = f"({self.name.replace('d', ')d')}" if is_short else self.name
        return name + "".join(option for option in options if isinstance(option, str))

    def kept_ranks(self, size: int) -> list[int]:
        """Which of `size` dice it keeps, counting from 0 for the lowest."""
        return self._kept({rank: rank for rank in range(size)})

    def roll(self, dice: Dice, spare: int) -> list[DieRolled]:
        """Every die that was drawn. Rerolls and explosions stop after `spare` more dice."""
        faces, rerolled = self._draw(dice, spare)
        values = [self.value_of(face) * self._place(at) for at, face in enumerate(faces)]
        kept = self._kept({at: value for at, value in enumerate(values) if at not in rerolled})
        if self.counts:
            kept = [at for at in kept if self.counts.has(values[at])]
        return [
            DieRolled(self.sides, face, at not in kept, None if value == face else value)
            for at, (face, value) in enumerate(zip(faces, values, strict=True))
        ]

    def total_of(self, dice: list[DieRolled]) -> int:
        kept = [die.face if die.value is None else die.value for die in dice if not die.dropped]
        return len(kept) if self.counts else sum(kept)

    def value_of(self, face: int) -> int:
        value = face + self.offset
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def share_of(self, wanted: FaceRange | None) -> float:
        """The chance that one die shows a face that is `wanted`."""
        if wanted is None:
            return 0
        lowest, highest = 1 + self.offset, self.sides + self.offset
        first = lowest if wanted.least is None else max(wanted.least, lowest)
        last = highest if wanted.most is None else min(wanted.most, highest)
        return len(range(first, last + 1)) / self.sides

    def extremes(self) -> list[int]:
        """Totals between which every roll lies."""
        sizes = (self.size, MAX_DICE) if self.explodes else (self.size,)
        counted = [len(self.kept_ranks(size)) for size in sizes]
        if self.counts:
            return [0, *counted]
        ones = int("1" * self.digits)
        return [count * ones * self.value_of(face) for count in counted for face in (1, self.sides)]

    def reading(self) -> PoolReading | None:
        """None for a pool that every dice roller reads alike."""
        if not (self.rerolls or self.counts) and self.explodes in (None, self.top_face):
            return None
        return PoolReading(self.name, self.rerolls, self.rerolls_once, self.explodes, self.counts)

    def _draw(self, dice: Dice, spare: int) -> tuple[list[int], list[int]]:
        """The faces, and the places among them of those that were rolled again."""
        first = len(dice.faces)
        faces = dice.roll_many(self.dice, self.sides)

        def add_dice(wanted: FaceRange, among: int | None, but: list[int]) -> list[int]:
            causes = []
            for at, face in enumerate(islice(faces, among)):  # It meets the dice that it adds.
                is_wanted = wanted.has(face + self.offset) and at not in but
                if is_wanted and len(faces) < self.dice + spare and not dice.stands_in(first + at):
                    faces.append(dice.roll(self.sides))
                    causes.append(at)
            return causes

        rerolled: list[int] = []
        if self.rerolls:
            rerolled = add_dice(self.rerolls, self.dice if self.rerolls_once else None, but=[])
        if self.explodes:
            add_dice(self.explodes, None, but=rerolled)
        return faces, rerolled

    def _place(self, at: int) -> int:
        return int(10 ** (self.digits - 1 - at % self.digits))

    def _kept(self, values: dict[int, int]) -> list[int]:
        kept = list(values)
        for keeps, highest, size in self.selections:
            ranked = sorted(kept, key=values.__getitem__, reverse=highest)
            kept = ranked[:size] if keeps else ranked[size:]
        return kept


def _comparison(faces: FaceRange, equals: str = "") -> str:
    if faces.least == faces.most:
        return f"{equals}{faces.least}"
    if faces.most == -1:  # A comparison takes no minus sign.
        return "<0"
    return f">={faces.least}" if faces.most is None else f"<={faces.most}"
